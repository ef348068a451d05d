#include "server/store/jobs.h"

#include <string.h>

#include "server/store/secret.h"

enum {
    ID_BYTES = 6,
    VIEW_KEY_BYTES = 16,
};

#define SELECT_RECORD                                                                              \
    "SELECT id, user_id, state, asked, upload_hash, view_key, log_hash, artifacts_hash,"           \
    " (SELECT id FROM leases WHERE job_id = jobs.id) AS lease_id FROM jobs"

#define TIME_COLUMN(event)                                                                         \
    "strftime('%Y-%m-%dT%H:%M:%fZ', jobs." event "_ms / 1e3, 'unixepoch') AS " event "_at"

// clang-format off
#define SELECT_SUMMARY                                                                             \
    "SELECT jobs.id, users.name AS user, state, verdict, message, message_zh, problem, score,"     \
    " exit_code, backend, soc, coalesce(-amount_us, 0) / 1e6 AS card_seconds, asked, "                        \
    TIME_COLUMN("created") ", " TIME_COLUMN("started") ", " TIME_COLUMN("finished")
// clang-format on

#define FROM_JOBS                                                                                  \
    " FROM jobs JOIN users ON users.id = jobs.user_id LEFT JOIN ledger ON ledger.job_id = jobs.id"

static const char *const REPORT_LISTS[] = {"notes", "stages", "cases", "findings", "artifacts"};

cJSON *jobs_add(struct db *db, const struct new_job *job, struct message *error)
{
    g_autofree char *view_key = secret_random(VIEW_KEY_BYTES);
    g_autofree char *id = NULL;
    /* Ids are short enough to type, so one may be taken. */
    for (int added = 0; added == 0;) {
        g_free(id);
        id = secret_random(ID_BYTES);
        added = db_run(db,
                       "INSERT INTO jobs (id, user_id, asked, upload_hash, idempotency_key,"
                       " view_key, problem, backend, created_ms) VALUES (?1, ?2, ?3, ?4, ?5, ?6,"
                       " json_extract(?3, '$.problem'), json_extract(?3, '$.backend'), now_ms())"
                       " ON CONFLICT (id) DO NOTHING",
                       DB_ARGS(db_text(id), db_integer(job->user_id), db_json(job->asked),
                               db_text(job->upload_hash), db_text(job->idempotency_key),
                               db_text(view_key)),
                       error);
        if (added < 0)
            return NULL;
    }
    cJSON *record;
    jobs_find(db, id, &record, error);
    return record;
}

int jobs_find(struct db *db, const char *id, cJSON **record, struct message *error)
{
    return db_get(db, record, SELECT_RECORD " WHERE id = ?", DB_ARGS(db_text(id)), error);
}

int jobs_find_by_key(struct db *db, int64_t user_id, const char *idempotency_key, cJSON **record,
                     struct message *error)
{
    return db_get(db, record, SELECT_RECORD " WHERE user_id = ? AND idempotency_key = ?",
                  DB_ARGS(db_integer(user_id), db_text(idempotency_key)), error);
}

bool jobs_is_finished(const cJSON *job)
{
    return strcmp(json_string(job, "state", ""), "finished") == 0;
}

static void unfold_asked(cJSON *job)
{
    g_autoptr(cJSON) asked = cJSON_DetachItemFromObjectCaseSensitive(job, "asked");
    json_set_text(job, "kind", json_string(asked, "kind", NULL));
    json_set_text(job, "command", json_string(asked, "command", NULL));
    cJSON_AddBoolToObject(job, "practice", json_is_true(asked, "practice"));
}

static void copy_report_lists(cJSON *to, const cJSON *from)
{
    for (size_t i = 0; i < G_N_ELEMENTS(REPORT_LISTS); i++) {
        const cJSON *list = json_member(from, REPORT_LISTS[i]);
        json_set(to, REPORT_LISTS[i],
                 cJSON_IsArray(list) ? cJSON_Duplicate(list, true) : cJSON_CreateArray());
    }
}

cJSON *jobs_document(struct db *db, const char *id, struct message *error)
{
    cJSON *job;
    if (db_get(db, &job,
               SELECT_SUMMARY ", report, progress.stages AS live_stages" FROM_JOBS
                              " LEFT JOIN progress ON progress.job_id = jobs.id WHERE jobs.id = ?",
               DB_ARGS(db_text(id)), error) < 0)
        return NULL;
    if (!job) {
        message_set_english(error, "there is no job %s", id);
        return NULL;
    }
    unfold_asked(job);
    g_autoptr(cJSON) report = cJSON_DetachItemFromObjectCaseSensitive(job, "report");
    g_autoptr(cJSON) live_stages = cJSON_DetachItemFromObjectCaseSensitive(job, "live_stages");
    copy_report_lists(job, report);
    if (cJSON_IsArray(live_stages))
        json_set(job, "stages", g_steal_pointer(&live_stages));
    return job;
}

