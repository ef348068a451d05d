#include "server/store/exams.h"

#include "server/store/certificates.h"

// clang-format off
#define SELECT_VISIBLE                                                                             \
    "SELECT exams.id, title, title_zh, problems, pass_mark, "                                      \
    DB_TIME_TEXT("opens_ms") " AS opens_at, " DB_TIME_TEXT("closes_ms") " AS closes_at,"           \
    " attempt_limit, groups.name AS \"group\", backend, soc, "                                     \
    EXAM_STATE_AT("now_ms()") " AS state"                                                          \
    " FROM exams LEFT JOIN groups ON groups.id = group_id WHERE (?1 = 0"                           \
    " OR (SELECT is_member FROM own_exams WHERE exam_id = exams.id AND user_id = ?1)"              \
    " OR EXISTS (SELECT 1 FROM attempt_results WHERE exam_id = exams.id AND user_id = ?1))"

#define MILLISECONDS(text) "round((julianday(" text ") - julianday('1970-01-01')) * 86400000)"

static const char PUT_EXAM[] =
    "INSERT INTO exams VALUES (?1 ->> 'id', ?1 ->> 'title', ?1 ->> 'title_zh', ?1 -> 'problems',"
    " ?1 ->> 'pass_mark', " MILLISECONDS("?1 ->> 'opens_at'") ", " MILLISECONDS("?1 ->> 'closes_at'")
    ", ?1 ->> 'attempt_limit', (SELECT id FROM groups WHERE name = ?1 ->> 'group'),"
    " ?1 ->> 'backend', ?1 ->> 'soc')"
    " ON CONFLICT DO UPDATE SET title = excluded.title, title_zh = excluded.title_zh,"
    " problems = excluded.problems, pass_mark = excluded.pass_mark, opens_ms = excluded.opens_ms,"
    " closes_ms = excluded.closes_ms, attempt_limit = excluded.attempt_limit,"
    " group_id = excluded.group_id, backend = excluded.backend, soc = excluded.soc";

static const char PUT_EXTENSION[] =
    "INSERT OR REPLACE INTO extensions"
    " VALUES (?1, ?2, " MILLISECONDS("?3 ->> 'closes_at'") ", coalesce(?3 ->> 'extra_attempts', 0))";

static const char SELECT_EXTENSION[] =
    "SELECT " DB_TIME_TEXT("max(closes_ms)") " AS closes_at, total(extra_attempts) AS extra_attempts"
    " FROM extensions WHERE exam_id = ? AND user_id = ?";

static const char SELECT_OWN_TERMS[] =
    "SELECT name, display_name, student_number, " EXAM_STATE_AT("now_ms()") " AS state, "
    DB_TIME_TEXT("closes_ms") " AS closes_at, attempt_limit, extra_attempts, (SELECT "
    DB_TIME_TEXT("closes_ms") " FROM extensions WHERE exam_id = ?1 AND user_id = ?2) AS extended_to,"
    " pass_mark, " CERTIFICATE_CURRENT("?1", "?2") " AS certificate,"
    " (SELECT id FROM certificates WHERE exam_id = ?1 AND user_id = ?2 AND state = 'revoked'"
    " ORDER BY number DESC) AS revoked_certificate"
    " FROM own_exams JOIN users ON users.id = user_id WHERE exam_id = ?1 AND user_id = ?2";

static const char SELECT_OWN[] =
    "SELECT own_exams.exam_id AS id, backend, soc, closes_ms, attempt_limit, "
    EXAM_STATE_AT("?3") " AS state, iif(?4 IS NULL, attempt_limit, allowed) AS allowed,"
    " order_ms, job_number FROM own_exams LEFT JOIN attempts"
    " ON attempts.exam_id = own_exams.exam_id AND job_number = (SELECT number FROM jobs WHERE id = ?4)"
    " WHERE own_exams.user_id = ?1 AND iif(?4 IS NULL, is_member, job_number IS NOT NULL)"
    " AND " EXAM_MAY_HAVE("?2") " ORDER BY closes_ms NULLS LAST, id";

