/* The workers' side of the API. A worker may repeat any request whose answer it missed. */
#include <string.h>

#include "server/api/jobs.h"
#include "server/api/room.h"
#include "server/http/body.h"
#include "server/http/respond.h"
#include "server/http/wait.h"
#include "server/jobs/queue.h"
#include "server/jobs/routing.h"
#include "server/schedule/billing.h"
#include "server/schedule/dispatch.h"
#include "server/store/blobs.h"
#include "server/store/logs.h"
#include "server/store/workers.h"

enum {
    /* Lease ids share a namespace with other topics, and must not be guessed. */
    SHORTEST_LEASE_ID = 32,
    HEARTBEATS_PER_TERM = 3,
    LONGEST_HEARTBEAT_S = 30,
    /* The time that an idle worker may take to ask again. */
    ASKING_AGAIN_S = 5,
};

static const struct message OLD_WORKER = {
    "What the job wrote could not be kept, since its worker is older than the server. Please tell the administrator.",
    "运行此作业的 worker 版本低于服务器，因此无法保留作业写入的文件。请联系管理员。",
};

struct lease *api_find_lease(struct request *request, struct message *error)
{
    struct lease *lease;
    if (leases_find(request->server->db, request->id, &lease, error) == 0 && !lease)
        REFUSE(request, MHD_HTTP_GONE, error, "The lease has ended.", "租约已结束。");
    return lease;
}

static int respond_leased_job(struct request *request, const struct lease *lease)
{
    struct leased_job job = {lease->job_id, lease->user_id, *lease->asked};
    return respond_record(request, MHD_HTTP_OK, leased_job, &job);
}

static int meet_worker(struct request *request, const struct offer *offer, double wait_s,
                       struct message *error)
{
    if (strlen(request->id) < SHORTEST_LEASE_ID || !offer_is_valid(offer))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "A lease needs a random id of %d characters or more, and an offer with "
                      "\"toolkits\", a known \"backend\" and \"socs\", and a short \"worker\" "
                      "name without a slash.",
                      "租约需要至少 %d 个字符的随机 id，声明中需要“toolkits”、已知的“backend”和"
                      "“socs”，以及不含斜杠的简短“worker”名称。",
                      SHORTEST_LEASE_ID);
    dispatch_note_worker(request->server, offer, wait_s + ASKING_AGAIN_S);
    return workers_record(request->server->db, offer, error);
}

/* Asking twice under one id gives the same lease. */
static int offer_slot(struct request *request, const struct offer *offer, double wait_s,
                      struct message *error)
{
    struct server *server = request->server;
    g_autofree char *ability = offer_ability(offer);
    struct new_lease wanted = {
        .id = request->id, .worker_id = request->user.id, .offer = offer, .ability = ability};
    cleanup_record(lease) lease = NULL;
    int draining = workers_is_draining(server->db, offer->worker, error);
    if (draining < 0 || leases_find(server->db, wanted.id, &lease, error) < 0 ||
        (!lease && !draining && queue_lease(server, wanted, &lease, error) < 0))
        return -1;
    if (lease) {
        dispatch_note_worker(server, offer, server->config->lease_s);
        return respond_leased_job(request, lease);
    }
    dispatch_wake_slots(server);
    if (!wait_for_topic(request, draining ? API_RESUME_TOPIC : ability, wait_s))
        return respond_empty(request, MHD_HTTP_NO_CONTENT);
    if (!draining)
        dispatch_note_idle_slot(server, &wanted);
    return 0;
}

