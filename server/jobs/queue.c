#include "server/jobs/queue.h"

#include <math.h>
#include <string.h>

#include "server/exams/judge.h"
#include "server/monitoring/metrics.h"
#include "server/schedule/billing.h"
#include "server/schedule/dispatch.h"
#include "server/store/blobs.h"
#include "server/store/fingerprints.h"
#include "server/store/ledger.h"
#include "server/store/logs.h"
#include "server/store/webhooks.h"
#include "server/store/workspaces.h"
#include "server/workspaces/merge.h"

enum {
    /* A job may itself be what kills its workers, or sickens its chips. */
    MAX_LOST_LEASES = 2,
    MAX_SICK_CHIPS = 3,
};

static const struct message CANCELLED = {"The job was cancelled.", "作业已取消。"};
static const struct message LOST = {
    "Two workers were lost while they ran this job. It cost no card time. Please submit it again.",
    "运行此作业的 worker 先后两次失联。未扣除卡时，请重新提交。",
};
static const struct message SICKENED = {
    "Three chips failed while they ran this job. It cost no card time. Please tell the administrator.",
    "运行此作业的芯片先后三次发生故障。未扣除卡时，请联系管理员。",
};
static const struct message LOG_LOST = {
    "The server had no room for the job's log.",
    "服务器没有空间保存此作业的日志。",
};
static const char RESTART_NOTICE[] = "\nnpud: the job starts again. 作业重新开始。\n";

static const char *job_of(const cJSON *lease)
{
    return json_string(lease, "job_id", "");
}

static const char *worker_of(const cJSON *lease)
{
    return json_string(json_member(lease, "offer"), "worker", NULL);
}

static void announce_move(struct server *server, const char *id, int64_t user_id)
{
    dispatch_note_job(server, id, user_id);
    topics_wake(server->topics, id);
}

static void announce_end_of_lease(struct server *server, const cJSON *lease)
{
    announce_move(server, job_of(lease), json_integer(lease, "user_id", 0));
    topics_wake(server->topics, json_string(lease, "id", ""));
}

static cJSON *bare_result(enum verdict verdict, const struct message *reason)
{
    cJSON *result = cJSON_CreateObject();
    json_set_text(result, "verdict", verdict_name(verdict));
    message_add_to_json(result, "message", reason);
    return result;
}

static int charge(struct server *server, const cJSON *lease, const cJSON *result,
                  struct message *error)
{
    int64_t amount_us = billing_charge_us(server->config, lease, result);
    if (amount_us == 0)
        return 0;
    if (ledger_charge(server->db, job_of(lease), amount_us, error) < 0)
        return -1;
    return ledger_note_use(server->db, json_integer(lease, "user_id", 0), amount_us,
                           server->config->half_life_hours, error);
}

/* Stores all of a job's end but what the exams make of it. A queued job has NULL for its lease. */
static int store_end(struct server *server, const char *id, const cJSON *lease, const cJSON *result,
                     const struct sealed_log *log, struct message *error)
{
    struct db *db = server->db;
    g_auto(SealedLog) own_log = {0};
    if (!log) {
        logs_seal(server->config->data, id, &own_log);
        log = &own_log;
    }
    if (jobs_finish(db, id, result, log->hash, error) < 0 ||
        (log->is_lost && jobs_add_note(db, id, &LOG_LOST, error) < 0) ||
        merge_job_changes(server, lease, result, error) < 0 ||
        workspaces_note_ended_job(db, id, error) < 0 ||
        fingerprints_add(db, id, result, error) < 0 || leases_remove(db, id, error) < 0 ||
        (lease && charge(server, lease, result, error) < 0))
        return -1;
    return webhooks_emit_finished_job(db, id, error);
}

static void note_end(struct server *server, const char *id, const cJSON *lease, const cJSON *result)
{
    logs_remove(server->config->data, id);
    log_event("job_finished", "job", id, "worker", worker_of(lease), "verdict",
              json_string(result, "verdict", NULL));
}

cJSON *queue_submit(struct server *server, const struct new_job *job, struct message *error)
{
    struct new_job measured = *job;
    measured.upload_bytes = blobs_size(server->config->data, job->upload_hash);
    g_autoptr(db_transaction) transaction = db_begin(server->db, error);
    g_autoptr(cJSON) record = transaction ? jobs_add(server->db, &measured, error) : NULL;
    const char *id = json_string(record, "id", "");
    if (!record || attempts_enter(server->db, id, error) < 0 ||
        workspaces_note_new_job(server->db, record, error) < 0 || db_commit(transaction, error) < 0)
        return NULL;
    log_event("job_queued", "job", id);
    announce_move(server, id, job->user_id);
    return g_steal_pointer(&record);
}

