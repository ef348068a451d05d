/* The workers' side of the API. A worker may repeat any request whose answer it missed. */
#include <string.h>

#include "common/protocol/route.h"
#include "server/api/api.h"
#include "server/api/room.h"
#include "server/exams/entry.h"
#include "server/http/body.h"
#include "server/http/respond.h"
#include "server/http/wait.h"
#include "server/jobs/queue.h"
#include "server/schedule/billing.h"
#include "server/schedule/dispatch.h"
#include "server/schedule/target.h"
#include "server/store/blobs.h"
#include "server/store/logs.h"
#include "server/store/problems.h"
#include "server/store/workers.h"

enum {
    /* Lease ids share a namespace with other topics, and must not be guessed. */
    SHORTEST_LEASE_ID = 32,
    HEARTBEATS_PER_TERM = 3,
    LONGEST_HEARTBEAT_S = 30,
    /* The time that an idle worker may take to ask again. */
    ASKING_AGAIN_S = 5,
};

cJSON *api_find_lease(struct request *request, struct message *error)
{
    cJSON *lease;
    if (leases_find(request->server->db, request->id, &lease, error) == 0 && !lease)
        REFUSE(request, MHD_HTTP_GONE, error, "The lease has ended.", "租约已结束。");
    return lease;
}

static int respond_leased_job(struct request *request, const cJSON *lease)
{
    g_autoptr(cJSON) job = cJSON_Duplicate(json_member(lease, "asked"), true);
    json_set_text(job, "id", json_string(lease, "job_id", NULL));
    cJSON_AddNumberToObject(job, "user_id", json_number(lease, "user_id", 0));
    return respond_json(request, MHD_HTTP_OK, job);
}

