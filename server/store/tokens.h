/* The secrets that stand for a user. Only their hashes are kept. */
#ifndef SERVER_STORE_TOKENS_H
#define SERVER_STORE_TOKENS_H

#include "common/protocol/accounts/token.h"
#include "server/store/users.h"

enum {
    /* For each user and kind. Past it, a new sign-in ends the one that was used longest ago. */
    TOKENS_LIMIT = 100,
};

/* The values are bits, so that a call can name several. */
enum token_kind {
    TOKEN_MADE = 1 << 0,    /* A bearer token that someone asked for. */
    TOKEN_SIGN_IN = 1 << 1, /* A bearer token from a sign-in. */
    TOKEN_SESSION = 1 << 2, /* A browser's cookie. */
    TOKEN_LINK = 1 << 3,    /* The key of a sign-in link. */

    TOKEN_BEARER = TOKEN_MADE | TOKEN_SIGN_IN,
    TOKEN_ANY = TOKEN_BEARER | TOKEN_SESSION | TOKEN_LINK,
};

struct token_terms {
    enum token_kind kind;
    const char *name; /* May be NULL. */
    double hours;     /* 0 never expires. */
};

/* It takes several statements. */
struct new_token *tokens_issue(struct db *db, int64_t user_id, struct token_terms terms,
                               struct message *error);
/* Gives nobody for a secret that is unknown, expired, of another kind or a disabled user's. */
int tokens_identify(struct db *db, const char *secret, unsigned kinds, struct user *user,
                    struct message *error);
/* Returns 1 if the user's token still works and their role is the same. */
int tokens_confirm(struct db *db, const struct user *user, struct message *error);

int tokens_list(struct db *db, int64_t user_id, struct token_entry_list *tokens,
                struct message *error);
int64_t tokens_count(struct db *db, int64_t user_id, enum token_kind kind, struct message *error);
/* Returns the id of the token's user, or 0. */
int64_t tokens_find_owner(struct db *db, int64_t token_id, struct message *error);

int tokens_revoke(struct db *db, int64_t token_id, struct message *error);
/* `spared_id` may be 0. */
int tokens_revoke_all(struct db *db, int64_t user_id, unsigned kinds, int64_t spared_id,
                      struct message *error);

#endif
