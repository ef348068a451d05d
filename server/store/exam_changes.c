#include "server/store/exam_changes.h"

// clang-format off
/* Changes to the terms, and to each learner's extension, are undone from the newest back. */
#define SELECT_CHANGE                                                                              \
    "SELECT made.id, exam_id AS exam, kind, learner.name AS user,"                                 \
    " learner.display_name AS user_display_name, before, after, author.name AS author,"            \
    " author.display_name AS author_display_name, made.created_ms, undone_ms, undone_ms IS NULL"   \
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

int exam_changes_record(struct db *db, const struct planned_change *change, int64_t author_id,
                        struct message *error)
{
    const struct transition *terms = &change->terms;
    if (change->undoes)
        return db_run(db, "UPDATE exam_changes SET undone_ms = now_ms() WHERE id = ?",
                      DB_ARGS(db_integer(change->undoes)), error);
    if (!terms->before || cJSON_Compare(terms->before, terms->after, true))
        return 0;
    return db_run(db, RECORD,
                  CANDIDATE_ARGS(change->subject, db_json(terms->before), db_json(terms->after),
                                 db_integer(author_id)),
                  error);
}

int exam_changes_list(struct db *db, const struct exam_change_query *query,
                      struct exam_change_list *changes, struct message *error)
{
    return db_list(db, exam_change, changes,
                   SELECT_CHANGE " WHERE exam_id = coalesce(?, exam_id)"
                                 " AND kind = coalesce(?, kind) ORDER BY made.id DESC",
                   DB_ARGS(db_text(query->exam), db_text(exam_change_kind_name(query->kind))),
                   error);
}

int exam_changes_find(struct db *db, int64_t id, struct exam_change **change, struct message *error)
{
    return db_find(db, exam_change, change, SELECT_CHANGE " WHERE made.id = ?",
                   DB_ARGS(db_integer(id)), error);
}

int exam_changes_reverse(struct db *db, int64_t id, struct planned_change **undo,
                         struct message *error)
{
    return db_find(db, planned_change, undo,
                   "SELECT exam_id, user_id, after AS before, before AS after, id AS undoes,"
                   " last_job_number + 1 AS first_job_number FROM exam_changes WHERE id = ?",
                   DB_ARGS(db_integer(id)), error);
}

int exam_changes_restore_rows(struct db *db, int64_t id, struct message *error)
{
    if (db_run(db, RESTORE_ATTEMPTS, DB_ARGS(db_integer(id)), error) < 0)
        return -1;
    return db_run(db, RESTORE_EXTENSIONS, DB_ARGS(db_integer(id)), error);
}
