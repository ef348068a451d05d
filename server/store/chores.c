#include "server/store/chores.h"

int chores_add(struct db *db, struct chore *chore, struct message *error)
{
    if (db_run(db,
               "INSERT INTO chores (task, exam_id, user_id, regrade_id, enters_from)"
               " VALUES (?, ?, ?, ?, ?)",
               DB_ARGS(db_integer(chore->task), db_text(chore->exam_id), db_integer(chore->user_id),
                       db_integer(chore->regrade_id), db_integer(chore->enters_from)),
               error) < 0)
        return -1;
    chore->number = db_count(db, "SELECT last_insert_rowid()", NULL, error);
    return chore->number < 0 ? -1 : 0;
}

int chores_first(struct db *db, struct chore *chore, struct message *error)
{
    g_autoptr(cJSON) row = NULL;
    if (db_get(db, &row, "SELECT * FROM chores ORDER BY number", NULL, error) < 0)
        return -1;
    *chore = (struct chore){
        .number = json_integer(row, "number", 0),
        .task = (enum task)json_integer(row, "task", TASK_JUDGE),
        .exam_id = g_intern_string(json_string(row, "exam_id", NULL)),
        .user_id = json_integer(row, "user_id", 0),
        .regrade_id = json_integer(row, "regrade_id", 0),
        .enters_from = json_integer(row, "enters_from", 0),
        .done_user_id = json_integer(row, "done_user_id", 0),
    };
    return row != NULL;
}

cJSON *chores_list_learners(struct db *db, const struct chore *chore, int limit,
                            struct message *error)
{
    return db_select(
        db,
        "SELECT id AS user_id FROM users WHERE id > ?1 AND ?2 IN (0, id) AND iif(?3 IS NULL,"
        " EXISTS (SELECT 1 FROM certificates WHERE user_id = users.id),"
        " EXISTS (SELECT 1 FROM attempts WHERE exam_id = ?3 AND user_id = users.id) OR (?4 > 0"
        " AND EXISTS (SELECT 1 FROM jobs WHERE user_id = users.id AND number >= ?4)))"
        " ORDER BY id LIMIT ?5",
        DB_ARGS(db_integer(chore->done_user_id), db_integer(chore->user_id),
                db_text(chore->exam_id), db_integer(chore->enters_from), db_integer(limit)),
        error);
}

int chores_advance(struct db *db, const struct chore *chore, int64_t done_user_id,
                   struct message *error)
{
    return db_run(db, "UPDATE chores SET done_user_id = ? WHERE number = ?",
                  DB_ARGS(db_integer(done_user_id), db_integer(chore->number)), error);
}

int chores_remove(struct db *db, const struct chore *chore, struct message *error)
{
    return db_run(db, "DELETE FROM chores WHERE number = ?", DB_ARGS(db_integer(chore->number)),
                  error);
}
