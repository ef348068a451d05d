#include "server/store/attempts.h"

#include "server/store/certificates.h"
#include "server/store/exams.h"

// clang-format off
/* A month after an exam has closed, work on its problems is no longer a late entry. */
#define ENTER(order_ms, condition)                                                                 \
    "INSERT INTO attempts (exam_id, job_number, user_id, allowed, order_ms)"                       \
    " SELECT exam_id, number, user_id, attempt_limit, " order_ms                                   \
    " FROM jobs JOIN own_exams USING (user_id) WHERE " condition                                   \
    " AND asked ->> 'kind' = 'submit' AND NOT asked ->> 'practice'"                                \
    " AND asked ->> 'label' IS NULL AND asked ->> 'replay_of' IS NULL"                             \
    " AND is_member AND " EXAM_MAY_HAVE("problem")                                                 \
    " AND coalesce(created_ms - closes_ms, 0) < 30 * 86400000"

/* An attempt that has counted already is not displaced by one that was slow to be stored. */
static const char ENTER_NEW[] = ENTER(
    "max(created_ms, coalesce((SELECT max(order_ms) FROM attempts AS made"
    " WHERE made.exam_id = own_exams.exam_id AND made.user_id = jobs.user_id"
    " AND made.state = 'counted'), 0))", "jobs.id = ?");

static const char ENTER_AGAIN[] = ENTER("created_ms", "exam_id = ? AND user_id = ? AND number >= ?")
    " ON CONFLICT DO UPDATE SET allowed = excluded.allowed";

static const char SELECT_TERMS[] =
    "SELECT own_exams.exam_id, backend, soc, closes_ms IS NOT NULL AS closes, attempt_limit, "
    EXAM_STATE_AT("?3") " AS state, iif(?4 IS NULL, attempt_limit, allowed) AS allowed,"
    " coalesce(order_ms, ?3) AS order_ms, job_number FROM own_exams LEFT JOIN attempts"
    " ON attempts.exam_id = own_exams.exam_id AND job_number = (SELECT number FROM jobs WHERE id = ?4)"
    " WHERE own_exams.user_id = ?1 AND iif(?4 IS NULL, is_member, job_number IS NOT NULL)"
    " AND " EXAM_MAY_HAVE("?2") " ORDER BY closes_ms NULLS LAST, own_exams.exam_id";

static const char SELECT_OF_JOB[] =
    "SELECT exam_id AS exam, title, title_zh, attempts.user_id, order_ms, job_number, allowed,"
    " attempts.state, EXISTS (SELECT 1 FROM leases WHERE job_id = ?1"
    " AND reserved_us IS NOT NULL) AS is_running_cases, (SELECT id FROM certificates WHERE id = "
    CERTIFICATE_CURRENT("exams.id", "attempts.user_id")
    " AND attempts.state IN ('counted', 'free') AND jobs.score > 0"
    " AND (attempts.state = 'counted' OR stays_free) AND EXISTS (SELECT 1"
    " FROM json_each(signed, '$.submissions') WHERE value ->> 'problem' = problem"
    " AND (value ->> 'score') <= jobs.score + 1e-6)) AS certificate"
    " FROM jobs JOIN attempts ON job_number = number JOIN exams ON exams.id = exam_id"
    " WHERE jobs.id = ?1 AND problem IS NOT NULL AND " EXAM_MAY_HAVE("problem")
    " ORDER BY exams.rowid DESC";

#define SELECT_IN_ORDER(condition)                                                                 \
    "SELECT order_ms, job_number, attempts.state, problem, allowed, jobs.backend,"                 \
    " coalesce(jobs.soc, asked ->> 'soc') AS soc, jobs.state = 'finished' AS is_finished,"         \
    " (problem IS NOT NULL OR jobs.state != 'finished') AND " EXAM_MAY_HAVE("problem")             \
    " AS is_related, stays_free, iif(jobs.state = 'finished', " ATTEMPT_IS_FREE " OR stays_free,"              \
    " asked ->> 'practice') AS is_free, verdict = 'cancelled' AS is_cancelled, "                   \
    EXAM_STATE_AT("created_ms") " AS exam_state,"                                                  \
    " own_exams.backend AS exam_backend, own_exams.soc AS exam_soc"                                \
    " FROM own_exams CROSS JOIN attempts USING (exam_id, user_id)"                                 \
    " CROSS JOIN jobs ON number = job_number WHERE exam_id = ? AND own_exams.user_id = ?"          \
    condition " ORDER BY order_ms, job_number"

static const char *const SELECT_IN_SCOPE[] = {
    [ATTEMPTS_DUE] = SELECT_IN_ORDER(" AND attempts.state = 'pending' AND jobs.state = 'finished'"),
    [ATTEMPTS_PLACED] = SELECT_IN_ORDER(" AND attempts.state IN ('pending', 'counted')"),
    [ATTEMPTS_ALL] = SELECT_IN_ORDER(""),
};

static const char SUM_UP[] =
    "WITH own AS (SELECT job_number, problem, state, counts, job, verdict, score, upload_hash,"
    " backend, soc FROM attempt_results WHERE exam_id = ?1 AND user_id = ?2)"
    " SELECT value AS problem, job, verdict, score, upload_hash AS source_sha256, best.backend,"
    " best.soc,"
    " (SELECT count(*) FROM own WHERE problem = value AND state = 'counted') AS attempts_used,"
    " (SELECT count(*) FROM own WHERE problem = value AND state = 'pending') AS attempts_pending,"
    " (SELECT count(*) FROM own WHERE problem = value AND state = 'late') AS late"
    " FROM exams, json_each(problems) LEFT JOIN own AS best ON best.job_number ="
    " (SELECT job_number FROM own WHERE problem = value AND counts"
    " ORDER BY score DESC, job_number LIMIT 1)"
    " WHERE exams.id = ?1 ORDER BY key";
