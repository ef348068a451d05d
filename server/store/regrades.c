#include "server/store/regrades.h"

#include "server/store/attempts.h"
#include "server/store/leaderboards.h"

// clang-format off
#define GAVE_NO_RESULT "(" ATTEMPT_IS_FREE " OR jobs.verdict = 'cancelled')"
/* For a row of `regrade_jobs` and its new job. */
#define HAS_FAILED "(finished_ms IS NOT NULL AND NOT is_exchanged AND " GAVE_NO_RESULT ")"

#define SELECT_REGRADE(more_columns)                                                               \
    "SELECT regrades.id, exam_id AS exam, title, title_zh, regrades.problem,"                      \
    " CASE WHEN undone_ms IS NOT NULL THEN 'undone' WHEN outcome IS NOT NULL THEN outcome"         \
    " WHEN count(jobs.number) > count(finished_ms) OR regrades.id IN"                              \
    " (SELECT regrade_id FROM chores) THEN 'running' ELSE 'ready' END AS state,"                   \
    " regrades.created_ms, count(jobs.number) AS jobs,"                                            \
    " count(finished_ms) AS finished, total(" HAS_FAILED ") AS failed, skipped" more_columns       \
    " FROM regrades JOIN exams ON exams.id = exam_id"                                              \
    " LEFT JOIN regrade_jobs ON regrade_id = regrades.id LEFT JOIN jobs ON number = new_number"

/* A later regrade of the same jobs has this one's results in its keeping. */
#define CAN_UNDO                                                                                   \
    ", applied_turn IS NOT NULL AND undone_ms IS NULL AND NOT EXISTS (SELECT 1"                    \
    " FROM regrade_jobs AS own CROSS JOIN regrade_jobs AS other USING (old_number)"                \
    " CROSS JOIN regrades AS later ON later.id = other.regrade_id WHERE own.regrade_id = ?1"       \
    " AND own.is_exchanged AND other.is_exchanged AND later.applied_turn > regrades.applied_turn)" \
    " AS can_undo"

/* The old job is `entered`, and the new one `jobs`. */
#define FROM_PAIRS                                                                                 \
    " FROM regrade_jobs CROSS JOIN jobs AS entered ON entered.number = old_number"                 \
    " CROSS JOIN jobs ON jobs.number = new_number JOIN users ON users.id = entered.user_id"        \
    " WHERE regrade_id = ?1"
#define SELECT_PAIR                                                                                \
    "SELECT name, display_name, entered.problem, entered.id AS job, jobs.id AS new_job"
#define IS_DUE(is_applying)                                                                        \
    "iif(" is_applying ", NOT is_exchanged AND NOT " GAVE_NO_RESULT ", is_exchanged)"

static const char SELECT_FAILURES[] =
    SELECT_PAIR ", jobs.verdict, jobs.message, jobs.message_zh" FROM_PAIRS
    " AND jobs.finished_ms IS NOT NULL AND NOT is_exchanged AND " GAVE_NO_RESULT
    " ORDER BY name, old_number";

static const char SELECT_CHANGES[] =
    SELECT_PAIR ", entered.verdict AS old_verdict, jobs.verdict AS new_verdict,"
    " entered.score AS old_score, jobs.score AS new_score" FROM_PAIRS " AND " IS_DUE("?2")
    " AND (entered.verdict != jobs.verdict OR entered.score != jobs.score)"
    " ORDER BY name, old_number";

static const char SELECT_OUTDATED[] =
    "SELECT problem, used.version, newest.version AS newest_version,"
    " newest.document ->> 'title' AS title, newest.document ->> 'title_zh' AS title_zh"
    " FROM (SELECT DISTINCT problem, problem_version AS version FROM regrade_jobs"
    " CROSS JOIN jobs ON number = new_number WHERE regrade_id = ? AND NOT " HAS_FAILED ")"
    " JOIN problem_versions AS used USING (problem, version)"
    " JOIN problem_versions AS newest USING (problem) WHERE newest.grading_hash != used.grading_hash"
    " AND newest.version = (SELECT max(version) FROM problem_versions WHERE problem = used.problem)"
    " ORDER BY problem, used.version";

/* What is late, early or over the limit here may count elsewhere, or under other terms. */
static const char SELECT_ORIGINALS[] =
    "SELECT jobs.id, upload_hash, upload_removed, stopped_by IS NOT NULL AS was_stopped"
    " FROM attempts"
    " CROSS JOIN jobs ON number = job_number WHERE exam_id = ?1 AND attempts.user_id = ?2"
    " AND attempts.state != 'unrelated' AND jobs.state = 'finished'"
    " AND problem = coalesce((SELECT problem FROM regrades WHERE id = ?3), problem)"
    " AND asked ->> 'practice' IS NOT TRUE AND (stopped_by = 'precheck' OR NOT " GAVE_NO_RESULT ")"
    " ORDER BY number";

