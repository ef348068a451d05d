/* The rules for users' names and student numbers, and the making of an account. */
#ifndef SERVER_ACCOUNTS_ACCOUNT_H
#define SERVER_ACCOUNTS_ACCOUNT_H

#include "server/store/users.h"

/* Returns the name as it is kept, for g_free: trimmed, full-width characters made plain. */
char *account_normalize_name(const char *typed);
int account_check_name(const char *name, struct message *error);
/* Gives the user who has this number. NULL if it is free, or the own of `user`, who may be NULL. */
int account_find_number_holder(struct db *db, const char *number, const struct user_profile *user,
                               struct user_profile **holder, struct message *error);
/* Returns "李雷 (2024001)", for g_free. */
char *account_name_person(const struct user_profile *user);
/* Returns the new id. Infinite hours are unlimited. The caller holds a transaction. */
int64_t account_create(struct db *db, const struct new_account *account, enum role role,
                       double card_hours, struct message *error);

#endif
