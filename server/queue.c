#include "server/queue.h"

#include <math.h>
#include <string.h>

#include "server/http/wait.h"
#include "server/store/ledger.h"
#include "server/store/logs.h"

enum {
    /* A job may itself be what kills its workers. */
    MAX_LOST_LEASES = 2,
};

static const struct message CANCELLED = {"The job was cancelled.", "作业已取消。"};
static const struct message LOST = {
    "Two workers were lost while they ran this job. It cost no card time. Please submit it again.",
    "运行此作业的 worker 先后两次失联。未扣除卡时，请重新提交。",
};
static const char RESTART_NOTICE[] = "\nnpud: the job starts again. 作业重新开始。\n";

static const char *job_of(const cJSON *lease)
{
    return json_string(lease, "job_id", "");
}

static void wake_both(struct server *server, const cJSON *lease)
{
    topics_wake(server->topics, job_of(lease));
    topics_wake(server->topics, json_string(lease, "id", ""));
}

static cJSON *bare_result(enum verdict verdict, const struct message *reason)
{
    cJSON *result = cJSON_CreateObject();
    json_set_text(result, "verdict", verdict_name(verdict));
    message_add_to_json(result, "message", reason);
    return result;
}

static int finish_job(struct server *server, const char *id, const cJSON *result, int64_t charge_us,
                      struct message *error)
{
    g_autofree char *log_hash = NULL;
    if (logs_seal(server->config->data, id, &log_hash, error) < 0)
        return -1;
    struct db *db = server->db;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || jobs_finish(db, id, result, log_hash, error) < 0 ||
        leases_remove(db, id, error) < 0 ||
        (charge_us > 0 && ledger_charge(db, id, charge_us, error) < 0) ||
        db_commit(transaction, error) < 0)
        return -1;
    logs_remove(server->config->data, id);
    topics_wake(server->topics, id);
    return 0;
}

cJSON *queue_submit(struct server *server, const struct new_job *job, struct message *error)
{
    cJSON *record = jobs_add(server->db, job, error);
    if (record)
        topics_wake(server->topics, QUEUE_TOPIC);
    return record;
}

int queue_cancel(struct server *server, const cJSON *record, struct message *error)
{
    const char *id = json_string(record, "id", "");
    const char *lease_id = json_string(record, "lease_id", NULL);
    if (jobs_is_finished(record))
        return 0;
    if (!lease_id) {
        g_autoptr(cJSON) result = bare_result(VERDICT_CANCELLED, &CANCELLED);
        return finish_job(server, id, result, 0, error);
    }
    if (jobs_request_cancel(server->db, id, error) < 0)
        return -1;
    topics_wake(server->topics, lease_id);
    return 0;
}

static int start_job(struct server *server, const struct new_lease *lease, const char *id,
                     struct message *error)
{
    const char *data = server->config->data;
    int64_t earlier_log_size = logs_size(data, id);
    if (earlier_log_size > 0 && logs_write(data, id, earlier_log_size, RESTART_NOTICE, error) < 0)
        return -1;
    struct db *db = server->db;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || jobs_start(db, id, json_string(lease->offer, "backend", NULL), error) < 0 ||
        leases_add(db, lease, id, logs_size(data, id), server->config->lease_s, error) < 0 ||
        db_commit(transaction, error) < 0)
        return -1;
    topics_wake(server->topics, id);
    return 0;
}

int queue_lease(struct server *server, const struct new_lease *wanted, cJSON **lease,
                struct message *error)
{
    if (leases_find(server->db, wanted->id, lease, error) < 0)
        return -1;
    if (*lease)
        return 0;
    g_autoptr(cJSON) job = NULL;
    if (leases_pick_job(server->db, wanted->offer, &job, error) < 0)
        return -1;
    if (!job)
        return 0;
    if (start_job(server, wanted, json_string(job, "id", ""), error) < 0)
        return -1;
    return leases_find(server->db, wanted->id, lease, error);
}

static int64_t price_us(const struct config *config, const cJSON *lease, const cJSON *result)
{
    if (verdict_find(json_string(result, "verdict", NULL)) == VERDICT_SYSTEM_ERROR)
        return 0;
    const char *backend = json_string(json_member(lease, "offer"), "backend", "");
    double rate = strcmp(backend, "cpu") == 0 ? config->cpu_rate : config->npu_rate;
    double limit_us = json_number(json_member(lease, "asked"), "time_limit_s", 0) * 1e6;
    return llround(CLAMP(json_number(result, "device_us", 0), 0, limit_us) * rate);
}

int queue_finish(struct server *server, const cJSON *lease, const cJSON *result,
                 struct message *error)
{
    int64_t charge_us = price_us(server->config, lease, result);
    if (finish_job(server, job_of(lease), result, charge_us, error) < 0)
        return -1;
    wake_both(server, lease);
    return 0;
}

int queue_reject(struct server *server, const cJSON *lease, enum verdict verdict,
                 const struct message *reason, struct message *error)
{
    g_autoptr(cJSON) result = bare_result(verdict, reason);
    json_set(result, "stages", cJSON_Duplicate(json_member(lease, "stages"), true));
    cJSON *stage;
    cJSON_ArrayForEach (stage, json_member(result, "stages"))
        if (strcmp(json_string(stage, "state", ""), "running") == 0)
            json_set_text(stage, "state", "failed");
    return queue_finish(server, lease, result, error);
}

int queue_take_back(struct server *server, const cJSON *lease, enum queue_return why,
                    struct message *error)
{
    bool lost = why == QUEUE_RETURN_LOST;
    if (json_is_true(lease, "cancel_requested"))
        return queue_reject(server, lease, VERDICT_CANCELLED, &CANCELLED, error);
    if (lost && json_integer(lease, "lost_leases", 0) + 1 >= MAX_LOST_LEASES)
        return queue_reject(server, lease, VERDICT_SYSTEM_ERROR, &LOST, error);

    struct db *db = server->db;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction ||
        jobs_requeue(db, job_of(lease), why == QUEUE_RETURN_ROUTED, lost, error) < 0 ||
        leases_remove(db, job_of(lease), error) < 0 || db_commit(transaction, error) < 0)
        return -1;
    wake_both(server, lease);
    topics_wake(server->topics, QUEUE_TOPIC);
    return 0;
}

/* `error` says why, if there is no list. */
static void take_back_all(struct server *server, const cJSON *leases, enum queue_return why,
                          struct message *error)
{
    if (!leases)
        SERVER_LOG("%s", error->en);
    const cJSON *lease;
    cJSON_ArrayForEach (lease, leases) {
        if (why == QUEUE_RETURN_LOST)
            SERVER_LOG("job %s lost its worker", job_of(lease));
        if (queue_take_back(server, lease, why, error) < 0)
            SERVER_LOG("%s", error->en);
    }
}

void queue_take_back_expired(struct server *server)
{
    struct message error;
    g_autoptr(cJSON) leases = leases_list_expired(server->db, &error);
    take_back_all(server, leases, QUEUE_RETURN_LOST, &error);
}

void queue_take_back_from(struct server *server, int64_t worker_id, enum queue_return why)
{
    struct message error;
    g_autoptr(cJSON) leases = leases_list_held_by(server->db, worker_id, &error);
    take_back_all(server, leases, why, &error);
}