// clang-format on

int attempts_enter(struct db *db, const char *job_id, struct message *error)
{
    return db_run(db, ENTER_NEW, DB_ARGS(db_text(job_id)), error);
}

int attempts_enter_again(struct db *db, struct candidate candidate, int64_t first_job_number,
                         struct message *error)
{
    return db_run(db, ENTER_AGAIN, CANDIDATE_ARGS(candidate, db_integer(first_job_number)), error);
}

int attempts_list_terms(struct db *db, const struct entered_job *job,
                        struct entry_terms_list *terms, struct message *error)
{
    return db_list(db, entry_terms, terms, SELECT_TERMS,
                   DB_ARGS(db_integer(job->user_id), db_text(job->problem),
                           db_integer(job->arrived_ms), db_text(job->id)),
                   error);
}

int attempts_of_job(struct db *db, const char *job_id, struct job_attempt_list *attempts,
                    struct message *error)
{
    return db_list(db, job_attempt, attempts, SELECT_OF_JOB, DB_ARGS(db_text(job_id)), error);
}

int attempts_list_candidates(struct db *db, struct text_list job_ids,
                             struct candidate_list *candidates, struct message *error)
{
    g_autoptr(cJSON) ids = cJSON_CreateStringArray(job_ids.items, (int)job_ids.count);
    return db_list(db, candidate, candidates,
                   "SELECT DISTINCT exam_id, attempts.user_id FROM json_each(?) CROSS JOIN jobs"
                   " ON jobs.id = value CROSS JOIN attempts ON job_number = number",
                   DB_ARGS(db_json(ids)), error);
}

int attempts_list(struct db *db, struct candidate candidate, enum attempt_scope scope,
                  struct attempt_list *attempts, struct message *error)
{
    return db_list(db, attempt, attempts, SELECT_IN_SCOPE[scope], CANDIDATE_ARGS(candidate), error);
}

int64_t attempts_count_placed(struct db *db, struct candidate candidate, struct message *error)
{
    return db_count(db,
                    "SELECT count(*) FROM attempts WHERE exam_id = ? AND user_id = ?"
                    " AND state IN ('pending', 'counted')",
                    CANDIDATE_ARGS(candidate), error);
}

int64_t attempts_count_older(struct db *db, struct candidate candidate, const char *problem,
                             struct attempt_order place, struct message *error)
{
    return db_count(db,
                    "SELECT count(*) FROM attempts CROSS JOIN jobs ON number = job_number"
                    " WHERE exam_id = ? AND attempts.user_id = ? AND attempts.state = 'counted'"
                    " AND (order_ms, job_number) < (?, ?) AND problem = ?",
                    CANDIDATE_ARGS(candidate, db_integer(place.order_ms),
                                   db_integer(place.job_number), db_text(problem)),
                    error);
}

int attempts_set_state(struct db *db, const char *exam_id, int64_t job_number,
                       enum attempt_state state, struct message *error)
{
    return db_run(
        db, "UPDATE attempts SET state = ? WHERE exam_id = ? AND job_number = ?",
        DB_ARGS(db_text(attempt_state_name(state)), db_text(exam_id), db_integer(job_number)),
        error);
}

int attempts_list_entrants(struct db *db, struct candidate candidate,
                           struct candidate_list *entrants, struct message *error)
{
    return db_list(db, candidate, entrants,
                   "SELECT id AS user_id, ?1 AS exam_id FROM users WHERE ?2 IN (0, id) AND EXISTS"
                   " (SELECT 1 FROM attempts WHERE exam_id = ?1 AND user_id = id)"
                   " ORDER BY student_number NULLS LAST, name",
                   CANDIDATE_ARGS(candidate), error);
}

int attempts_find_job(struct db *db, const char *job_id, struct entered_job **job,
                      struct message *error)
{
    return db_find(db, entered_job, job,
                   "SELECT jobs.id, user_id, problem, backend, soc, jobs.created_ms AS arrived_ms,"
                   " asked ->> 'practice' AS is_practice FROM jobs JOIN users ON users.id = user_id"
                   " WHERE jobs.id = ? AND role = 'learner'"
                   " AND EXISTS (SELECT 1 FROM attempts WHERE job_number = number)",
                   DB_ARGS(db_text(job_id)), error);
}

int attempts_make_practice(struct db *db, const char *job_id, struct message *error)
{
    return db_run(
        db, "UPDATE jobs SET asked = json_set(asked, '$.practice', json('true')) WHERE id = ?",
        DB_ARGS(db_text(job_id)), error);
}

int attempts_list_returned(struct db *db, int64_t user_id, struct text_list *job_ids,
                           struct message *error)
{
    return db_list_texts(db, job_ids,
                         "SELECT id FROM jobs INDEXED BY unfinished_jobs WHERE user_id = ?"
                         " AND state != 'finished' AND state = 'queued' AND soc IS NOT NULL"
                         " AND EXISTS (SELECT 1 FROM attempts WHERE job_number = number)",
                         DB_ARGS(db_integer(user_id)), error);
}

int attempts_sum_up(struct db *db, struct candidate candidate,
                    struct problem_standing_list *problems, struct message *error)
{
    return db_list(db, problem_standing, problems, SUM_UP, CANDIDATE_ARGS(candidate), error);
}
