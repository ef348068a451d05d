#include "server/store/jobs.h"

#include <string.h>

#include "server/store/secret.h"

enum {
    ID_BYTES = 6,
    VIEW_KEY_BYTES = 16,
};

#define SELECT_RECORD                                                                              \
    "SELECT id, user_id, state, asked, upload_hash, view_key, log_hash, artifacts_hash,"           \
    " upload_removed, artifacts_removed,"                                                          \
    " (SELECT id FROM leases WHERE job_id = jobs.id) AS lease_id FROM jobs"

#define SELECT_QUEUED                                                                              \
    "SELECT id, number, user_id, priority, backend, coalesce(soc, asked ->> 'soc') AS soc,"        \
    " toolkit, asked FROM jobs WHERE state = 'queued'"

#define TIME_COLUMN(event) DB_TIME_TEXT("jobs." event "_ms") " AS " event "_at"

// clang-format off
#define SELECT_SUMMARY                                                                             \
    "SELECT jobs.id, users.name AS user, users.display_name AS user_display_name,"                 \
    " state, verdict, message, message_zh, problem, score,"     \
    " problem_version, exit_code, backend, soc, toolkit, stopped_by, asked,"                                        \
    " coalesce(-amount_us, 0) / 1e6 AS card_seconds, "                                             \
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
        added =
            db_run(db,
                   "INSERT INTO jobs (id, user_id, asked, upload_hash, idempotency_key,"
                   " view_key, problem, toolkit, wanted_backend, backend, priority, created_ms,"
                   " upload_bytes)"
                   " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?3 ->> 'problem', ?3 ->> 'toolkit', ?7, ?7,"
                   " ?8, coalesce(nullif(?9, 0), now_ms()), ?10)"
                   " ON CONFLICT (id) DO NOTHING",
                   DB_ARGS(db_text(id), db_integer(job->user_id), db_json(job->asked),
                           db_text(job->upload_hash), db_text(job->idempotency_key),
                           db_text(view_key), db_text(job->backend), db_integer(job->priority),
                           db_integer(job->arrived_ms), db_integer(job->upload_bytes)),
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
    json_set_text(job, "label", json_string(asked, "label", NULL));
    json_set_text(job, "replay_of", json_string(asked, "replay_of", NULL));
    json_set_text(job, "workspace", json_string(asked, "workspace", NULL));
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

static cJSON *read_job(struct db *db, const char *sql, const char *id, struct message *error)
{
    cJSON *job;
    if (db_get(db, &job, sql, DB_ARGS(db_text(id)), error) == 0 && !job)
        message_set_english(error, "there is no job %s", id);
    if (job)
        unfold_asked(job);
    return job;
}

cJSON *jobs_summary(struct db *db, const char *id, struct message *error)
{
    return read_job(db, SELECT_SUMMARY FROM_JOBS " WHERE jobs.id = ?", id, error);
}

#define REPORT_LIST(name) ", coalesce(report -> '$." name "', '[]') AS " name

cJSON *jobs_document(struct db *db, const char *id, struct message *error)
{
    cJSON *job = read_job(
        db,
        SELECT_SUMMARY
        ", coalesce(progress.stages, report -> '$.stages', '[]') AS stages" REPORT_LIST("notes")
            REPORT_LIST("cases") REPORT_LIST("findings") REPORT_LIST("artifacts") FROM_JOBS
        " LEFT JOIN progress ON progress.job_id = jobs.id WHERE jobs.id = ?",
        id, error);
    for (size_t i = 0; job && i < G_N_ELEMENTS(REPORT_LISTS); i++)
        json_mark_as_printed(json_member(job, REPORT_LISTS[i]));
    return job;
}

int jobs_read_reach(struct db *db, const char *id, cJSON **reach, struct message *error)
{
    return db_get(
        db, reach,
        "SELECT EXISTS (SELECT 1 FROM json_each(report, '$.stages')"
        " WHERE type = 'object' AND value ->> 'name' = 'tile') AS tiled,"
        " EXISTS (SELECT 1 FROM json_each(report, '$.cases')"
        " WHERE type = 'object' AND value ->> 'blocks' > 0) AS launched FROM jobs WHERE jobs.id = ?",
        DB_ARGS(db_text(id)), error);
}

#define WHERE_FILTER                                                                               \
    " WHERE jobs.user_id = ?1 AND (?2 IS NULL OR coalesce(problem, asked ->> 'problem') = ?2)"     \
    " AND state = coalesce(?3, state)"
#define FILTER_VALUES(filter)                                                                      \
    db_integer((filter).user_id), db_text((filter).problem), db_text((filter).state)

cJSON *jobs_list(struct db *db, struct job_filter filter, const char *before_id, int limit,
                 struct message *error)
{
    cJSON *jobs =
        db_select(db,
                  SELECT_SUMMARY FROM_JOBS WHERE_FILTER
                  " AND number < coalesce((SELECT number FROM jobs WHERE id = ?4), 1 << 62)"
                  " ORDER BY number DESC LIMIT ?5",
                  DB_ARGS(FILTER_VALUES(filter), db_text(before_id), db_integer(limit)), error);
    cJSON *job;
    cJSON_ArrayForEach (job, jobs)
        unfold_asked(job);
    return jobs;
}

cJSON *jobs_list_unfinished(struct db *db, struct job_filter filter, struct message *error)
{
    return db_select(
        db, SELECT_RECORD " INDEXED BY unfinished_jobs" WHERE_FILTER " AND state != 'finished'",
        DB_ARGS(FILTER_VALUES(filter)), error);
}

cJSON *jobs_list_candidates(struct db *db, const cJSON *jobs, struct message *error)
{
    return db_select(db,
                     "SELECT DISTINCT exam_id AS exam, attempts.user_id FROM json_each(?)"
                     " CROSS JOIN jobs ON jobs.id = value ->> 'id'"
                     " CROSS JOIN attempts ON job_number = number",
                     DB_ARGS(db_json(jobs)), error);
}

cJSON *jobs_list_best(struct db *db, int64_t user_id, struct message *error)
{
    return db_select(db,
                     "SELECT problem, job, verdict, score FROM (SELECT problem, id AS job, verdict,"
                     " score, row_number() OVER (PARTITION BY problem"
                     " ORDER BY score DESC, number DESC) AS place FROM jobs WHERE user_id = ?"
                     " AND problem IS NOT NULL AND score IS NOT NULL"
                     " AND verdict NOT IN ('cancelled', 'system_error')"
                     " AND asked ->> 'practice' IS NOT TRUE) WHERE place = 1",
                     DB_ARGS(db_integer(user_id)), error);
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

cJSON *jobs_list_queued(struct db *db, int64_t after_number, int limit, struct message *error)
{
    return db_select(db, SELECT_QUEUED " AND number > ? ORDER BY number LIMIT ?",
                     DB_ARGS(db_integer(after_number), db_integer(limit)), error);
}

int jobs_find_queued(struct db *db, const char *id, cJSON **job, struct message *error)
{
    return db_get(db, job, SELECT_QUEUED " AND id = ?", DB_ARGS(db_text(id)), error);
}

int jobs_standing(struct db *db, int64_t user_id, cJSON **standing, struct message *error)
{
    return db_get(db, standing,
                  "SELECT running, amount_us AS use_us, at_ms AS use_ms,"
                  " iif(unlimited OR claim_us = 0, NULL, balance_us - claim_us) AS spare_us"
                  " FROM (SELECT count(*) AS running, total(claim_us) AS claim_us FROM leases"
                  " WHERE user_id = ?1), users LEFT JOIN recent_use ON user_id = id WHERE id = ?1",
                  DB_ARGS(db_integer(user_id)), error);
}

int jobs_start(struct db *db, const char *id, const cJSON *offer, struct message *error)
{
    return db_run(
        db,
        "UPDATE jobs SET state = 'running', started_ms = now_ms(), backend = ?2 ->> 'backend',"
        " toolkit = coalesce(toolkit, ?2 ->> '$.toolkits[0]') WHERE id = ?1",
        DB_ARGS(db_text(id), db_json(offer)), error);
}

int jobs_assign(struct db *db, const char *id, const cJSON *assignment, struct message *error)
{
    const cJSON *problem = json_member(assignment, "problem");
    return db_run(
        db,
        "UPDATE jobs SET problem = ?, problem_version = nullif(?, 0), soc = ?, seed = ? WHERE id = ?",
        DB_ARGS(db_text(json_string(problem, "id", NULL)),
                db_integer(json_integer(problem, "version", 0)),
                db_text(json_string(assignment, "soc", NULL)),
                db_text(json_string(assignment, "seed", NULL)), db_text(id)),
        error);
}

int jobs_set_artifacts(struct db *db, const char *id, const char *hash, int64_t bytes,
                       struct message *error)
{
    return db_run(db, "UPDATE jobs SET artifacts_hash = ?, artifact_bytes = ? WHERE id = ?",
                  DB_ARGS(db_text(hash), db_integer(bytes), db_text(id)), error);
}

int jobs_request_cancel(struct db *db, const char *id, struct message *error)
{
    return db_run(db, "UPDATE jobs SET cancel_requested = TRUE WHERE id = ?", DB_ARGS(db_text(id)),
                  error);
}

int jobs_requeue(struct db *db, const char *id, enum job_return why, struct message *error)
{
    return db_run(db,
                  "UPDATE jobs SET state = 'queued', started_ms = NULL, soc = iif(?2, soc, NULL),"
                  " artifacts_hash = NULL, artifact_bytes = 0,"
                  " backend = iif(?2, backend, wanted_backend), toolkit = asked ->> 'toolkit',"
                  " lost_leases = lost_leases + ?3, sick_chips = sick_chips + ?4 WHERE id = ?1",
                  DB_ARGS(db_text(id), db_integer(why == JOB_RETURN_ROUTED),
                          db_integer(why == JOB_RETURN_LOST),
                          db_integer(why == JOB_RETURN_SICK_CHIP)),
                  error);
}

int jobs_requeue_running(struct db *db, struct message *error)
{
    g_autoptr(cJSON) leases = db_select(db, "DELETE FROM leases RETURNING job_id", NULL, error);
    const cJSON *lease;
    cJSON_ArrayForEach (lease, leases)
        if (jobs_requeue(db, json_string(lease, "job_id", ""), JOB_RETURN_RELEASED, error) < 0)
            return -1;
    return leases ? 0 : -1;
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
                  " exit_code = nullif(?, -1), stopped_by = ? WHERE id = ?",
                  DB_ARGS(db_text(json_string(result, "verdict", NULL)), db_text(english),
                          db_text(json_string(result, "message_zh", english)), db_json(report),
                          db_text(log_hash), db_real(json_number(result, "score", 0)),
                          db_integer(json_integer(result, "exit_code", -1)),
                          db_text(json_string(result, "stopped_by", NULL)), db_text(id)),
                  error);
}

int jobs_add_note(struct db *db, const char *id, const struct message *note, struct message *error)
{
    g_autoptr(cJSON) item = cJSON_CreateObject();
    message_add_to_json(item, "message", note);
    return db_run(
        db, "UPDATE jobs SET report = json_insert(report, '$.notes[#]', json(?)) WHERE id = ?",
        DB_ARGS(db_json(item), db_text(id)), error);
}
