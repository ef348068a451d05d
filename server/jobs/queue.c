#include "server/jobs/queue.h"

#include <math.h>

#include "server/exams/judge.h"
#include "server/monitoring/metrics.h"
#include "server/schedule/billing.h"
#include "server/schedule/dispatch.h"
#include "server/store/blobs.h"
#include "server/store/fingerprints.h"
#include "server/store/leaderboards.h"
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

static void announce_move(struct server *server, const char *id, int64_t user_id)
{
    dispatch_note_job(server, id, user_id);
    topics_wake(server->topics, id);
}

static void announce_end_of_lease(struct server *server, const struct lease *lease)
{
    announce_move(server, lease->job_id, lease->user_id);
    topics_wake(server->topics, lease->id);
}

static int charge(struct server *server, const struct lease *lease, const struct job_result *result,
                  struct message *error)
{
    int64_t amount_us = billing_charge_us(server->config, lease, result);
    if (amount_us == 0)
        return 0;
    if (ledger_charge(server->db, lease->job_id, amount_us, error) < 0)
        return -1;
    return ledger_note_use(server->db, lease->user_id, amount_us, server->config->half_life_hours,
                           error);
}

/* Stores all of a job's end but what the exams make of it. A queued job has NULL for its lease. */
static int store_end(struct server *server, const char *id, const struct lease *lease,
                     const struct job_result *result, const struct sealed_log *log,
                     struct message *error)
{
    struct db *db = server->db;
    g_auto(SealedLog) own_log = {0};
    if (!log) {
        logs_seal(server->config->data, id, &own_log);
        log = &own_log;
    }
    if (jobs_finish(db, id, result, log->hash, error) < 0 || leaderboards_rank(db, id, error) < 0 ||
        (log->is_lost && jobs_add_note(db, id, &LOG_LOST, error) < 0) ||
        (result->changes && merge_job_changes(server, lease, error) < 0) ||
        workspaces_note_ended_job(db, id, error) < 0 ||
        (result->fingerprint && fingerprints_add(db, id, result->fingerprint, error) < 0) ||
        leases_remove(db, id, error) < 0 || (lease && charge(server, lease, result, error) < 0))
        return -1;
    return webhooks_emit_finished_job(db, id, error);
}

static void note_end(struct server *server, const char *id, const struct lease *lease,
                     const struct job_result *result)
{
    logs_remove(server->config->data, id);
    log_event("job_finished", "job", id, "worker", lease ? lease->offer->worker : NULL, "verdict",
              verdict_name(result->verdict));
}

struct stored_job *queue_submit(struct server *server, const struct new_job *job,
                                struct message *error)
{
    struct new_job measured = *job;
    measured.upload_bytes = blobs_size(server->config->data, job->upload_hash);
    g_autoptr(db_transaction) transaction = db_begin(server->db, error);
    cleanup_record(stored_job) added = transaction ? jobs_add(server->db, &measured, error) : NULL;
    if (!added || attempts_enter(server->db, added->id, error) < 0 ||
        workspaces_note_new_job(server->db, added, error) < 0 || db_commit(transaction, error) < 0)
        return NULL;
    log_event("job_queued", "job", added->id);
    announce_move(server, added->id, job->user_id);
    return g_steal_pointer(&added);
}

int queue_discard(struct server *server, struct stored_job_list jobs, struct message *error)
{
    cleanup_record(job_result) result = result_of_verdict(VERDICT_CANCELLED, &CANCELLED);
    g_autoptr(db_transaction) transaction = db_begin(server->db, error);
    if (!transaction)
        return -1;
    cleanup_list(text) ids = {0};
    FOR_EACH (job, jobs) {
        text_list_add(&ids, job->id);
        int status = job->lease_id ? jobs_request_cancel(server->db, job->id, error)
                                   : store_end(server, job->id, NULL, result, NULL, error);
        if (status < 0)
            return -1;
    }
    if (judge_finished_jobs(server, ids, error) < 0 || db_commit(transaction, error) < 0)
        return -1;
    FOR_EACH (job, jobs) {
        if (job->lease_id) {
            topics_wake(server->topics, job->lease_id);
        } else {
            note_end(server, job->id, NULL, result);
            announce_move(server, job->id, job->user_id);
        }
    }
    return 0;
}

int queue_cancel(struct server *server, struct stored_job *job, struct message *error)
{
    return job->state == JOB_FINISHED
               ? 0
               : queue_discard(server, (struct stored_job_list){&job, 1}, error);
}

int queue_cancel_user(struct server *server, int64_t user_id, struct message *error)
{
    cleanup_list(stored_job) jobs = {0};
    if (jobs_list_unfinished(server->db, (struct job_filter){.user_id = user_id}, &jobs, error) < 0)
        return -1;
    return queue_discard(server, jobs, error);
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
    lease.claim_us = llround(turn->device_us * billing_rate(server->config, lease.offer->backend));
    struct db *db = server->db;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || jobs_start(db, turn->id, lease.offer, error) < 0 ||
        leases_add(db, &lease, server->config->lease_s, error) < 0)
        return -1;
    return db_commit(transaction, error);
}

int queue_lease(struct server *server, struct new_lease wanted, struct lease **lease,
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
    log_event("job_started", "job", id, "worker", wanted.offer->worker);
    announce_move(server, id, turn->user_id);
    return leases_find(server->db, wanted.id, lease, error);
}

