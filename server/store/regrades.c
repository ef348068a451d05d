#include "server/store/regrades.h"

#include "server/store/attempts.h"

#define GAVE_NO_RESULT "(" ATTEMPT_IS_FREE " OR jobs.verdict = 'cancelled')"

// clang-format off
#define SELECT_REGRADE(more_columns)                                                               \
    "SELECT regrades.id, exam_id AS exam, regrades.problem,"                                       \
    " coalesce(outcome, iif(count(number) = count(finished_ms), 'ready', 'running')) AS state, "   \
    DB_TIME_TEXT("regrades.created_ms") " AS created_at, count(number) AS jobs,"                   \
    " count(finished_ms) AS finished,"                                                             \
    " total(finished_ms IS NOT NULL AND " GAVE_NO_RESULT ") AS failed" more_columns                \
    " FROM regrades LEFT JOIN regrade_jobs ON regrade_id = regrades.id"                            \
    " LEFT JOIN jobs ON number = new_number"
// clang-format on

#define RESULT_COLUMNS                                                                             \
    "verdict, stopped_by, message, message_zh, score, problem_version, log_hash, artifacts_hash,"  \
    " artifacts_removed, report"

/* The pairs of the regrade ?1 whose new job, `jobs`, gave a result. */
#define WITH_RESULTS                                                                               \
    "WITH results AS (SELECT exam_id, old_number, new_number, jobs.id AS new_job,"                 \
    " verdict AS new_verdict, score AS new_score FROM regrades"                                    \
    " JOIN regrade_jobs ON regrade_id = regrades.id JOIN jobs ON number = new_number"              \
    " WHERE regrades.id = ?1 AND NOT " GAVE_NO_RESULT ") "

int64_t regrades_add(struct db *db, const char *exam_id, const char *problem, struct message *error)
{
    if (db_run(db, "INSERT INTO regrades (exam_id, problem, created_ms) VALUES (?, ?, now_ms())",
               DB_ARGS(db_text(exam_id), db_text(problem)), error) < 0)
        return -1;
    return db_count(db, "SELECT last_insert_rowid()", NULL, error);
}

int64_t regrades_find_open(struct db *db, const char *exam_id, struct message *error)
{
    return db_count(db, "SELECT id FROM regrades WHERE exam_id = ? AND outcome IS NULL",
                    DB_ARGS(db_text(exam_id)), error);
}

int regrades_find(struct db *db, int64_t id, cJSON **regrade, struct message *error)
{
    return db_get(db, regrade,
                  SELECT_REGRADE(", changes") " WHERE regrades.id = ? GROUP BY regrades.id",
                  DB_ARGS(db_integer(id)), error);
}

cJSON *regrades_list(struct db *db, const char *exam_id, struct message *error)
{
    return db_select(db,
                     SELECT_REGRADE("") " WHERE exam_id = coalesce(?, exam_id)"
                                        " GROUP BY regrades.id ORDER BY regrades.id DESC",
                     DB_ARGS(db_text(exam_id)), error);
}

int regrades_close(struct db *db, int64_t id, const char *outcome, const cJSON *changes,
                   struct message *error)
{
    return db_run(db, "UPDATE regrades SET outcome = ?, changes = ? WHERE id = ?",
                  DB_ARGS(db_text(outcome), db_json(changes), db_integer(id)), error);
}

/* A late entry may yet get an extension, and a broken problem may be what the model stopped. */
cJSON *regrades_list_originals(struct db *db, int64_t id, struct message *error)
{
    return db_select(
        db,
        "SELECT jobs.id, upload_hash, stopped_by"
        " FROM regrades JOIN attempts USING (exam_id) CROSS JOIN jobs ON number = job_number"
        " WHERE regrades.id = ? AND jobs.problem = coalesce(regrades.problem, jobs.problem)"
        " AND attempts.state IN ('counted', 'free', 'late', 'pending') AND jobs.state = 'finished'"
        " AND (stopped_by = 'precheck' OR NOT " GAVE_NO_RESULT ") ORDER BY number",
        DB_ARGS(db_integer(id)), error);
}

int regrades_add_pair(struct db *db, int64_t id, const char *old_job, const char *new_job,
                      struct message *error)
{
    return db_run(db,
                  "INSERT INTO regrade_jobs VALUES (?, (SELECT number FROM jobs WHERE id = ?),"
                  " (SELECT number FROM jobs WHERE id = ?))",
                  DB_ARGS(db_integer(id), db_text(old_job), db_text(new_job)), error);
}

cJSON *regrades_list_unfinished(struct db *db, int64_t id, struct message *error)
{
    return db_select(
        db,
        "SELECT id, user_id, (SELECT id FROM leases WHERE job_id = jobs.id) AS lease_id"
        " FROM regrade_jobs JOIN jobs ON number = new_number"
        " WHERE regrade_id = ? AND state != 'finished' ORDER BY number",
        DB_ARGS(db_integer(id)), error);
}

cJSON *regrades_list_changes(struct db *db, int64_t id, struct message *error)
{
    return db_select(
        db,
        WITH_RESULTS
        "SELECT name, display_name, problem, job, new_job, verdict AS old_verdict,"
        " new_verdict, score AS old_score, new_score FROM results"
        " JOIN attempt_results USING (exam_id) JOIN users ON users.id = user_id"
        " WHERE job_number = old_number"
        " AND (verdict != new_verdict OR score != new_score) ORDER BY name, job_number",
        DB_ARGS(db_integer(id)), error);
}

int regrades_take_results(struct db *db, int64_t id, struct message *error)
{
    if (db_run(db,
               WITH_RESULTS "UPDATE attempts SET stays_free = TRUE WHERE job_number IN (SELECT"
                            " number FROM results JOIN jobs ON number = old_number"
                            " WHERE stopped_by IS NOT NULL)",
               DB_ARGS(db_integer(id)), error) < 0)
        return -1;
    return db_run(db,
                  WITH_RESULTS "UPDATE jobs SET (" RESULT_COLUMNS ") = (SELECT " RESULT_COLUMNS
                               " FROM jobs AS fresh WHERE fresh.number = new_number)"
                               " FROM results WHERE jobs.number = old_number",
                  DB_ARGS(db_integer(id)), error);
}

cJSON *regrades_list_candidates(struct db *db, int64_t id, struct message *error)
{
    return db_select(db,
                     "SELECT DISTINCT exam_id AS exam, user_id FROM regrade_jobs"
                     " JOIN attempts ON job_number = old_number WHERE regrade_id = ?",
                     DB_ARGS(db_integer(id)), error);
}
