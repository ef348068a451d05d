#include "server/store/attempts.h"

#include "server/store/exams.h"

// clang-format off
/* A month after an exam has closed, work on its problems is no longer a late entry. */
static const char ENTER[] =
    "INSERT INTO attempts (exam_id, job_number, user_id, allowed)"
    " SELECT exam_id, number, user_id, attempt_limit FROM jobs JOIN own_exams USING (user_id)"
    " WHERE jobs.id = ? AND asked ->> 'kind' = 'submit' AND NOT asked ->> 'practice'"
    " AND asked ->> 'label' IS NULL AND asked ->> 'replay_of' IS NULL"
    " AND is_member AND " EXAM_MAY_HAVE("problem")
    " AND coalesce(created_ms - closes_ms, 0) < 30 * 86400000";

static const char SELECT_OF_JOB[] =
    "SELECT exam_id AS exam, attempts.user_id, job_number, problem, allowed, attempts.state,"
    " (SELECT id FROM certificates WHERE exam_id = exams.id AND user_id = attempts.user_id"
    " AND state = 'valid' ORDER BY number DESC) AS certificate"
    " FROM jobs JOIN attempts ON job_number = number JOIN exams ON exams.id = exam_id"
    " WHERE jobs.id = ? AND problem IS NOT NULL AND " EXAM_MAY_HAVE("problem")
    " ORDER BY exams.rowid DESC";

static const char SELECT_DUE[] =
    "SELECT job_number, problem, allowed, jobs.backend, jobs.soc,"
    " problem IS NOT NULL AND " EXAM_MAY_HAVE("problem") " AS is_related, "
    ATTEMPT_IS_FREE " OR stays_free AS is_free, " EXAM_STATE_AT("created_ms") " AS exam_state,"
    " own_exams.backend AS exam_backend, own_exams.soc AS exam_soc"
    " FROM attempts JOIN own_exams USING (exam_id, user_id) CROSS JOIN jobs ON number = job_number"
    " WHERE exam_id = ? AND attempts.user_id = ? AND attempts.state = 'pending'"
    " AND jobs.state = 'finished' ORDER BY job_number";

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
    return db_run(db, ENTER, DB_ARGS(db_text(job_id)), error);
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
    return db_select(db, SELECT_DUE,
                     DB_ARGS(db_text(candidate.exam_id), db_integer(candidate.user_id)), error);
}

int64_t attempts_count_older(struct db *db, struct candidate candidate, const cJSON *attempt,
                             const char *state, struct message *error)
{
    return db_count(db,
                    "SELECT count(*) FROM attempt_results WHERE exam_id = ? AND user_id = ?"
                    " AND state = ? AND job_number < ? AND coalesce(problem = ?, TRUE)",
                    DB_ARGS(db_text(candidate.exam_id), db_integer(candidate.user_id),
                            db_text(state), db_integer(json_integer(attempt, "job_number", 0)),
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

cJSON *attempts_reopen(struct db *db, struct candidate candidate, struct message *error)
{
    const struct db_value *whose =
        DB_ARGS(db_text(candidate.exam_id), db_integer(candidate.user_id));
    if (db_run(db, "UPDATE attempts SET state = 'pending' WHERE exam_id = ? AND ? IN (0, user_id)",
               whose, error) < 0)
        return NULL;
    return db_select(db,
                     "SELECT DISTINCT exam_id AS exam, user_id FROM attempts"
                     " WHERE exam_id = ? AND ? IN (0, user_id)",
                     whose, error);
}

cJSON *attempts_sum_up(struct db *db, struct candidate candidate, struct message *error)
{
    return db_select(db, SUM_UP, DB_ARGS(db_text(candidate.exam_id), db_integer(candidate.user_id)),
                     error);
}
