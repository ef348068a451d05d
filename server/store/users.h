/* Accounts. server/store/tokens.h holds what proves that a request is theirs. */
#ifndef SERVER_STORE_USERS_H
#define SERVER_STORE_USERS_H

#include "common/protocol/accounts/user.h"
#include "server/store/db.h"

struct user {
    int64_t id; /* 0 for nobody. */
    enum role role;
    int64_t token_id; /* The token or session that they showed. */
};

/* What staff may change. NULL leaves a text as it is, and "" removes it. */
struct user_details {
    const char *display_name;
    const char *student_number;
};

/* Both return the user's id. Names that differ only in case are the same, and 0 means nobody. */
int64_t users_find(struct db *db, const char *name, struct message *error);
int64_t users_add(struct db *db, const char *name, enum role role, bool unlimited,
                  struct message *error);
/* Returns the id of the first user who has this student number, in any case, or 0. */
int64_t users_find_by_number(struct db *db, const char *number, struct message *error);
/* Gives NULL if there is no such user. */
int users_read(struct db *db, int64_t id, struct user_profile **user, struct message *error);
/* For a user who must exist. */
struct user_profile *users_describe(struct db *db, int64_t id, struct message *error);
/* The list is by name, and starts past `after`. */
int users_list(struct db *db, const char *search, const char *after, int count,
               struct user_profile_list *users, struct message *error);

int users_set_details(struct db *db, int64_t id, struct user_details details,
                      struct message *error);
int users_set_access(struct db *db, int64_t id, enum role role, bool disabled,
                     struct message *error);
int users_set_password_hash(struct db *db, int64_t id, const char *hash, struct message *error);

/* A place is an address or a browser from which the user has signed in. The newest are kept. */
int users_remember_place(struct db *db, int64_t id, const char *place, struct message *error);
/* Returns 1 or 0. */
int users_know_place(struct db *db, int64_t id, const char *place, struct message *error);

#endif