static int end_lease(struct server *server, const struct lease *lease,
                     const struct job_result *result, const struct sealed_log *log,
                     struct message *error)
{
    const char *id = lease->job_id;
    g_autoptr(db_transaction) transaction = db_begin(server->db, error);
    if (!transaction || store_end(server, id, lease, result, log, error) < 0 ||
        judge_finished_jobs(server, (struct text_list){(const char *[]){id}, 1}, error) < 0 ||
        db_commit(transaction, error) < 0)
        return -1;
    note_end(server, id, lease, result);
    metrics_note_job(server->metrics, lease, result);
    announce_end_of_lease(server, lease);
    return 0;
}

int queue_finish(struct server *server, const struct lease *lease, struct job_result *result,
                 const struct sealed_log *log, struct message *error)
{
    if (result->sick_chip) {
        log_warning(lease->job_id, "met a sick chip on %s: %s", lease->offer->worker,
                    result->sick_chip);
        return queue_take_back(server, lease, JOB_RETURN_SICK_CHIP, error);
    }
    billing_explain_cut(lease, result);
    return end_lease(server, lease, result, log, error);
}

/* Returns a result that has the stages so far. */
static struct job_result *cut_short(const struct lease *lease, enum verdict verdict,
                                    const struct message *reason)
{
    struct job_result *result = result_of_verdict(verdict, reason);
    FOR_EACH (live, lease->stages) {
        struct stage_report *stage = stage_report_copy(live);
        if (stage->state == STAGE_RUNNING)
            stage->state = STAGE_FAILED;
        LIST_ADD(result->report.stages, stage);
    }
    return result;
}

int queue_reject(struct server *server, const struct lease *lease, enum verdict verdict,
                 const struct message *reason, struct message *error)
{
    cleanup_record(job_result) result = cut_short(lease, verdict, reason);
    return end_lease(server, lease, result, NULL, error);
}

int queue_take_device(struct server *server, struct lease *lease, struct message *error)
{
    /* Its owner was told that the cancel is free, so no case may run. */
    if (lease->cancel_requested && !lease->reserved_us.is_set)
        return queue_reject(server, lease, VERDICT_CANCELLED, &CANCELLED, error);
    queue_expire_grants(server);
    int reservation = billing_reserve(server->db, lease, error);
    if (reservation == RESERVATION_MUST_WAIT)
        return queue_take_back(server, lease, JOB_RETURN_RELEASED, error);
    if (reservation != RESERVATION_SPENT)
        return reservation < 0 ? -1 : 1;
    cleanup_record(job_result) result = cut_short(lease, VERDICT_TIME_LIMIT, &BILLING_SPENT);
    result->stopped_by = STOPPED_BY_QUOTA;
    return end_lease(server, lease, result, NULL, error);
}

int queue_take_back(struct server *server, const struct lease *lease, enum job_return why,
                    struct message *error)
{
    if (lease->cancel_requested)
        return queue_reject(server, lease, VERDICT_CANCELLED, &CANCELLED, error);
    /* A worker that was cut off as it waited never got the job, which so cannot be to blame. */
    if (why == JOB_RETURN_LOST && !lease->was_renewed)
        why = JOB_RETURN_RELEASED;
    if (why == JOB_RETURN_LOST && lease->lost_leases + 1 >= MAX_LOST_LEASES)
        return queue_reject(server, lease, VERDICT_SYSTEM_ERROR, &LOST, error);
    if (why == JOB_RETURN_SICK_CHIP && lease->sick_chips + 1 >= MAX_SICK_CHIPS)
        return queue_reject(server, lease, VERDICT_SYSTEM_ERROR, &SICKENED, error);

    struct db *db = server->db;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || jobs_requeue(db, lease->job_id, why, error) < 0 ||
        leases_remove(db, lease->job_id, error) < 0 || db_commit(transaction, error) < 0)
        return -1;
    log_event("job_requeued", "job", lease->job_id, "worker", lease->offer->worker);
    announce_end_of_lease(server, lease);
    return 0;
}

int queue_hold(struct server *server, const struct lease *lease, struct message *error)
{
    if (queue_take_back(server, lease, JOB_RETURN_ROUTED, error) < 0)
        return -1;
    dispatch_hold_job(server, lease->job_id);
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

static void take_back_all(struct server *server, struct lease_list leases, enum job_return why)
{
    FOR_EACH (lease, leases) {
        struct message error;
        if (why == JOB_RETURN_LOST)
            log_warning(lease->job_id, "lost its worker, %s", lease->offer->worker);
        if (queue_take_back(server, lease, why, &error) < 0)
            log_warning(lease->job_id, "%s", error.en);
    }
}

void queue_take_back_expired(struct server *server)
{
    struct message error;
    cleanup_list(lease) leases = {0};
    if (leases_list_expired(server->db, &leases, &error) < 0)
        SERVER_LOG("%s", error.en);
    take_back_all(server, leases, JOB_RETURN_LOST);
}

void queue_take_back_from(struct server *server, int64_t worker_id, enum job_return why)
{
    struct message error;
    cleanup_list(lease) leases = {0};
    if (leases_list_held_by(server->db, worker_id, &leases, &error) < 0)
        SERVER_LOG("%s", error.en);
    take_back_all(server, leases, why);
}
