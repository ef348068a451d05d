#include "server/store/audit.h"

#define CREATED_AT DB_TIME_TEXT("audit.created_ms")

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

cJSON *audit_list(struct db *db, const char *user, int64_t before_id, int count,
                  struct message *error)
{
    return db_select(db,
                     "SELECT audit.id, " CREATED_AT " AS at, name AS user, address,"
                     " method, path, details, status FROM audit JOIN users ON users.id = user_id"
                     " WHERE audit.id < ?2 AND (?1 IS NULL OR name = ?1)"
                     " ORDER BY audit.id DESC LIMIT ?3",
                     DB_ARGS(db_text(user), db_integer(before_id), db_integer(count)), error);
}
