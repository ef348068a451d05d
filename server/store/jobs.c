#include "server/store/jobs.h"

#include "server/store/secret.h"

enum {
    ID_BYTES = 6,
    VIEW_KEY_BYTES = 16,
};

#define SELECT_STORED                                                                              \
    "SELECT id, user_id, state, asked, upload_hash, view_key, log_hash, artifacts_hash,"           \
    " upload_removed, artifacts_removed,"                                                          \
    " (SELECT id FROM leases WHERE job_id = jobs.id) AS lease_id FROM jobs"

#define SELECT_QUEUED                                                                              \
    "SELECT id, number, user_id, priority, backend, coalesce(soc, asked ->> 'soc') AS soc,"        \
    " toolkit, asked FROM jobs WHERE state = 'queued'"

#define ASKED(name) ", asked ->> '" name "' AS " name
#define REPORTED(name) ", report -> '" name "' AS " name

// clang-format off
#define SELECT_SUMMARY                                                                             \
    "SELECT jobs.id, users.name AS user, users.display_name AS user_display_name, state, verdict," \
    " message, message_zh, problem, problem_version, score, exit_code, backend, soc, toolkit,"     \
    " stopped_by, coalesce(-amount_us, 0) / 1e6 AS card_seconds, jobs.created_ms, started_ms,"     \
    " finished_ms" ASKED("kind") ASKED("command") ASKED("label") ASKED("replay_of")                \
    ASKED("workspace") ASKED("practice")
#define SELECT_DOCUMENT                                                                            \
    SELECT_SUMMARY ", coalesce(progress.stages, report -> 'stages') AS stages"                     \
    REPORTED("notes") REPORTED("cases") REPORTED("findings") REPORTED("artifacts")
// clang-format on

#define FROM_JOBS                                                                                  \
    " FROM jobs JOIN users ON users.id = jobs.user_id LEFT JOIN ledger ON ledger.job_id = jobs.id"

struct stored_job *jobs_add(struct db *db, const struct new_job *job, struct message *error)
{
    g_autofree char *view_key = secret_random(VIEW_KEY_BYTES);
    g_autofree char *id = NULL;
    /* Ids are short enough to type, so one may be taken. */
    for (int added = 0; added == 0;) {
        g_free(id);
        id = secret_random(ID_BYTES);
        added = db_run(
            db,
            "INSERT INTO jobs (id, user_id, asked, upload_hash, idempotency_key,"
            " view_key, problem, toolkit, wanted_backend, backend, priority, created_ms,"
            " upload_bytes)"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?3 ->> 'problem', ?3 ->> 'toolkit', ?7, ?7,"
            " ?8, coalesce(nullif(?9, 0), now_ms()), ?10)"
            " ON CONFLICT (id) DO NOTHING",
            DB_ARGS(db_text(id), db_integer(job->user_id), db_record(job_request, job->asked),
                    db_text(job->upload_hash), db_text(job->idempotency_key), db_text(view_key),
                    db_text(backend_kind_name(job->backend)), db_integer(job->priority),
                    db_integer(job->arrived_ms), db_integer(job->upload_bytes)),
            error);
        if (added < 0)
            return NULL;
    }
    struct stored_job *stored;
    jobs_find(db, id, &stored, error);
    return stored;
}

int jobs_find(struct db *db, const char *id, struct stored_job **job, struct message *error)
{
    return db_find(db, stored_job, job, SELECT_STORED " WHERE id = ?", DB_ARGS(db_text(id)), error);
}

int jobs_find_by_key(struct db *db, int64_t user_id, const char *idempotency_key,
                     struct stored_job **job, struct message *error)
{
    return db_find(db, stored_job, job, SELECT_STORED " WHERE user_id = ? AND idempotency_key = ?",
                   DB_ARGS(db_integer(user_id), db_text(idempotency_key)), error);
}

static void *read_job(struct db *db, const struct record_type *type, const char *sql,
                      const char *id, struct message *error)
{
    void *job;
    if (db_find_record(db, type, &job, sql, DB_ARGS(db_text(id)), error) == 0 && !job)
        message_set_english(error, "there is no job %s", id);
    return job;
}

struct job_request *jobs_ask_for_replay(struct db *db, const char *id, struct message *error)
{
    cleanup_record(stored_job) job = read_job(
        db, stored_job_type(),
        "SELECT json_set(asked, '$.replay_of', id, '$.problem', problem,"
        " '$.problem_version', problem_version, '$.seed', iif(problem IS NULL, NULL, seed),"
        " '$.backend', backend, '$.toolkit', toolkit, '$.soc', coalesce(soc, asked ->> 'soc'))"
        " AS asked FROM jobs WHERE id = ?",
        id, error);
    return job ? g_steal_pointer(&job->asked) : NULL;
}

struct job_summary *jobs_summary(struct db *db, const char *id, struct message *error)
{
    return read_job(db, job_summary_type(), SELECT_SUMMARY FROM_JOBS " WHERE jobs.id = ?", id,
                    error);
}

struct job_document *jobs_document(struct db *db, const char *id, struct message *error)
{
    return read_job(db, job_document_type(),
                    SELECT_DOCUMENT FROM_JOBS
                    " LEFT JOIN progress ON progress.job_id = jobs.id WHERE jobs.id = ?",
                    id, error);
}