/* The pairs of the regrade ?3 and the candidate that are due. ?4 tells whether it is applied. */
static const char SELECT_DUE[] =
    "SELECT (SELECT id FROM jobs WHERE number = old_number) AS old_id, old_number, new_number"
    " FROM attempts CROSS JOIN regrade_jobs ON regrade_id = ?3 AND old_number = job_number"
    " CROSS JOIN jobs ON number = new_number"
    " WHERE exam_id = ?1 AND attempts.user_id = ?2 AND " IS_DUE("?4");

/* A job that the precheck stopped stays free with a result, and that result counts. */
static const char KEEP_FREE[] =
    "UPDATE attempts SET stays_free = ?3 WHERE job_number = ?1"
    " AND (SELECT stopped_by FROM jobs WHERE number = iif(?3, ?1, ?2)) IS NOT NULL";

static const char MARK_EXCHANGED[] =
    "UPDATE regrade_jobs SET is_exchanged = ?3 WHERE old_number = ?1 AND new_number = ?2"
    " AND regrade_id = ?4";

#define TAKE(column) column " = other." column
/* SQLite reads all that follows FROM before it writes a row. */
static const char EXCHANGE[] =
    "WITH moves (source, target) AS (VALUES (?1, ?2), (?2, ?1))"
    " UPDATE jobs SET " TAKE("verdict") ", " TAKE("stopped_by") ", "
    TAKE("message") ", " TAKE("message_zh") ", " TAKE("score") ", " TAKE("problem_version") ", "
    TAKE("log_hash") ", " TAKE("artifacts_hash") ", " TAKE("artifacts_removed") ", "
    TAKE("artifact_bytes") ", " TAKE("report")
    " FROM moves CROSS JOIN jobs AS other ON other.number = source WHERE jobs.number = target";
// clang-format on

int64_t regrades_add(struct db *db, const struct regrade_request *asked, struct message *error)
{
    if (db_run(db, "INSERT INTO regrades (exam_id, problem, created_ms) VALUES (?, ?, now_ms())",
               DB_ARGS(db_text(asked->exam), db_text(asked->problem)), error) < 0)
        return -1;
    return db_count(db, "SELECT last_insert_rowid()", NULL, error);
}

int64_t regrades_find_open(struct db *db, const char *exam_id, struct message *error)
{
    return db_count(db, "SELECT id FROM regrades WHERE exam_id = ? AND outcome IS NULL",
                    DB_ARGS(db_text(exam_id)), error);
}

int regrades_find(struct db *db, int64_t id, struct regrade **regrade, struct message *error)
{
    const struct db_value *which = DB_ARGS(db_integer(id));
    if (db_find(db, regrade, regrade,
                SELECT_REGRADE(", changes" CAN_UNDO) " WHERE regrades.id = ?1 GROUP BY regrades.id",
                which, error) < 0)
        return -1;
    if (!*regrade || (*regrade)->summary.state == REGRADE_DROPPED)
        return 0;
    if (regrade_is_open(*regrade) &&
        db_list(db, outdated_problem, &(*regrade)->outdated, SELECT_OUTDATED, which, error) < 0)
        return -1;
    return db_list(db, regrade_failure, &(*regrade)->failures, SELECT_FAILURES, which, error);
}

int regrades_list(struct db *db, const char *exam_id, struct regrade_summary_list *regrades,
                  struct message *error)
{
    return db_list(db, regrade_summary, regrades,
                   SELECT_REGRADE("") " WHERE exam_id = coalesce(?, exam_id)"
                                      " GROUP BY regrades.id ORDER BY regrades.id DESC",
                   DB_ARGS(db_text(exam_id)), error);
}

int64_t regrades_count_decisions(struct db *db, struct message *error)
{
    return db_count(db,
                    "SELECT count(outcome) + count(undone_ms)"
                    " + (SELECT count(*) FROM problem_versions) FROM regrades",
                    NULL, error);
}

int regrades_close(struct db *db, int64_t id, enum regrade_state outcome, const char *changes,
                   struct message *error)
{
    return db_run(
        db,
        "UPDATE regrades SET outcome = ?1, changes = ?2, applied_turn = iif(?1 = 'applied',"
        " (SELECT coalesce(max(applied_turn), 0) + 1 FROM regrades), NULL) WHERE id = ?3",
        DB_ARGS(db_text(regrade_state_name(outcome)), db_text(changes), db_integer(id)), error);
}