int api_take_lease(struct request *request, struct message *error)
{
    const struct offer *offer = request_body(request, offer);
    double wait_s = MIN(request_query(request, wait_query)->seconds, WAIT_LIMIT_S);
    if (!wait_has_slept(request) && meet_worker(request, offer, wait_s, error) < 0)
        return -1;
    if (!wait_client_is_gone(request))
        return offer_slot(request, offer, wait_s, error);
    /* A job given to a worker that died while it waited would sit out a whole term. */
    dispatch_wake_slots(request->server);
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_release_lease(struct request *request, struct message *error)
{
    cleanup_record(lease) lease = api_find_lease(request, error);
    if (!lease || queue_take_back(request->server, lease, JOB_RETURN_RELEASED, error) < 0)
        return -1;
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_get_lease_upload(struct request *request, struct message *error)
{
    cleanup_record(lease) lease = api_find_lease(request, error);
    if (!lease)
        return -1;
    int fd = blobs_open(request->server->config->data, lease->upload_hash, error);
    return fd < 0 ? -1 : respond_file(request, "application/octet-stream", fd, 0);
}

/* The answer is held until the next beat is due, so that a cancel reaches the worker at once. */
int api_renew_lease(struct request *request, struct message *error)
{
    double term_s = request->server->config->lease_s;
    cleanup_record(lease) lease = api_find_lease(request, error);
    if (!lease || (!wait_has_slept(request) &&
                   leases_renew(request->server->db, lease->job_id, term_s, error) < 0))
        return -1;
    dispatch_note_worker(request->server, lease->offer, term_s);
    bool has_news = lease->cancel_requested && !request_body(request, heartbeat)->cancelling;
    if (!has_news && wait_for_topic(request, request->id,
                                    MIN(term_s / HEARTBEATS_PER_TERM, LONGEST_HEARTBEAT_S)))
        return 0;
    return respond_record(request, MHD_HTTP_OK, heartbeat_answer,
                          &(struct heartbeat_answer){lease->cancel_requested});
}

int api_report_progress(struct request *request, struct message *error)
{
    struct server *server = request->server;
    cleanup_record(lease) lease = api_find_lease(request, error);
    if (!lease)
        return -1;
    const struct progress_report *progress = request_body(request, progress_report);
    const char *job_id = lease->job_id, *text = progress->log;
    if ((*text && room_check_disk(request, (int64_t)strlen(text), error) < 0) ||
        logs_write(server->config->data, job_id, lease->log_start + progress->log_offset, text,
                   error) < 0 ||
        (progress->stages.count > 0 &&
         leases_set_stages(server->db, job_id, progress->stages, error) < 0))
        return -1;
    topics_wake(server->topics, job_id);
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_route_job(struct request *request, struct message *error)
{
    cleanup_record(lease) lease = api_find_lease(request, error);
    const struct upload_facts *found = request_body(request, upload_facts);
    cleanup_record(assignment) assignment = NULL;
    if (!lease || routing_assign(request->server, lease, found, &assignment, error) < 0)
        return -1;
    return assignment ? respond_record(request, MHD_HTTP_OK, assignment, assignment)
                      : respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_take_device(struct request *request, struct message *error)
{
    cleanup_record(lease) lease = api_find_lease(request, error);
    int goes_on = lease ? queue_take_device(request->server, lease, error) : -1;
    if (goes_on <= 0)
        return goes_on < 0 ? -1 : respond_empty(request, MHD_HTTP_NO_CONTENT);
    return respond_record(request, MHD_HTTP_OK, device_grant,
                          &(struct device_grant){billing_time_limit_s(lease)});
}

struct sealing {
    char *job_id;
    struct sealed_log log;
};

static void sealing_free(void *state)
{
    g_autofree struct sealing *sealing = state;
    g_free(sealing->job_id);
    logs_clear_sealed(&sealing->log);
}

static void seal_log(struct request *request)
{
    struct sealing *sealing = request->state;
    logs_seal(request->server->config->data, sealing->job_id, &sealing->log);
}

int api_report_result(struct request *request, struct message *error)
{
    cleanup_record(lease) lease = api_find_lease(request, error);
    if (!lease)
        return -1;
    cleanup_record(job_result) result = job_result_copy(request_body(request, job_result));
    if (!result->verdict)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "The result has no known verdict.",
                      "结果中没有可识别的 verdict。");
    if (result->stopped_by == STOPPED_BY_QUOTA)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "A worker's stopped_by can only be precheck.",
                      "worker 的 stopped_by 只能是 precheck。");
    if (cJSON_IsArray(json_member(body_json(request), "changes")))
        notes_add(&result->report.notes, &OLD_WORKER);
    const char *job_id = lease->job_id;
    struct sealing *sealing = request->state;
    if (!sealing) {
        request->state = sealing = g_new(struct sealing, 1);
        request->free_state = sealing_free;
        *sealing = (struct sealing){.job_id = g_strdup(job_id)};
        if (logs_size(request->server->config->data, job_id) > 0)
            return wait_for_work(request, seal_log);
    }
    if (queue_finish(request->server, lease, result, &sealing->log, error) < 0)
        return -1;
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}
