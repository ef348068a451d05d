#include "server/store/tokens.h"

#include "server/store/secret.h"

#define DECLARATIONS "server/store/tokens.def"
#include "common/record/declare.h"

enum {
    TOKEN_BYTES = 24,
    /* Noting every use would make every request wait for the disk. */
    USE_PRECISION_MS = 3600 * 1000,
};

#define IS_UNEXPIRED "(expires_ms IS NULL OR expires_ms > now_ms())"
#define FROM_WORKING_TOKENS                                                                        \
    " FROM tokens JOIN users ON users.id = user_id WHERE NOT disabled AND " IS_UNEXPIRED
#define SELECT_DESCRIPTION                                                                         \
    "SELECT id, name, CASE kind WHEN 1 THEN 'token' WHEN 2 THEN 'sign_in' WHEN 4 THEN 'session'"   \
    " ELSE 'link' END AS kind, created_ms, expires_ms, used_ms FROM tokens"

static int make_room(struct db *db, int64_t user_id, enum token_kind kind, struct message *error)
{
    return db_run(db,
                  "DELETE FROM tokens WHERE user_id = ?1 AND kind = ?2 AND id NOT IN"
                  " (SELECT id FROM tokens WHERE user_id = ?1 AND kind = ?2 AND " IS_UNEXPIRED
                  " ORDER BY coalesce(used_ms, created_ms) DESC LIMIT ?3)",
                  DB_ARGS(db_integer(user_id), db_integer(kind), db_integer(TOKENS_LIMIT - 1)),
                  error);
}

struct new_token *tokens_issue(struct db *db, int64_t user_id, struct token_terms terms,
                               struct message *error)
{
    g_autofree char *digits = secret_random(TOKEN_BYTES);
    g_autofree char *secret = g_strconcat(terms.kind & TOKEN_BEARER ? "npu_" : "", digits, NULL);
    g_autofree char *hash = secret_hash(secret);
    struct new_token *token;
    if (make_room(db, user_id, terms.kind, error) < 0 ||
        db_run(db,
               "INSERT INTO tokens (hash, user_id, kind, name, created_ms, expires_ms)"
               " VALUES (?, ?, ?, ?, now_ms(), now_ms() + round(nullif(?, 0) * 3600e3))",
               DB_ARGS(db_text(hash), db_integer(user_id), db_integer(terms.kind),
                       db_text(terms.name), db_real(terms.hours)),
               error) < 0 ||
        db_find(db, new_token, &token, SELECT_DESCRIPTION " WHERE hash = ?", DB_ARGS(db_text(hash)),
                error) < 0)
        return NULL;
    text_set(&token->secret, secret);
    return token;
}

/* A failure is ignored, so that a full disk does not keep users from reading. */
static void note_use(struct db *db, int64_t token_id)
{
    struct message ignored;
    db_run(db, "UPDATE tokens SET used_ms = now_ms() WHERE id = ?", DB_ARGS(db_integer(token_id)),
           &ignored);
}

int tokens_identify(struct db *db, const char *secret, unsigned kinds, struct user *user,
                    struct message *error)
{
    g_autofree char *hash = secret_hash(secret);
    cleanup_record(token_holder) holder = NULL;
    if (db_find(
            db, token_holder, &holder,
            "SELECT user_id, role, tokens.id AS token_id, now_ms() - coalesce(used_ms, 0) AS unused_ms" FROM_WORKING_TOKENS
            " AND hash = ? AND kind & ?",
            DB_ARGS(db_text(hash), db_integer(kinds)), error) < 0)
        return -1;
    *user =
        holder ? (struct user){holder->user_id, holder->role, holder->token_id} : (struct user){0};
    if (holder && holder->unused_ms > USE_PRECISION_MS)
        note_use(db, user->token_id);
    return 0;
}

int tokens_confirm(struct db *db, const struct user *user, struct message *error)
{
    cleanup_record(token_holder) holder = NULL;
    if (db_find(db, token_holder, &holder, "SELECT role" FROM_WORKING_TOKENS " AND tokens.id = ?",
                DB_ARGS(db_integer(user->token_id)), error) < 0)
        return -1;
    return holder && holder->role == user->role;
}

int tokens_list(struct db *db, int64_t user_id, struct token_entry_list *tokens,
                struct message *error)
{
    return db_list(db, token_entry, tokens,
                   SELECT_DESCRIPTION " WHERE user_id = ? AND " IS_UNEXPIRED " ORDER BY id",
                   DB_ARGS(db_integer(user_id)), error);
}

int64_t tokens_count(struct db *db, int64_t user_id, enum token_kind kind, struct message *error)
{
    return db_count(db,
                    "SELECT count(*) FROM tokens WHERE user_id = ? AND kind = ? AND " IS_UNEXPIRED,
                    DB_ARGS(db_integer(user_id), db_integer(kind)), error);
}

int64_t tokens_find_owner(struct db *db, int64_t token_id, struct message *error)
{
    return db_count(db, "SELECT user_id FROM tokens WHERE id = ?", DB_ARGS(db_integer(token_id)),
                    error);
}

int tokens_revoke(struct db *db, int64_t token_id, struct message *error)
{
    return db_run(db, "DELETE FROM tokens WHERE id = ?", DB_ARGS(db_integer(token_id)), error);
}

int tokens_revoke_all(struct db *db, int64_t user_id, unsigned kinds, int64_t spared_id,
                      struct message *error)
{
    return db_run(db, "DELETE FROM tokens WHERE user_id = ? AND kind & ? AND id != ?",
                  DB_ARGS(db_integer(user_id), db_integer(kinds), db_integer(spared_id)), error);
}
