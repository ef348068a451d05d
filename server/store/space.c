#include "server/store/space.h"

enum {
    JOBS_PER_STEP = 64,
};

#define HAS_FILES "upload_bytes + artifact_bytes > 0"

// clang-format off
#define SELECT_JOB                                                                                 \
    "SELECT id, number, asked ->> 'kind' AS kind, problem, verdict, score, upload_bytes,"          \
    " artifact_bytes, created_ms,"                                                                 \
    " CASE WHEN state != 'finished' THEN 'unfinished' WHEN upload_removed THEN NULL"               \
    " WHEN id IN (SELECT value ->> 'job' FROM certificates, json_each(signed, '$.submissions')"    \
    "  WHERE certificates.user_id = ?1) THEN 'certificate'"                                        \
    " WHEN soc IS NULL OR verdict = 'cancelled' OR NOT EXISTS (SELECT 1 FROM attempts"             \
    "  WHERE job_number = jobs.number AND attempts.state != 'unrelated') THEN NULL"                \
    " WHEN score > 0 THEN 'attempt' ELSE 'failed_attempt' END AS need FROM jobs"

#define SELECT_STEP(index, condition)                                                              \
    SELECT_JOB " INDEXED BY " index                                                                \
    " WHERE user_id = ?1 AND number > ?2 AND " HAS_FILES condition " ORDER BY number LIMIT ?3"
// clang-format on

int space_read_use(struct db *db, int64_t user_id, struct space_use *use, struct message *error)
{
    cleanup_record(space_use) row = NULL;
    if (db_find(db, space_use, &row,
                "SELECT upload_bytes, artifact_bytes, workspace_bytes FROM"
                " (SELECT total(bytes) AS workspace_bytes FROM workspaces WHERE user_id = ?1)"
                " LEFT JOIN job_space ON user_id = ?1",
                DB_ARGS(db_integer(user_id)), error) < 0)
        return -1;
    *use = *row;
    return 0;
}

int64_t space_count_busy_copies(struct db *db, int64_t user_id, struct message *error)
{
    return db_count(
        db,
        "SELECT sum(bytes) FROM (SELECT max(upload_bytes) AS bytes"
        " FROM jobs INDEXED BY unfinished_jobs WHERE user_id = ? AND state != 'finished'"
        " AND " SPACE_IS_COPY " GROUP BY upload_hash)",
        DB_ARGS(db_integer(user_id)), error);
}

int space_list_jobs(struct db *db, int64_t user_id, int64_t limit, struct job_files_list *jobs,
                    struct message *error)
{
    return db_list(db, job_files, jobs,
                   SELECT_JOB " WHERE user_id = ?1 AND " HAS_FILES
                              " ORDER BY upload_bytes + artifact_bytes DESC, number LIMIT ?2",
                   DB_ARGS(db_integer(user_id), db_integer(limit)), error);
}

int space_find_job(struct db *db, int64_t user_id, const char *id, struct job_files **job,
                   struct message *error)
{
    return db_find(db, job_files, job, SELECT_JOB " WHERE user_id = ?1 AND id = ?2",
                   DB_ARGS(db_integer(user_id), db_text(id)), error);
}

int space_release_job(struct db *db, const char *id, struct message *error)
{
    return db_run(
        db, "UPDATE jobs SET " SPACE_REMOVE_UPLOAD ", " SPACE_REMOVE_ARTIFACTS " WHERE id = ?",
        DB_ARGS(db_text(id)), error);
}

int space_release_next(struct db *db, struct space_walk *walk, struct message *error)
{
    cleanup_list(job_files) jobs = {0};
    int status =
        db_list(db, job_files, &jobs,
                walk->only_workspace_jobs ? SELECT_STEP("workspace_jobs_with_files",
                                                        " AND asked ->> 'workspace' IS NOT NULL")
                                          : SELECT_STEP("jobs_with_files", ""),
                DB_ARGS(db_integer(walk->user_id), db_integer(walk->passed_number),
                        db_integer(JOBS_PER_STEP)),
                error);
    if (status < 0 || jobs.count == 0)
        return status;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction)
        return -1;
    FOR_EACH (job, jobs) {
        const struct db_value *id = DB_ARGS(db_text(job->id));
        if ((job->need <= walk->most_need &&
             db_run(db,
                    "UPDATE jobs SET " SPACE_REMOVE_UPLOAD " WHERE NOT upload_removed AND id = ?",
                    id, error) < 0) ||
            (job->need != NEED_UNFINISHED && db_run(db,
                                                    "UPDATE jobs SET " SPACE_REMOVE_ARTIFACTS
                                                    " WHERE artifact_bytes > 0 AND id = ?",
                                                    id, error) < 0))
            return -1;
        walk->passed_number = job->number;
    }
    return db_commit(transaction, error) < 0 ? -1 : 1;
}
