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

int chores_first(struct db *db, struct chore **chore, struct message *error)
{
    return db_find(db, chore, chore, "SELECT * FROM chores ORDER BY number", NULL, error);
}

int chores_list_learners(struct db *db, const struct chore *chore, int limit,
                         struct candidate_list *learners, struct message *error)
{
    return db_list(
        db, candidate, learners,
        "SELECT ?3 AS exam_id, id AS user_id FROM users"
        " WHERE id > ?1 AND ?2 IN (0, id) AND iif(?3 IS NULL,"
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
