/* The administrator's view of the workers. */
#include "server/store/workers.h"
#include "server/api/api.h"
#include "server/http/respond.h"
#include "server/http/wait.h"
#include "server/schedule/dispatch.h"

static const char *state_of(const struct server *server, const cJSON *row)
{
    bool has_jobs = json_member(row, "jobs")->child;
    if (json_is_true(row, "draining"))
        return has_jobs ? "draining" : "drained";
    if (has_jobs)
        return "busy";
    return dispatch_is_present(server, json_string(row, "name", "")) ? "idle" : "absent";
}

static cJSON *list_workers(const struct server *server, struct message *error)
{
    static const char *const LISTS[] = {"toolkits", "socs", "chips"};
    cJSON *workers = workers_list(server->db, error);
    cJSON *worker;
    cJSON_ArrayForEach (worker, workers) {
        g_autoptr(cJSON) offer = cJSON_DetachItemFromObjectCaseSensitive(worker, "offer");
        json_set_text(worker, "state", state_of(server, worker));
        cJSON_DeleteItemFromObjectCaseSensitive(worker, "draining");
        json_set_text(worker, "backend", json_string(offer, "backend", NULL));
        for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++) {
            const cJSON *list = json_member(offer, LISTS[i]);
            json_set(worker, LISTS[i],
                     cJSON_IsArray(list) ? cJSON_Duplicate(list, true) : cJSON_CreateArray());
        }
    }
    return workers;
}

int api_list_workers(struct request *request, struct message *error)
{
    g_autoptr(cJSON) workers = list_workers(request->server, error);
    return workers ? respond_items(request, workers, NULL) : -1;
}

static cJSON *find_worker(struct request *request, struct message *error)
{
    g_autoptr(cJSON) workers = list_workers(request->server, error);
    cJSON *worker;
    cJSON_ArrayForEach (worker, workers)
        if (g_str_equal(json_string(worker, "name", ""), request->id))
            return cJSON_DetachItemViaPointer(workers, worker);
    if (workers)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "There is no worker named \"%s\".",
               "没有名为“%s”的 worker。", request->id);
    return NULL;
}

static int set_draining(struct request *request, bool draining, struct message *error)
{
    if (workers_set_draining(request->server->db, request->id, draining, error) < 0)
        return -1;
    topics_wake(request->server->topics, API_RESUME_TOPIC);
    g_autoptr(cJSON) worker = find_worker(request, error);
    return worker ? respond_json(request, MHD_HTTP_OK, worker) : -1;
}

int api_drain_worker(struct request *request, struct message *error)
{
    return set_draining(request, true, error);
}

int api_resume_worker(struct request *request, struct message *error)
{
    return set_draining(request, false, error);
}

int api_forget_worker(struct request *request, struct message *error)
{
    struct server *server = request->server;
    g_autoptr(cJSON) worker = find_worker(request, error);
    if (!worker)
        return -1;
    if (json_member(worker, "jobs")->child || dispatch_is_present(server, request->id))
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "The worker \"%s\" is still there. Stop it, and try again in half a minute.",
                      "worker“%s”仍然在线。请先将其停止，半分钟后重试。", request->id);
    g_autoptr(db_transaction) transaction = db_begin(server->db, error);
    if (!transaction || workers_forget(server->db, request->id, error) < 0 ||
        db_commit(transaction, error) < 0)
        return -1;
    json_set_text(worker, "state", "forgotten");
    return respond_json(request, MHD_HTTP_OK, worker);
}
