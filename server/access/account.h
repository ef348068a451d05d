/* The rules for accounts that several routes share. */
#ifndef SERVER_ACCESS_ACCOUNT_H
#define SERVER_ACCESS_ACCOUNT_H

#include "server/http/request.h"

typedef struct {
    char *name;
    char *display_name;
    char *student_number;
} NewAccount;

/* Returns the body's "name" as it is kept, for g_free: trimmed, full-width characters made plain.
 */
char *account_read_name(struct request *request, struct message *error);
/* Reads the members of the same names. A name that is taken is refused. */
int account_read_new(struct request *request, NewAccount *account, struct message *error);
void account_clear(NewAccount *account);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NewAccount, account_clear)

/* Returns the new id. Infinite hours are unlimited. The caller holds a transaction. */
int64_t account_create(struct db *db, const NewAccount *account, enum role role, double card_hours,
                       struct message *error);

/* Refuses an instructor who would act on anyone but a learner. */
int account_check_authority(struct request *request, enum role role, struct message *error);
/* Returns the record (users_read) of the user in the path, if the sender may act on them. */
cJSON *account_find_managed(struct request *request, struct message *error);

#endif
