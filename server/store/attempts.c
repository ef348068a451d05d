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

static const char SELECT_OF_JOB[] =
    "SELECT exam_id AS exam, title, title_zh, attempts.user_id, order_ms, job_number, problem,"
    " allowed, attempts.state, score, jobs.created_ms, EXISTS (SELECT 1 FROM leases WHERE job_id = ?1"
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

static const char SELECT_DUE[] =
    SELECT_IN_ORDER(" AND attempts.state = 'pending' AND jobs.state = 'finished'");
static const char SELECT_PLACED[] = SELECT_IN_ORDER(" AND attempts.state IN ('pending', 'counted')");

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

struct candidate attempts_candidate_of(const cJSON *row)
{
    return (struct candidate){json_string(row, "exam", ""), json_integer(row, "user_id", 0)};
}

int attempts_enter(struct db *db, const char *job_id, struct message *error)
{
    return db_run(db, ENTER_NEW, DB_ARGS(db_text(job_id)), error);
}

int attempts_enter_again(struct db *db, struct candidate candidate, int64_t first_job_number,
                         struct message *error)
{
    return db_run(db, ENTER_AGAIN, CANDIDATE_ARGS(candidate, db_integer(first_job_number)), error);
}

cJSON *attempts_of_job(struct db *db, const char *job_id, struct message *error)
{
    return db_select(db, SELECT_OF_JOB, DB_ARGS(db_text(job_id)), error);
}

cJSON *attempts_list_candidates(struct db *db, const char *job_id, struct message *error)
{
    return db_select(db,
                     "SELECT exam_id AS exam, user_id FROM attempts"
                     " WHERE job_number = (SELECT number FROM jobs WHERE id = ?)",
                     DB_ARGS(db_text(job_id)), error);
}

cJSON *attempts_list_due(struct db *db, struct candidate candidate, struct message *error)
{
    return db_select(db, SELECT_DUE, CANDIDATE_ARGS(candidate), error);
}

cJSON *attempts_list_placed(struct db *db, struct candidate candidate, struct message *error)
{
    return db_select(db, SELECT_PLACED, CANDIDATE_ARGS(candidate), error);
}

cJSON *attempts_list_all(struct db *db, struct candidate candidate, struct message *error)
{
    return db_select(db, SELECT_IN_ORDER(""), CANDIDATE_ARGS(candidate), error);
}

int64_t attempts_count_placed(struct db *db, struct candidate candidate, struct message *error)
{
    return db_count(db,
                    "SELECT count(*) FROM attempts WHERE exam_id = ? AND user_id = ?"
                    " AND state IN ('pending', 'counted')",
                    CANDIDATE_ARGS(candidate), error);
}

int64_t attempts_count_older(struct db *db, struct candidate candidate, const cJSON *attempt,
                             struct message *error)
{
    return db_count(db,
                    "SELECT count(*) FROM attempts CROSS JOIN jobs ON number = job_number"
                    " WHERE exam_id = ? AND attempts.user_id = ? AND attempts.state = 'counted'"
                    " AND (order_ms, job_number) < (?, ?) AND problem = ?",
                    CANDIDATE_ARGS(candidate, db_integer(json_integer(attempt, "order_ms", 0)),
                                   db_integer(json_integer(attempt, "job_number", 0)),
                                   db_text(json_string(attempt, "problem", ""))),
                    error);
}

int attempts_set_state(struct db *db, const char *exam_id, const cJSON *attempt, const char *state,
                       struct message *error)
{
    return db_run(db, "UPDATE attempts SET state = ? WHERE exam_id = ? AND job_number = ?",
                  DB_ARGS(db_text(state), db_text(exam_id),
                          db_integer(json_integer(attempt, "job_number", 0))),
                  error);
}

cJSON *attempts_list_entrants(struct db *db, struct candidate candidate, struct message *error)
{
    return db_select(db,
                     "SELECT id AS user_id, ?1 AS exam FROM users WHERE ?2 IN (0, id) AND EXISTS"
                     " (SELECT 1 FROM attempts WHERE exam_id = ?1 AND user_id = id)"
                     " ORDER BY student_number NULLS LAST, name",
                     CANDIDATE_ARGS(candidate), error);
}

int attempts_find_job(struct db *db, const char *job_id, cJSON **job, struct message *error)
{
    return db_get(db, job,
                  "SELECT user_id, problem, backend, soc, jobs.created_ms,"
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

cJSON *attempts_list_returned(struct db *db, int64_t user_id, struct message *error)
{
    return db_select(db,
                     "SELECT id FROM jobs INDEXED BY unfinished_jobs WHERE user_id = ?"
                     " AND state != 'finished' AND state = 'queued' AND soc IS NOT NULL"
                     " AND EXISTS (SELECT 1 FROM attempts WHERE job_number = number)",
                     DB_ARGS(db_integer(user_id)), error);
}

cJSON *attempts_sum_up(struct db *db, struct candidate candidate, struct message *error)
{
    return db_select(db, SUM_UP, CANDIDATE_ARGS(candidate), error);
}
