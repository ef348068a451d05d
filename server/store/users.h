/* Accounts and their tokens. Only a token's hash is kept. */
#ifndef SERVER_STORE_USERS_H
#define SERVER_STORE_USERS_H

#include "server/store/db.h"

/* The values are bits, so that a route can admit several. */
enum role {
    ROLE_LEARNER = 1 << 0,
    ROLE_INSTRUCTOR = 1 << 1,
    ROLE_ADMIN = 1 << 2,
    ROLE_WORKER = 1 << 3,
};

struct user {
    int64_t id; /* 0 for nobody. */
    enum role role;
};

/* Both return the user's id. Names that differ only in case are the same, and 0 means nobody. */
int64_t users_find(struct db *db, const char *name, struct message *error);
int64_t users_add(struct db *db, const char *name, enum role role, bool unlimited,
                  struct message *error);
/* Returns {name, role, card_seconds_used, card_seconds_left}. */
cJSON *users_describe(struct db *db, int64_t id, struct message *error);

/* Gives nobody for an unknown token. */
int users_identify(struct db *db, const char *token, struct user *user, struct message *error);
/* Returns the new token, for g_free. */
char *users_issue_token(struct db *db, int64_t id, struct message *error);
int users_revoke_tokens(struct db *db, int64_t id, struct message *error);

#endif