static const char SELECT_SOCS[] =
    "SELECT own_exams.soc FROM jobs JOIN own_exams USING (user_id)"
    " WHERE jobs.id = ?1 AND is_member AND own_exams.soc IS NOT NULL AND " EXAM_MAY_HAVE("?2")
    " AND coalesce(own_exams.backend = jobs.backend, TRUE)"
    " AND coalesce(exam_id = asked ->> 'exam', " EXAM_STATE_AT("created_ms") " = 'open')"
    " ORDER BY closes_ms NULLS LAST, exam_id";
// clang-format on

cJSON *exams_list(struct db *db, int64_t viewer_id, struct message *error)
{
    return db_select(db, SELECT_VISIBLE " ORDER BY exams.rowid DESC",
                     DB_ARGS(db_integer(viewer_id)), error);
}

int exams_find(struct db *db, const char *id, int64_t viewer_id, cJSON **exam,
               struct message *error)
{
    return db_get(db, exam, SELECT_VISIBLE " AND exams.id = ?2",
                  DB_ARGS(db_integer(viewer_id), db_text(id)), error);
}

int exams_put(struct db *db, const cJSON *exam, struct message *error)
{
    return db_run(db, PUT_EXAM, DB_ARGS(db_json(exam)), error);
}

int64_t exams_has_results(struct db *db, const char *id, struct message *error)
{
    return db_count(db,
                    "SELECT EXISTS (SELECT 1 FROM attempt_results WHERE exam_id = ?1 AND counts)"
                    " OR EXISTS (SELECT 1 FROM certificates WHERE exam_id = ?1)"
                    " OR EXISTS (SELECT 1 FROM regrades WHERE exam_id = ?1"
                    " AND (outcome IS NULL OR (applied_turn IS NOT NULL AND undone_ms IS NULL)))",
                    DB_ARGS(db_text(id)), error);
}

int exams_remove(struct db *db, const char *id, struct message *error)
{
    /* A sketch has no foreign keys to do this. */
    if (db_run(db, "DELETE FROM attempts WHERE exam_id = ?", DB_ARGS(db_text(id)), error) < 0)
        return -1;
    return db_run(db, "DELETE FROM exams WHERE id = ?", DB_ARGS(db_text(id)), error);
}

int exams_find_extension(struct db *db, struct candidate candidate, cJSON **extension,
                         struct message *error)
{
    return db_get(db, extension, SELECT_EXTENSION, CANDIDATE_ARGS(candidate), error);
}

int exams_extend(struct db *db, struct candidate candidate, const cJSON *extension,
                 struct message *error)
{
    return db_run(db, PUT_EXTENSION, CANDIDATE_ARGS(candidate, db_json(extension)), error);
}

cJSON *exams_list_of_group(struct db *db, const char *group, struct message *error)
{
    return db_select(
        db,
        "SELECT exams.id, title, title_zh FROM exams JOIN groups ON groups.id = group_id"
        " WHERE name = ? AND coalesce(closes_ms >= now_ms(), TRUE) ORDER BY exams.rowid",
        DB_ARGS(db_text(group)), error);
}

cJSON *exams_list_learners(struct db *db, const char *id, struct message *error)
{
    return db_select(db,
                     "SELECT id AS user_id FROM users WHERE id IN (SELECT user_id"
                     " FROM group_members JOIN exams USING (group_id) WHERE exams.id = ?1"
                     " UNION SELECT user_id FROM attempt_results WHERE exam_id = ?1)"
                     " ORDER BY student_number NULLS LAST, name",
                     DB_ARGS(db_text(id)), error);
}

int exams_find_own_terms(struct db *db, struct candidate candidate, cJSON **terms,
                         struct message *error)
{
    return db_get(db, terms, SELECT_OWN_TERMS, CANDIDATE_ARGS(candidate), error);
}

cJSON *exams_list_own(struct db *db, const struct entrant *job, struct message *error)
{
    return db_select(db, SELECT_OWN,
                     DB_ARGS(db_integer(job->user_id), db_text(job->problem),
                             db_integer(job->arrived_ms), db_text(job->id)),
                     error);
}

cJSON *exams_list_socs(struct db *db, const char *job_id, const char *problem,
                       struct message *error)
{
    return db_select(db, SELECT_SOCS, DB_ARGS(db_text(job_id), db_text(problem)), error);
}