/* Each learner is judged once at each exam, however many of the jobs are theirs. */
static int judge_jobs(struct server *server, const cJSON *jobs, struct message *error)
{
    g_autoptr(cJSON) candidates = jobs_list_candidates(server->db, jobs, error);
    return candidates ? judge_candidates(server, candidates, error) : -1;
}

int queue_discard(struct server *server, const cJSON *jobs, struct message *error)
{
    g_autoptr(cJSON) result = bare_result(VERDICT_CANCELLED, &CANCELLED);
    g_autoptr(db_transaction) transaction = db_begin(server->db, error);
    if (!transaction)
        return -1;
    const cJSON *job;
    cJSON_ArrayForEach (job, jobs) {
        const char *id = json_string(job, "id", "");
        int status = json_string(job, "lease_id", NULL)
                         ? jobs_request_cancel(server->db, id, error)
                         : store_end(server, id, NULL, result, NULL, error);
        if (status < 0)
            return -1;
    }
    if (judge_jobs(server, jobs, error) < 0 || db_commit(transaction, error) < 0)
        return -1;
    cJSON_ArrayForEach (job, jobs) {
        const char *id = json_string(job, "id", "");
        const char *lease_id = json_string(job, "lease_id", NULL);
        if (lease_id) {
            topics_wake(server->topics, lease_id);
        } else {
            note_end(server, id, NULL, result);
            announce_move(server, id, json_integer(job, "user_id", 0));
        }
    }
    return 0;
}

int queue_cancel(struct server *server, const cJSON *record, struct message *error)
{
    if (jobs_is_finished(record))
        return 0;
    g_autoptr(cJSON) jobs = cJSON_CreateArray();
    cJSON_AddItemToArray(jobs, cJSON_Duplicate(record, true));
    return queue_discard(server, jobs, error);
}

int queue_cancel_user(struct server *server, int64_t user_id, struct message *error)
{
    g_autoptr(cJSON) jobs =
        jobs_list_unfinished(server->db, (struct job_filter){.user_id = user_id}, error);
    return jobs ? queue_discard(server, jobs, error) : -1;
}

static int start_job(struct server *server, struct new_lease lease, const struct turn *turn,
                     struct message *error)
{
    const char *data = server->config->data;
    int64_t earlier_log_size = logs_size(data, turn->id);
    if (earlier_log_size > 0 &&
        logs_write(data, turn->id, earlier_log_size, RESTART_NOTICE, error) < 0)
        log_warning(turn->id, "%s", error->en);
    lease.job_id = turn->id;
    lease.log_start = logs_size(data, turn->id);
    lease.claim_us =
        llround(turn->device_us * billing_rate(server->config, target_of(lease.offer).backend));
    struct db *db = server->db;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || jobs_start(db, turn->id, lease.offer, error) < 0 ||
        leases_add(db, &lease, server->config->lease_s, error) < 0)
        return -1;
    return db_commit(transaction, error);
}

int queue_lease(struct server *server, struct new_lease wanted, cJSON **lease,
                struct message *error)
{
    const struct turn *turn;
    *lease = NULL;
    if (dispatch_pick(server, &wanted, &turn, error) < 0)
        return -1;
    if (!turn)
        return 0;
    if (start_job(server, wanted, turn, error) < 0)
        return -1;
    g_autofree char *id = g_strdup(turn->id);
    log_event("job_started", "job", id, "worker", json_string(wanted.offer, "worker", NULL));
    announce_move(server, id, turn->user_id);
    return leases_find(server->db, wanted.id, lease, error);
}

static int end_lease(struct server *server, const cJSON *lease, const cJSON *result,
                     const struct sealed_log *log, struct message *error)
{
    const char *id = job_of(lease);
    g_autoptr(db_transaction) transaction = db_begin(server->db, error);
    if (!transaction || store_end(server, id, lease, result, log, error) < 0 ||
        judge_finished_job(server, id, error) < 0 || db_commit(transaction, error) < 0)
        return -1;
    note_end(server, id, lease, result);
    metrics_note_job(server->metrics, lease, result);
    announce_end_of_lease(server, lease);
    return 0;
}

int queue_finish(struct server *server, const cJSON *lease, const cJSON *result,
                 const struct sealed_log *log, struct message *error)
{
    const char *sick_chip = json_string(result, "sick_chip", NULL);
    if (sick_chip) {
        log_warning(job_of(lease), "met a sick chip on %s: %s", worker_of(lease), sick_chip);
        return queue_take_back(server, lease, JOB_RETURN_SICK_CHIP, error);
    }
    g_autoptr(cJSON) reworded = cJSON_Duplicate(result, true);
    billing_explain_cut(lease, reworded);
    return end_lease(server, lease, reworded, log, error);
}

