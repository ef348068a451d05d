#include "server/store/exams.h"

#include "server/store/certificates.h"

// clang-format off
#define SELECT_VISIBLE                                                                             \
    "SELECT exams.id, title, title_zh, problems, pass_mark, opens_ms, closes_ms, attempt_limit,"   \
    " groups.name AS \"group\", backend, soc, "                                                    \
    EXAM_STATE_AT("now_ms()") " AS state"                                                          \
    " FROM exams LEFT JOIN groups ON groups.id = group_id WHERE (?1 = 0"                           \
    " OR (SELECT is_member FROM own_exams WHERE exam_id = exams.id AND user_id = ?1)"              \
    " OR EXISTS (SELECT 1 FROM attempt_results WHERE exam_id = exams.id AND user_id = ?1))"

static const char PUT_EXAM[] =
    "INSERT INTO exams VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, 0),"
    " (SELECT id FROM groups WHERE name = ?), ?, ?)"
    " ON CONFLICT DO UPDATE SET title = excluded.title, title_zh = excluded.title_zh,"
    " problems = excluded.problems, pass_mark = excluded.pass_mark, opens_ms = excluded.opens_ms,"
    " closes_ms = excluded.closes_ms, attempt_limit = excluded.attempt_limit,"
    " group_id = excluded.group_id, backend = excluded.backend, soc = excluded.soc";

static const char SELECT_OWN_TERMS[] =
    "SELECT name, display_name, student_number, " EXAM_STATE_AT("now_ms()") " AS state,"
    " closes_ms, attempt_limit, extra_attempts,"
    " (SELECT closes_ms FROM extensions WHERE exam_id = ?1 AND user_id = ?2) AS extended_to_ms,"
    " pass_mark, " CERTIFICATE_CURRENT("?1", "?2") " AS certificate,"
    " (SELECT id FROM certificates WHERE exam_id = ?1 AND user_id = ?2 AND state = 'revoked'"
    " ORDER BY number DESC) AS revoked_certificate"
    " FROM own_exams JOIN users ON users.id = user_id WHERE exam_id = ?1 AND user_id = ?2";

static const char SELECT_SOCS[] =
    "SELECT own_exams.soc FROM jobs JOIN own_exams USING (user_id)"
    " WHERE jobs.id = ?1 AND is_member AND own_exams.soc IS NOT NULL AND " EXAM_MAY_HAVE("?2")
    " AND coalesce(own_exams.backend = jobs.backend, TRUE)"
    " AND coalesce(exam_id = asked ->> 'exam', " EXAM_STATE_AT("created_ms") " = 'open')"
    " ORDER BY closes_ms NULLS LAST, exam_id";
// clang-format on

static struct db_value time_or_null(struct maybe_integer time_ms)
{
    return time_ms.is_set ? db_integer(time_ms.value) : db_text(NULL);
}

int exams_list(struct db *db, int64_t viewer_id, struct exam_list *exams, struct message *error)
{
    return db_list(db, exam, exams, SELECT_VISIBLE " ORDER BY exams.rowid DESC",
                   DB_ARGS(db_integer(viewer_id)), error);
}

int exams_find(struct db *db, const char *id, int64_t viewer_id, struct exam **exam,
               struct message *error)
{
    return db_find(db, exam, exam, SELECT_VISIBLE " AND exams.id = ?2",
                   DB_ARGS(db_integer(viewer_id), db_text(id)), error);
}

int exams_put(struct db *db, const struct exam_terms *terms, struct message *error)
{
    g_autoptr(cJSON) problems =
        cJSON_CreateStringArray(terms->problems.items, (int)terms->problems.count);
    return db_run(db, PUT_EXAM,
                  DB_ARGS(db_text(terms->id), db_text(terms->title.en), db_text(terms->title.zh),
                          db_json(problems), db_real(terms->pass_mark),
                          time_or_null(terms->opens_ms), time_or_null(terms->closes_ms),
                          db_integer(terms->attempt_limit), db_text(terms->group),
                          db_text(terms->backend), db_text(terms->soc)),
                  error);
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

int exams_find_extension(struct db *db, struct candidate candidate, struct extension **extension,
                         struct message *error)
{
    return db_find(db, extension, extension,
                   "SELECT max(closes_ms) AS closes_ms, total(extra_attempts) AS extra_attempts"
                   " FROM extensions WHERE exam_id = ? AND user_id = ?",
                   CANDIDATE_ARGS(candidate), error);
}

int exams_extend(struct db *db, struct candidate candidate, const struct extension *extension,
                 struct message *error)
{
    return db_run(db, "INSERT OR REPLACE INTO extensions VALUES (?, ?, ?, ?)",
                  CANDIDATE_ARGS(candidate, time_or_null(extension->closes_ms),
                                 db_integer(extension->extra_attempts)),
                  error);
}

int exams_list_learners(struct db *db, const char *id, struct candidate_list *learners,
                        struct message *error)
{
    return db_list(db, candidate, learners,
                   "SELECT ?1 AS exam_id, id AS user_id FROM users WHERE id IN (SELECT user_id"
                   " FROM group_members JOIN exams USING (group_id) WHERE exams.id = ?1"
                   " UNION SELECT user_id FROM attempt_results WHERE exam_id = ?1)"
                   " ORDER BY student_number NULLS LAST, name",
                   DB_ARGS(db_text(id)), error);
}

int exams_find_own_terms(struct db *db, struct candidate candidate, struct standing **standing,
                         struct message *error)
{
    return db_find(db, standing, standing, SELECT_OWN_TERMS, CANDIDATE_ARGS(candidate), error);
}

int exams_list_socs(struct db *db, const char *job_id, const char *problem, struct text_list *socs,
                    struct message *error)
{
    return db_list_texts(db, socs, SELECT_SOCS, DB_ARGS(db_text(job_id), db_text(problem)), error);
}
