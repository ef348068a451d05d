#include "server/store/users.h"

#include <string.h>

#include "server/store/secret.h"

enum {
    TOKEN_BYTES = 24,
};

/* In the order of the roles' bits. */
static const char *const ROLE_NAMES[] = {"learner", "instructor", "admin", "worker"};

static enum role role_named(const char *name)
{
    for (size_t bit = 0; bit < G_N_ELEMENTS(ROLE_NAMES); bit++)
        if (strcmp(name, ROLE_NAMES[bit]) == 0)
            return 1 << bit;
    return 0;
}

int64_t users_find(struct db *db, const char *name, struct message *error)
{
    return db_count(db, "SELECT id FROM users WHERE name = ?", DB_ARGS(db_text(name)), error);
}

int64_t users_add(struct db *db, const char *name, enum role role, bool unlimited,
                  struct message *error)
{
    const char *role_name = ROLE_NAMES[__builtin_ctz(role)];
    if (db_run(db,
               "INSERT INTO users (name, role, unlimited, created_ms) VALUES (?, ?, ?, now_ms())",
               DB_ARGS(db_text(name), db_text(role_name), db_integer(unlimited)), error) < 0)
        return -1;
    return users_find(db, name, error);
}

cJSON *users_describe(struct db *db, int64_t id, struct message *error)
{
    cJSON *user;
    if (db_get(db, &user,
               "SELECT name, role, used_us / 1e6 AS card_seconds_used,"
               " iif(unlimited, NULL, balance_us / 1e6) AS card_seconds_left"
               " FROM users WHERE id = ?",
               DB_ARGS(db_integer(id)), error) == 0 &&
        !user)
        message_set_english(error, "there is no user %" G_GINT64_FORMAT, id);
    return user;
}

int users_identify(struct db *db, const char *token, struct user *user, struct message *error)
{
    g_autofree char *hash = secret_hash(token);
    g_autoptr(cJSON) row = NULL;
    if (db_get(db, &row, "SELECT id, role FROM tokens JOIN users ON id = user_id WHERE hash = ?",
               DB_ARGS(db_text(hash)), error) < 0)
        return -1;
    *user = (struct user){json_integer(row, "id", 0), role_named(json_string(row, "role", ""))};
    return 0;
}

char *users_issue_token(struct db *db, int64_t id, struct message *error)
{
    g_autofree char *digits = secret_random(TOKEN_BYTES);
    g_autofree char *token = g_strconcat("npu_", digits, NULL);
    g_autofree char *hash = secret_hash(token);
    if (db_run(db, "INSERT INTO tokens VALUES (?, ?, now_ms())",
               DB_ARGS(db_text(hash), db_integer(id)), error) < 0)
        return NULL;
    return g_steal_pointer(&token);
}

int users_revoke_tokens(struct db *db, int64_t id, struct message *error)
{
    return db_run(db, "DELETE FROM tokens WHERE user_id = ?", DB_ARGS(db_integer(id)), error);
}