#define WHERE_FILTER                                                                               \
    " WHERE jobs.user_id = ?1 AND (?2 IS NULL OR coalesce(problem, asked ->> 'problem') = ?2)"     \
    " AND state = coalesce(?3, state)"
#define FILTER_VALUES(filter)                                                                      \
    db_integer((filter).user_id), db_text((filter).problem), db_text(job_state_name((filter).state))

int jobs_list(struct db *db, struct job_filter filter, const char *before_id, int limit,
              struct job_summary_list *jobs, struct message *error)
{
    return db_list(db, job_summary, jobs,
                   SELECT_SUMMARY FROM_JOBS WHERE_FILTER
                   " AND number < coalesce((SELECT number FROM jobs WHERE id = ?4), 1 << 62)"
                   " ORDER BY number DESC LIMIT ?5",
                   DB_ARGS(FILTER_VALUES(filter), db_text(before_id), db_integer(limit)), error);
}

int jobs_list_unfinished(struct db *db, struct job_filter filter, struct stored_job_list *jobs,
                         struct message *error)
{
    return db_list(db, stored_job, jobs,
                   SELECT_STORED " INDEXED BY unfinished_jobs" WHERE_FILTER
                                 " AND state != 'finished'",
                   DB_ARGS(FILTER_VALUES(filter)), error);
}

int64_t jobs_count_unfinished(struct db *db, int64_t user_id, struct message *error)
{
    return db_count(db,
                    "SELECT count(*) FROM jobs INDEXED BY unfinished_jobs"
                    " WHERE user_id = ? AND state != 'finished'",
                    DB_ARGS(db_integer(user_id)), error);
}

int jobs_list_queued(struct db *db, int64_t after_number, int limit, struct queued_job_list *jobs,
                     struct message *error)
{
    return db_list(db, queued_job, jobs, SELECT_QUEUED " AND number > ? ORDER BY number LIMIT ?",
                   DB_ARGS(db_integer(after_number), db_integer(limit)), error);
}

int jobs_find_queued(struct db *db, const char *id, struct queued_job **job, struct message *error)
{
    return db_find(db, queued_job, job, SELECT_QUEUED " AND id = ?", DB_ARGS(db_text(id)), error);
}

int jobs_find_load(struct db *db, int64_t user_id, struct user_load **load, struct message *error)
{
    return db_find(db, user_load, load,
                   "SELECT running, amount_us AS use_us, at_ms AS use_ms,"
                   " iif(unlimited OR claim_us = 0, NULL, balance_us - claim_us) AS spare_us"
                   " FROM (SELECT count(*) AS running, total(claim_us) AS claim_us FROM leases"
                   " WHERE user_id = ?1), users LEFT JOIN recent_use ON user_id = id WHERE id = ?1",
                   DB_ARGS(db_integer(user_id)), error);
}

int jobs_start(struct db *db, const char *id, const struct offer *offer, struct message *error)
{
    return db_run(db,
                  "UPDATE jobs SET state = 'running', started_ms = now_ms(), backend = ?,"
                  " toolkit = coalesce(toolkit, ?) WHERE id = ?",
                  DB_ARGS(db_text(backend_kind_name(offer->backend)),
                          db_text(offer->toolkits.items[0]), db_text(id)),
                  error);
}

int jobs_assign(struct db *db, const char *id, const struct assignment *assignment,
                struct message *error)
{
    const struct problem *problem = assignment->problem;
    return db_run(
        db,
        "UPDATE jobs SET problem = ?, problem_version = nullif(?, 0), soc = ?, seed = ? WHERE id = ?",
        DB_ARGS(db_text(problem ? problem->id : NULL), db_integer(problem ? problem->version : 0),
                db_text(assignment->soc), db_text(assignment->seed), db_text(id)),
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
    cleanup_list(text) ids = {0};
    if (db_list_texts(db, &ids, "DELETE FROM leases RETURNING job_id", NULL, error) < 0)
        return -1;
    FOR_EACH (id, ids)
        if (jobs_requeue(db, id, JOB_RETURN_RELEASED, error) < 0)
            return -1;
    return 0;
}

int jobs_finish(struct db *db, const char *id, const struct job_result *result,
                const char *log_hash, struct message *error)
{
    return db_run(
        db,
        "UPDATE jobs SET state = 'finished', finished_ms = now_ms(), verdict = ?1,"
        " message = ?2, message_zh = coalesce(nullif(?3, ''), ?2), report = ?4, log_hash = ?5,"
        " score = iif(asked ->> 'kind' = 'submit', ?6, NULL),"
        " exit_code = iif(?7, ?8, NULL), stopped_by = ?9 WHERE id = ?10",
        DB_ARGS(db_text(verdict_name(result->verdict)), db_text(result->message.en),
                db_text(result->message.zh), db_record(job_report, &result->report),
                db_text(log_hash), db_real(result->score), db_integer(result->exit_code.is_set),
                db_integer(result->exit_code.value), db_text(stop_cause_name(result->stopped_by)),
                db_text(id)),
        error);
}

int jobs_add_note(struct db *db, const char *id, const struct message *text, struct message *error)
{
    const struct note note = {{text->en, text->zh}};
    return db_run(
        db, "UPDATE jobs SET report = json_insert(report, '$.notes[#]', json(?)) WHERE id = ?",
        DB_ARGS(db_record(note, &note), db_text(id)), error);
}