int regrades_mark_undone(struct db *db, int64_t id, struct message *error)
{
    return db_run(db, "UPDATE regrades SET undone_ms = now_ms() WHERE id = ?",
                  DB_ARGS(db_integer(id)), error);
}

int regrades_list_originals(struct db *db, int64_t id, struct candidate candidate,
                            struct original_job_list *jobs, struct message *error)
{
    return db_list(db, original_job, jobs, SELECT_ORIGINALS,
                   CANDIDATE_ARGS(candidate, db_integer(id)), error);
}

int regrades_add_pair(struct db *db, int64_t id, const char *old_job, const char *new_job,
                      struct message *error)
{
    return db_run(
        db,
        "INSERT INTO regrade_jobs (regrade_id, old_number, new_number) VALUES (?,"
        " (SELECT number FROM jobs WHERE id = ?), (SELECT number FROM jobs WHERE id = ?))",
        DB_ARGS(db_integer(id), db_text(old_job), db_text(new_job)), error);
}

int regrades_note_skipped(struct db *db, int64_t id, struct message *error)
{
    return db_run(db, "UPDATE regrades SET skipped = skipped + 1 WHERE id = ?",
                  DB_ARGS(db_integer(id)), error);
}

int regrades_list_unfinished(struct db *db, int64_t id, int64_t first_user_id, int64_t last_user_id,
                             struct stored_job_list *jobs, struct message *error)
{
    return db_list(
        db, stored_job, jobs,
        "SELECT jobs.id, jobs.user_id, (SELECT id FROM leases WHERE job_id = jobs.id) AS lease_id"
        " FROM regrades CROSS JOIN attempts"
        " ON attempts.exam_id = regrades.exam_id AND attempts.user_id BETWEEN ?2 AND ?3"
        " CROSS JOIN regrade_jobs ON regrade_id = ?1 AND old_number = job_number"
        " CROSS JOIN jobs ON number = new_number"
        " WHERE regrades.id = ?1 AND jobs.state != 'finished' ORDER BY number",
        DB_ARGS(db_integer(id), db_integer(first_user_id), db_integer(last_user_id)), error);
}

int regrades_list_changes(struct db *db, int64_t id, bool is_applying,
                          struct attempt_change_list *changes, struct message *error)
{
    return db_list(db, attempt_change, changes, SELECT_CHANGES,
                   DB_ARGS(db_integer(id), db_integer(is_applying)), error);
}

int regrades_exchange_results(struct db *db, int64_t id, struct candidate candidate,
                              bool is_applying, struct message *error)
{
    struct db_value regrade = db_integer(id), applies = db_integer(is_applying);
    cleanup_list(regrade_pair) due = {0};
    if (db_list(db, regrade_pair, &due, SELECT_DUE, CANDIDATE_ARGS(candidate, regrade, applies),
                error) < 0)
        return -1;
    FOR_EACH (pair, due) {
        struct db_value old = db_integer(pair->old_number), new = db_integer(pair->new_number);
        if (db_run(db, KEEP_FREE, DB_ARGS(old, new, applies), error) < 0 ||
            db_run(db, MARK_EXCHANGED, DB_ARGS(old, new, applies, regrade), error) < 0 ||
            db_run(db, EXCHANGE, DB_ARGS(old, new), error) < 0 ||
            leaderboards_rank(db, pair->old_id, error) < 0)
            return -1;
    }
    return 0;
}

int regrades_list_candidates(struct db *db, int64_t id, struct candidate_list *candidates,
                             struct message *error)
{
    return db_list(db, candidate, candidates,
                   "SELECT DISTINCT exam_id, user_id FROM regrade_jobs"
                   " CROSS JOIN attempts ON job_number = old_number JOIN users ON id = user_id"
                   " WHERE regrade_id = ? ORDER BY student_number NULLS LAST, name",
                   DB_ARGS(db_integer(id)), error);
}

int regrades_list_entries(struct db *db, int64_t id, struct candidate candidate,
                          struct candidate_list *entries, struct message *error)
{
    return db_list(
        db, candidate, entries,
        "SELECT DISTINCT entry.exam_id, entry.user_id FROM attempts"
        " CROSS JOIN regrade_jobs ON regrade_id = ?3 AND old_number = attempts.job_number"
        " CROSS JOIN attempts AS entry ON entry.job_number = old_number"
        " WHERE attempts.exam_id = ?1 AND attempts.user_id = ?2",
        CANDIDATE_ARGS(candidate, db_integer(id)), error);
}
