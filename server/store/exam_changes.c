#include "server/store/exam_changes.h"

// clang-format off
/* Changes to the terms, and to each learner's extension, are undone from the newest back. */
#define SELECT_CHANGE                                                                              \
    "SELECT made.id, exam_id AS exam, kind, learner.name AS user,"                                 \
    " learner.display_name AS user_display_name, before, after, author.name AS author,"            \
    " author.display_name AS author_display_name, " DB_TIME_TEXT("made.created_ms")                \
    " AS created_at, " DB_TIME_TEXT("undone_ms") " AS undone_at, undone_ms IS NULL"                \
    " AND (kind = 'removal') != EXISTS (SELECT 1 FROM exams WHERE exams.id = exam_id)"             \
    " AND (kind = 'removal' OR"                                                                    \
    " NOT EXISTS (SELECT 1 FROM exam_changes AS later WHERE later.exam_id = made.exam_id"          \
    " AND later.user_id IS made.user_id AND later.id > made.id AND later.undone_ms IS NULL)"       \
    " AND NOT EXISTS (SELECT 1 FROM exam_changes AS later WHERE later.exam_id = made.exam_id"      \
    " AND later.kind = 'removal' AND later.id > made.id AND later.undone_ms IS NULL)) AS can_undo" \
    " FROM exam_changes AS made JOIN users AS author ON author.id = author_id"                     \
    " LEFT JOIN users AS learner ON learner.id = user_id"

static const char RECORD[] =
    "INSERT INTO exam_changes (exam_id, kind, user_id, before, after, removed, last_job_number,"
    " author_id, created_ms) VALUES (?1, CASE WHEN ?2 > 0 THEN 'extension'"
    " WHEN ?4 IS NULL THEN 'removal' ELSE 'terms' END, nullif(?2, 0), ?3, ?4,"
    " iif(?4 IS NULL, json_object('attempts', (SELECT json_group_array(json_array(job_number,"
    " user_id, allowed, stays_free, order_ms)) FROM attempts WHERE exam_id = ?1),"
    " 'extensions', (SELECT json_group_array(json_array(user_id, closes_ms, extra_attempts))"
    " FROM extensions WHERE exam_id = ?1)), NULL),"
    " coalesce((SELECT max(number) FROM jobs), 0), ?5, now_ms())";

#define FROM_REMOVED(table)                                                                        \
    " FROM exam_changes, json_each(removed, '$." table "') WHERE exam_changes.id = ?"

static const char RESTORE_ATTEMPTS[] =
    "INSERT INTO attempts (exam_id, job_number, user_id, allowed, stays_free, order_ms)"
    " SELECT exam_id, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4"
    FROM_REMOVED("attempts");

static const char RESTORE_EXTENSIONS[] =
    "INSERT INTO extensions SELECT exam_id, value ->> 0, value ->> 1, value ->> 2"
    FROM_REMOVED("extensions");
// clang-format on

void exam_change_free(struct exam_change *change)
{
    g_free(change->exam_id);
    cJSON_Delete(change->before);
    cJSON_Delete(change->after);
    g_free(change);
}

int exam_changes_record(struct db *db, const struct exam_change *change, int64_t author_id,
                        struct message *error)
{
    if (change->undoes)
        return db_run(db, "UPDATE exam_changes SET undone_ms = now_ms() WHERE id = ?",
                      DB_ARGS(db_integer(change->undoes)), error);
    if (!change->before || cJSON_Compare(change->before, change->after, true))
        return 0;
    return db_run(db, RECORD,
                  DB_ARGS(db_text(change->exam_id), db_integer(change->user_id),
                          db_json(change->before), db_json(change->after), db_integer(author_id)),
                  error);
}

static void finish_reading(cJSON *change)
{
    json_set(change, "can_undo", cJSON_CreateBool(json_integer(change, "can_undo", 0) != 0));
}

cJSON *exam_changes_list(struct db *db, const char *exam_id, const char *kind,
                         struct message *error)
{
    cJSON *changes = db_select(db,
                               SELECT_CHANGE " WHERE exam_id = coalesce(?, exam_id)"
                                             " AND kind = coalesce(?, kind) ORDER BY made.id DESC",
                               DB_ARGS(db_text(exam_id), db_text(kind)), error);
    cJSON *change;
    cJSON_ArrayForEach (change, changes)
        finish_reading(change);
    return changes;
}

int exam_changes_find(struct db *db, int64_t id, cJSON **change, struct message *error)
{
    int status =
        db_get(db, change, SELECT_CHANGE " WHERE made.id = ?", DB_ARGS(db_integer(id)), error);
    if (*change)
        finish_reading(*change);
    return status;
}

static cJSON *take_object(cJSON *row, const char *key)
{
    return cJSON_IsObject(json_member(row, key)) ? cJSON_DetachItemFromObjectCaseSensitive(row, key)
                                                 : NULL;
}

int exam_changes_reverse(struct db *db, int64_t id, struct exam_change *undo, struct message *error)
{
    g_autoptr(cJSON) row = NULL;
    if (db_get(
            db, &row,
            "SELECT exam_id, user_id, before, after, last_job_number FROM exam_changes WHERE id = ?",
            DB_ARGS(db_integer(id)), error) < 0)
        return -1;
    *undo = (struct exam_change){
        .exam_id = g_strdup(json_string(row, "exam_id", "")),
        .user_id = json_integer(row, "user_id", 0),
        .before = take_object(row, "after"),
        .after = take_object(row, "before"),
        .undoes = id,
        .first_job_number = json_integer(row, "last_job_number", 0) + 1,
    };
    return 0;
}

int exam_changes_restore_rows(struct db *db, int64_t id, struct message *error)
{
    if (db_run(db, RESTORE_ATTEMPTS, DB_ARGS(db_integer(id)), error) < 0)
        return -1;
    return db_run(db, RESTORE_EXTENSIONS, DB_ARGS(db_integer(id)), error);
}
