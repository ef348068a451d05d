#include "server/store/space.h"

enum {
    JOBS_PER_STEP = 64,
};

#define HAS_FILES "upload_bytes + artifact_bytes > 0"

// clang-format off
/* A value of enum space_need. */
#define NEED                                                                                       \
    "CASE WHEN state != 'finished' THEN 4 WHEN upload_removed THEN 0"                              \
    " WHEN id IN (SELECT value ->> 'job' FROM certificates, json_each(signed, '$.submissions')"    \
    "  WHERE certificates.user_id = ?1) THEN 3"                                                    \
    " WHEN soc IS NULL OR verdict = 'cancelled' OR NOT EXISTS (SELECT 1 FROM attempts"             \
    "  WHERE job_number = jobs.number AND attempts.state != 'unrelated') THEN 0"                   \
    " WHEN score > 0 THEN 2 ELSE 1 END"

#define SELECT_JOB                                                                                 \
    "SELECT id, asked ->> 'kind' AS kind, problem, verdict, score, upload_bytes, artifact_bytes, " \
    DB_TIME_TEXT("created_ms") " AS created_at, " NEED " AS need FROM jobs"

#define SELECT_STEP(index, condition)                                                              \
    "SELECT number, " NEED " AS need FROM jobs INDEXED BY " index                                  \
    " WHERE user_id = ?1 AND number > ?2 AND " HAS_FILES condition " ORDER BY number LIMIT ?3"
// clang-format on

int space_read_use(struct db *db, int64_t user_id, struct space_use *use, struct message *error)
{
    g_autoptr(cJSON) row = NULL;
    if (db_get(db, &row,
               "SELECT upload_bytes, artifact_bytes, workspace_bytes FROM"
               " (SELECT total(bytes) AS workspace_bytes FROM workspaces WHERE user_id = ?1)"
               " LEFT JOIN job_space ON user_id = ?1",
               DB_ARGS(db_integer(user_id)), error) < 0)
        return -1;
    *use = (struct space_use){json_integer(row, "upload_bytes", 0),
                              json_integer(row, "artifact_bytes", 0),
                              json_integer(row, "workspace_bytes", 0)};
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

cJSON *space_list_jobs(struct db *db, int64_t user_id, int limit, struct message *error)
{
    return db_select(db,
                     SELECT_JOB " WHERE user_id = ?1 AND " HAS_FILES
                                " ORDER BY upload_bytes + artifact_bytes DESC, number LIMIT ?2",
                     DB_ARGS(db_integer(user_id), db_integer(limit)), error);
}

int space_find_job(struct db *db, int64_t user_id, const char *id, cJSON **job,
                   struct message *error)
{
    return db_get(db, job, SELECT_JOB " WHERE user_id = ?1 AND id = ?2",
                  DB_ARGS(db_integer(user_id), db_text(id)), error);
}

int space_release_job(struct db *db, const char *id, struct message *error)
{
    return db_run(
        db, "UPDATE jobs SET " SPACE_REMOVE_UPLOAD ", " SPACE_REMOVE_ARTIFACTS " WHERE id = ?",
        DB_ARGS(db_text(id)), error);
}

#define IS_NEEDED_AT_MOST                                                                          \
    " number IN (SELECT value ->> 'number' FROM json_each(?1) WHERE value ->> 'need' <= ?2)"

int space_release_next(struct db *db, struct space_walk *walk, struct message *error)
{
    g_autoptr(cJSON) jobs =
        db_select(db,
                  walk->only_workspace_jobs ? SELECT_STEP("workspace_jobs_with_files",
                                                          " AND asked ->> 'workspace' IS NOT NULL")
                                            : SELECT_STEP("jobs_with_files", ""),
                  DB_ARGS(db_integer(walk->user_id), db_integer(walk->passed_number),
                          db_integer(JOBS_PER_STEP)),
                  error);
    if (!jobs || !jobs->child)
        return jobs ? 0 : -1;
    walk->passed_number = json_integer(jobs->child->prev, "number", 0);
    if (db_run(db,
               "UPDATE jobs SET " SPACE_REMOVE_UPLOAD
               " WHERE NOT upload_removed AND" IS_NEEDED_AT_MOST,
               DB_ARGS(db_json(jobs), db_integer(walk->most_need)), error) < 0 ||
        db_run(db,
               "UPDATE jobs SET " SPACE_REMOVE_ARTIFACTS
               " WHERE artifact_bytes > 0 AND" IS_NEEDED_AT_MOST,
               DB_ARGS(db_json(jobs), db_integer(NEED_CERTIFICATE)), error) < 0)
        return -1;
    return 1;
}