cJSON *jobs_list(struct db *db, int64_t user_id, const char *before_id, int limit,
                 struct message *error)
{
    cJSON *jobs = db_select(
        db,
        SELECT_SUMMARY FROM_JOBS " WHERE jobs.user_id = ? AND number <"
                                 " coalesce((SELECT number FROM jobs WHERE id = ?), 1 << 62)"
                                 " ORDER BY number DESC LIMIT ?",
        DB_ARGS(db_integer(user_id), db_text(before_id), db_integer(limit)), error);
    cJSON *job;
    cJSON_ArrayForEach (job, jobs)
        unfold_asked(job);
    return jobs;
}

int64_t jobs_count_unfinished(struct db *db, int64_t user_id, struct message *error)
{
    return db_count(db,
                    "SELECT count(*) FROM jobs INDEXED BY unfinished_jobs"
                    " WHERE user_id = ? AND state != 'finished'",
                    DB_ARGS(db_integer(user_id)), error);
}

cJSON *jobs_count_by_state(struct db *db, struct message *error)
{
    return db_select(db,
                     "SELECT 'queued' AS name, count(*) AS count FROM jobs WHERE state = 'queued'"
                     " UNION ALL SELECT 'running', count(*) FROM leases",
                     NULL, error);
}

cJSON *jobs_count_by_verdict(struct db *db, struct message *error)
{
    return db_select(db, "SELECT verdict AS name, count FROM verdict_counts", NULL, error);
}

int jobs_start(struct db *db, const char *id, const char *backend, struct message *error)
{
    return db_run(
        db, "UPDATE jobs SET state = 'running', started_ms = now_ms(), backend = ? WHERE id = ?",
        DB_ARGS(db_text(backend), db_text(id)), error);
}

int jobs_assign(struct db *db, const char *id, const cJSON *assignment, struct message *error)
{
    return db_run(db, "UPDATE jobs SET problem = ?, soc = ?, seed = ? WHERE id = ?",
                  DB_ARGS(db_text(json_string(json_member(assignment, "problem"), "id", NULL)),
                          db_text(json_string(assignment, "soc", NULL)),
                          db_text(json_string(assignment, "seed", NULL)), db_text(id)),
                  error);
}

int jobs_set_artifacts(struct db *db, const char *id, const char *hash, struct message *error)
{
    return db_run(db, "UPDATE jobs SET artifacts_hash = ? WHERE id = ?",
                  DB_ARGS(db_text(hash), db_text(id)), error);
}

int jobs_request_cancel(struct db *db, const char *id, struct message *error)
{
    return db_run(db, "UPDATE jobs SET cancel_requested = TRUE WHERE id = ?", DB_ARGS(db_text(id)),
                  error);
}

int jobs_requeue(struct db *db, const char *id, bool keep_target, bool lease_was_lost,
                 struct message *error)
{
    return db_run(db,
                  "UPDATE jobs SET state = 'queued', started_ms = NULL, soc = iif(?2, soc, NULL),"
                  " artifacts_hash = NULL,"
                  " backend = iif(?2, backend, json_extract(asked, '$.backend')),"
                  " lost_leases = lost_leases + ?3 WHERE id = ?1",
                  DB_ARGS(db_text(id), db_integer(keep_target), db_integer(lease_was_lost)), error);
}

int jobs_finish(struct db *db, const char *id, const cJSON *result, const char *log_hash,
                struct message *error)
{
    const char *english = json_string(result, "message", "");
    g_autoptr(cJSON) report = cJSON_CreateObject();
    copy_report_lists(report, result);
    return db_run(db,
                  "UPDATE jobs SET state = 'finished', finished_ms = now_ms(), verdict = ?,"
                  " message = ?, message_zh = ?, report = ?, log_hash = ?,"
                  " score = iif(json_extract(asked, '$.kind') = 'submit', ?, NULL),"
                  " exit_code = nullif(?, -1) WHERE id = ?",
                  DB_ARGS(db_text(json_string(result, "verdict", NULL)), db_text(english),
                          db_text(json_string(result, "message_zh", english)), db_json(report),
                          db_text(log_hash), db_real(json_number(result, "score", 0)),
                          db_integer(json_integer(result, "exit_code", -1)), db_text(id)),
                  error);
}