static int meet_worker(struct request *request, const cJSON *offer, double wait_s,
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
static int offer_slot(struct request *request, const cJSON *offer, double wait_s,
                      struct message *error)
{
    struct server *server = request->server;
    g_autofree char *ability = offer_ability(offer);
    struct new_lease wanted = {
        .id = request->id, .worker_id = request->user.id, .offer = offer, .ability = ability};
    g_autoptr(cJSON) lease = NULL;
    int draining = workers_is_draining(server->db, json_string(offer, "worker", ""), error);
    if (draining < 0 || leases_find(server->db, wanted.id, &lease, error) < 0 ||
        (!lease && !draining && queue_lease(server, wanted, &lease, error) < 0))
        return -1;
    if (lease) {
        dispatch_note_worker(server, offer, server->config->lease_s);
        return respond_leased_job(request, lease);
    }
    dispatch_wake_slots(server);
    if (draining ? wait_for_topic(request, API_RESUME_TOPIC, wait_s)
                 : dispatch_wait(request, &wanted, wait_s))
        return 0;
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_take_lease(struct request *request, struct message *error)
{
    const cJSON *offer = body_json(request);
    double wait_s;
    if (request_wait_seconds(request, &wait_s, error) < 0 ||
        (!wait_has_slept(request) && meet_worker(request, offer, wait_s, error) < 0))
        return -1;
    if (!wait_client_is_gone(request))
        return offer_slot(request, offer, wait_s, error);
    /* A job given to a worker that died while it waited would sit out a whole term. */
    dispatch_wake_slots(request->server);
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_release_lease(struct request *request, struct message *error)
{
    g_autoptr(cJSON) lease = api_find_lease(request, error);
    if (!lease || queue_take_back(request->server, lease, JOB_RETURN_RELEASED, error) < 0)
        return -1;
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_get_lease_upload(struct request *request, struct message *error)
{
    g_autoptr(cJSON) lease = api_find_lease(request, error);
    if (!lease)
        return -1;
    int fd =
        blobs_open(request->server->config->data, json_string(lease, "upload_hash", ""), error);
    return fd < 0 ? -1 : respond_file(request, "application/octet-stream", fd, 0);
}

/* The answer is held until the next beat is due, so that a cancel reaches the worker at once. */
int api_renew_lease(struct request *request, struct message *error)
{
    double term_s = request->server->config->lease_s;
    g_autoptr(cJSON) lease = api_find_lease(request, error);
    if (!lease ||
        (!wait_has_slept(request) &&
         leases_renew(request->server->db, json_string(lease, "job_id", ""), term_s, error) < 0))
        return -1;
    dispatch_note_worker(request->server, json_member(lease, "offer"), term_s);
    bool cancel = json_is_true(lease, "cancel_requested");
    bool has_news = cancel && !json_is_true(body_json(request), "cancelling");
    if (!has_news && wait_for_topic(request, request->id,
                                    MIN(term_s / HEARTBEATS_PER_TERM, LONGEST_HEARTBEAT_S)))
        return 0;
    g_autoptr(cJSON) answer = cJSON_CreateObject();
    cJSON_AddBoolToObject(answer, "cancel", cancel);
    return respond_json(request, MHD_HTTP_OK, answer);
}

int api_report_progress(struct request *request, struct message *error)
{
    struct server *server = request->server;
    g_autoptr(cJSON) lease = api_find_lease(request, error);
    if (!lease)
        return -1;
    const cJSON *progress = body_json(request);
    const char *job_id = json_string(lease, "job_id", "");
    const cJSON *stages = json_member(progress, "stages");
    int64_t offset = json_integer(lease, "log_start", 0) + json_integer(progress, "log_offset", 0);
    const char *text = json_string(progress, "log", "");
    if ((*text && room_check_disk(request, (int64_t)strlen(text), error) < 0) ||
        logs_write(server->config->data, job_id, offset, text, error) < 0 ||
        (cJSON_IsArray(stages) && leases_set_stages(server->db, job_id, stages, error) < 0))
        return -1;
    topics_wake(server->topics, job_id);
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}

/* Gives no assignment if the job has left the worker: refused, or to wait for its target. */
static int route_job(struct server *server, const cJSON *lease, const cJSON *found,
                     cJSON **assignment, struct message *error)
{
    const cJSON *offer = json_member(lease, "offer");
    g_autoptr(cJSON) known = workers_targets(server->db, error);
    if (!known)
        return -1;
    const cJSON *asked = json_member(lease, "asked");
    bool is_pinned = json_member(asked, "problem_version");
    cleanup_record(problem) pinned = NULL;
    if (is_pinned && problems_find(server->db, json_string(asked, "problem", ""),
                                   json_integer(asked, "problem_version", 0), &pinned, error) < 0)
        return -1;
    struct problem_list problems =
        is_pinned ? (struct problem_list){&pinned, pinned != NULL} : server->problems;
    g_autoptr(cJSON) socs = target_list_socs(known, asked, offer);
    struct message reason;
    g_autoptr(cJSON) chosen = route_assign(asked, found, problems, socs, &reason);
    if (!chosen)
        return queue_reject(server, lease, VERDICT_INVALID_SUBMISSION, &reason, error);

    const char *job_id = json_string(lease, "job_id", "");
    if ((!json_string(asked, "soc", NULL) &&
         entry_take_exams_soc(server->db, job_id, socs, chosen, error) < 0) ||
        jobs_assign(server->db, job_id, chosen, error) < 0)
        return -1;
    int is_decided = entry_guard_hidden_cases(server, job_id, chosen, error);
    if (is_decided <= 0)
        return is_decided < 0 ? -1 : queue_hold(server, lease, error);
    if (!offer_meets(offer, (struct target){.soc = json_string(chosen, "soc", "")}))
        return queue_take_back(server, lease, JOB_RETURN_ROUTED, error);
    topics_wake(server->topics, job_id);
    *assignment = g_steal_pointer(&chosen);
    return 0;
}

int api_route_job(struct request *request, struct message *error)
{
    g_autoptr(cJSON) lease = api_find_lease(request, error);
    g_autoptr(cJSON) assignment = NULL;
    if (!lease || route_job(request->server, lease, body_json(request), &assignment, error) < 0)
        return -1;
    return assignment ? respond_json(request, MHD_HTTP_OK, assignment)
                      : respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_take_device(struct request *request, struct message *error)
{
    g_autoptr(cJSON) lease = api_find_lease(request, error);
    int goes_on = lease ? queue_take_device(request->server, lease, error) : -1;
    if (goes_on <= 0)
        return goes_on < 0 ? -1 : respond_empty(request, MHD_HTTP_NO_CONTENT);
    g_autoptr(cJSON) answer = cJSON_CreateObject();
    cJSON_AddNumberToObject(answer, "time_limit_s", billing_time_limit_s(lease));
    return respond_json(request, MHD_HTTP_OK, answer);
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
    g_autoptr(cJSON) lease = api_find_lease(request, error);
    if (!lease)
        return -1;
    const cJSON *result = body_json(request);
    if (verdict_find(json_string(result, "verdict", NULL)) == VERDICT_NONE)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "The result has no known verdict.",
                      "结果中没有可识别的 verdict。");
    if (strcmp(json_string(result, "stopped_by", "precheck"), "precheck") != 0)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "A worker's stopped_by can only be precheck.",
                      "worker 的 stopped_by 只能是 precheck。");
    const char *job_id = json_string(lease, "job_id", "");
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
