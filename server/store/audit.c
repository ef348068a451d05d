#include "server/store/audit.h"

#define USERS_PATH "'/api/v1/admin/users'"
#define PATH_REST "substr(path, length(" USERS_PATH ") + 2)"

// clang-format off
/* An act names the user whom it is about in its path, or else in its body. */
static const char SELECT_ENTRIES[] =
    "SELECT audit.id, audit.created_ms, users.name AS user,"
    " users.display_name AS user_display_name, subjects.name AS subject,"
    " subjects.display_name AS subject_display_name, address, method, path, details, status"
    " FROM audit JOIN users ON users.id = user_id LEFT JOIN users AS subjects ON subjects.name ="
    " CASE WHEN NOT json_valid(details) THEN NULL"
    " WHEN path = " USERS_PATH " THEN json_extract(details, '$.name')"
    " WHEN path LIKE " USERS_PATH " || '/%'"
    " THEN substr(" PATH_REST ", 1, instr(" PATH_REST " || '/', '/') - 1)"
    " ELSE json_extract(details, '$.user') END"
    " WHERE audit.id < ?2 AND (?1 IS NULL OR users.name = ?1) ORDER BY audit.id DESC LIMIT ?3";
// clang-format on

int64_t audit_add(struct db *db, const struct audit_act *act, struct message *error)
{
    if (db_run(db,
               "INSERT INTO audit (user_id, address, method, path, details, created_ms)"
               " VALUES (?, ?, ?, ?, ?, now_ms())",
               DB_ARGS(db_integer(act->user_id), db_text(act->address), db_text(act->method),
                       db_text(act->path), db_json(act->details)),
               error) < 0)
        return -1;
    return db_count(db, "SELECT last_insert_rowid()", NULL, error);
}

int audit_set_status(struct db *db, int64_t id, unsigned status, struct message *error)
{
    return db_run(db, "UPDATE audit SET status = ? WHERE id = ?",
                  DB_ARGS(db_integer(status), db_integer(id)), error);
}

int audit_list(struct db *db, const char *user, int64_t before_id, int count,
               struct audit_entry_list *entries, struct message *error)
{
    return db_list(db, audit_entry, entries, SELECT_ENTRIES,
                   DB_ARGS(db_text(user), db_integer(before_id), db_integer(count)), error);
}
