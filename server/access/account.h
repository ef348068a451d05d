/* The rules for accounts that several routes share. */
#ifndef SERVER_ACCESS_ACCOUNT_H
#define SERVER_ACCESS_ACCOUNT_H

#include "server/http/request.h"

enum {
    ACCOUNT_LINK_HOURS = 7 * 24,
};

typedef struct {
    char *name;
    char *display_name;
    char *student_number;
} NewAccount;

/* Returns the name as it is kept, for g_free: trimmed, full-width characters made plain. */
char *account_normalize_name(const char *typed);
int account_check_name(const char *name, struct message *error);
/* Does both with the body's "name". */
char *account_read_name(struct request *request, struct message *error);
/* Gives the user, as the API shows them, who has this number. NULL if it is free, or `user`'s own.
 */
int account_find_number_holder(struct db *db, const char *number, const cJSON *user, cJSON **holder,
                               struct message *error);
/* Returns "李雷 (2024001)", for g_free. */
char *account_name_person(const cJSON *user);
/* Reads the body's "student_number" for this user, or NULL for a new one. A taken one is refused.
 */
int account_read_number(struct request *request, const cJSON *user, char **number,
                        struct message *error);
/* Reads the members of the same names. A name or a number that is taken is refused. */
int account_read_new(struct request *request, NewAccount *account, struct message *error);
void account_clear(NewAccount *account);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NewAccount, account_clear)

/* Returns the new id. Infinite hours are unlimited. The caller holds a transaction. */
int64_t account_create(struct db *db, const NewAccount *account, enum role role, double card_hours,
                       struct message *error);
/* Replaces the user's sign-in link, in a transaction, and adds its "url" and "expires_at". */
int account_add_link(struct request *request, int64_t user_id, double hours, cJSON *link,
                     struct message *error);

/* Refuses an instructor who would act on anyone but a learner. */
int account_check_authority(struct request *request, enum role role, struct message *error);
/* Returns the record (users_read) of the user in the path, if the sender may act on them. */
cJSON *account_find_managed(struct request *request, struct message *error);

#endif
