#include "server/store/users.h"

enum {
    REMEMBERED_PLACES = 32,
};

#define SELECT_DESCRIPTION                                                                         \
    "SELECT id, password_hash, name, role, display_name, student_number, disabled, has_password,"  \
    " used_us / 1e6 AS card_seconds_used,"                                                         \
    " iif(unlimited, NULL, balance_us / 1e6) AS card_seconds_left FROM users"

int64_t users_find(struct db *db, const char *name, struct message *error)
{
    return db_count(db, "SELECT id FROM users WHERE name = ?", DB_ARGS(db_text(name)), error);
}

int64_t users_find_by_number(struct db *db, const char *number, struct message *error)
{
    return db_count(db, "SELECT id FROM users WHERE student_number = ? COLLATE NOCASE ORDER BY id",
                    DB_ARGS(db_text(number)), error);
}

int64_t users_add(struct db *db, const char *name, enum role role, bool unlimited,
                  struct message *error)
{
    if (db_run(db,
               "INSERT INTO users (name, role, unlimited, created_ms) VALUES (?, ?, ?, now_ms())",
               DB_ARGS(db_text(name), db_text(role_name(role)), db_integer(unlimited)), error) < 0)
        return -1;
    return users_find(db, name, error);
}

int users_read(struct db *db, int64_t id, struct user_profile **user, struct message *error)
{
    return db_find(db, user_profile, user, SELECT_DESCRIPTION " WHERE id = ?",
                   DB_ARGS(db_integer(id)), error);
}

struct user_profile *users_describe(struct db *db, int64_t id, struct message *error)
{
    struct user_profile *user;
    if (users_read(db, id, &user, error) == 0 && !user)
        message_set_english(error, "there is no user %" G_GINT64_FORMAT, id);
    return user;
}

int users_list(struct db *db, const char *search, const char *after, int count,
               struct user_profile_list *users, struct message *error)
{
    return db_list(db, user_profile, users,
                   SELECT_DESCRIPTION
                   " WHERE name > ?2 AND (instr(lower(name), lower(?1))"
                   " OR instr(lower(display_name), lower(?1))"
                   " OR instr(lower(student_number), lower(?1))) ORDER BY name LIMIT ?3",
                   DB_ARGS(db_text(search ?: ""), db_text(after ?: ""), db_integer(count)), error);
}

int users_set_details(struct db *db, int64_t id, struct user_details details, struct message *error)
{
    return db_run(
        db,
        "UPDATE users SET display_name = nullif(coalesce(?, display_name), ''),"
        " student_number = nullif(coalesce(?, student_number), '') WHERE id = ?",
        DB_ARGS(db_text(details.display_name), db_text(details.student_number), db_integer(id)),
        error);
}

int users_set_access(struct db *db, int64_t id, enum role role, bool disabled,
                     struct message *error)
{
    return db_run(db, "UPDATE users SET role = ?, disabled = ? WHERE id = ?",
                  DB_ARGS(db_text(role_name(role)), db_integer(disabled), db_integer(id)), error);
}

int users_set_password_hash(struct db *db, int64_t id, const char *hash, struct message *error)
{
    return db_run(db, "UPDATE users SET password_hash = ? WHERE id = ?",
                  DB_ARGS(db_text(hash), db_integer(id)), error);
}

int users_remember_place(struct db *db, int64_t id, const char *place, struct message *error)
{
    if (db_run(db, "INSERT OR REPLACE INTO places VALUES (?, ?, now_ms())",
               DB_ARGS(db_integer(id), db_text(place)), error) < 0)
        return -1;
    return db_run(db,
                  "DELETE FROM places WHERE user_id = ?1 AND place NOT IN"
                  " (SELECT place FROM places WHERE user_id = ?1 ORDER BY seen_ms DESC LIMIT ?2)",
                  DB_ARGS(db_integer(id), db_integer(REMEMBERED_PLACES)), error);
}

int users_know_place(struct db *db, int64_t id, const char *place, struct message *error)
{
    return (int)db_count(db, "SELECT 1 FROM places WHERE user_id = ? AND place = ?",
                         DB_ARGS(db_integer(id), db_text(place)), error);
}