static cJSON *stages_so_far(const cJSON *lease)
{
    const cJSON *live = json_member(lease, "stages");
    cJSON *stages = cJSON_IsArray(live) ? cJSON_Duplicate(live, true) : cJSON_CreateArray();
    cJSON *stage;
    cJSON_ArrayForEach (stage, stages)
        if (strcmp(json_string(stage, "state", ""), "running") == 0)
            json_set_text(stage, "state", "failed");
    return stages;
}

int queue_reject(struct server *server, const cJSON *lease, enum verdict verdict,
                 const struct message *reason, struct message *error)
{
    g_autoptr(cJSON) result = bare_result(verdict, reason);
    json_set(result, "stages", stages_so_far(lease));
    return end_lease(server, lease, result, NULL, error);
}

int queue_take_device(struct server *server, cJSON *lease, struct message *error)
{
    /* Its owner was told that the cancel is free, so no case may run. */
    if (json_is_true(lease, "cancel_requested") &&
        !cJSON_IsNumber(json_member(lease, "reserved_us")))
        return queue_reject(server, lease, VERDICT_CANCELLED, &CANCELLED, error);
    queue_expire_grants(server);
    int reservation = billing_reserve(server->db, lease, error);
    if (reservation == RESERVATION_MUST_WAIT)
        return queue_take_back(server, lease, JOB_RETURN_RELEASED, error);
    if (reservation != RESERVATION_SPENT)
        return reservation < 0 ? -1 : 1;
    g_autoptr(cJSON) result = bare_result(VERDICT_TIME_LIMIT, &BILLING_SPENT);
    json_set(result, "stages", stages_so_far(lease));
    json_set_text(result, "stopped_by", "quota");
    return end_lease(server, lease, result, NULL, error);
}

int queue_take_back(struct server *server, const cJSON *lease, enum job_return why,
                    struct message *error)
{
    if (json_is_true(lease, "cancel_requested"))
        return queue_reject(server, lease, VERDICT_CANCELLED, &CANCELLED, error);
    /* A worker that was cut off as it waited never got the job, which so cannot be to blame. */
    if (why == JOB_RETURN_LOST && !json_is_true(lease, "was_renewed"))
        why = JOB_RETURN_RELEASED;
    if (why == JOB_RETURN_LOST && json_integer(lease, "lost_leases", 0) + 1 >= MAX_LOST_LEASES)
        return queue_reject(server, lease, VERDICT_SYSTEM_ERROR, &LOST, error);
    if (why == JOB_RETURN_SICK_CHIP && json_integer(lease, "sick_chips", 0) + 1 >= MAX_SICK_CHIPS)
        return queue_reject(server, lease, VERDICT_SYSTEM_ERROR, &SICKENED, error);

    struct db *db = server->db;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || jobs_requeue(db, job_of(lease), why, error) < 0 ||
        leases_remove(db, job_of(lease), error) < 0 || db_commit(transaction, error) < 0)
        return -1;
    log_event("job_requeued", "job", job_of(lease), "worker", worker_of(lease));
    announce_end_of_lease(server, lease);
    return 0;
}

int queue_hold(struct server *server, const cJSON *lease, struct message *error)
{
    if (queue_take_back(server, lease, JOB_RETURN_ROUTED, error) < 0)
        return -1;
    dispatch_hold_job(server, job_of(lease));
    return 0;
}

void queue_expire_grants(struct server *server)
{
    struct message error;
    cleanup_list(integer) losers = {0};
    if (ledger_expire(server->db, &losers, &error) < 0)
        SERVER_LOG("%s", error.en);
    FOR_EACH (user_id, losers)
        dispatch_note_user(server, user_id);
}

/* `error` says why, if there is no list. */
static void take_back_all(struct server *server, const cJSON *leases, enum job_return why,
                          struct message *error)
{
    if (!leases)
        SERVER_LOG("%s", error->en);
    const cJSON *lease;
    cJSON_ArrayForEach (lease, leases) {
        if (why == JOB_RETURN_LOST)
            log_warning(job_of(lease), "lost its worker, %s", worker_of(lease));
        if (queue_take_back(server, lease, why, error) < 0)
            log_warning(job_of(lease), "%s", error->en);
    }
}

void queue_take_back_expired(struct server *server)
{
    struct message error;
    g_autoptr(cJSON) leases = leases_list_expired(server->db, &error);
    take_back_all(server, leases, JOB_RETURN_LOST, &error);
}

void queue_take_back_from(struct server *server, int64_t worker_id, enum job_return why)
{
    struct message error;
    g_autoptr(cJSON) leases = leases_list_held_by(server->db, worker_id, &error);
    take_back_all(server, leases, why, &error);
}
