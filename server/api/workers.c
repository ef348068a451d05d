/* The administrator's view of the workers. */
#include "server/store/workers.h"
#include "server/api/jobs.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/schedule/dispatch.h"

static enum worker_state state_of(const struct server *server, const struct worker_report *worker)
{
    if (worker->draining)
        return worker->jobs.count > 0 ? WORKER_DRAINING : WORKER_DRAINED;
    if (worker->jobs.count > 0)
        return WORKER_BUSY;
    return dispatch_is_present(server, worker->name) ? WORKER_IDLE : WORKER_ABSENT;
}

static int list_workers(const struct server *server, struct worker_report_list *workers,
                        struct message *error)
{
    int status = workers_list(server->db, workers, error);
    FOR_EACH (worker, *workers)
        worker->state = state_of(server, worker);
    return status;
}

int api_list_workers(struct request *request, struct message *error)
{
    cleanup_list(worker_report) workers = {0};
    if (list_workers(request->server, &workers, error) < 0)
        return -1;
    return respond_list(request, worker_report, workers);
}

static struct worker_report *find_worker(struct request *request, struct message *error)
{
    cleanup_list(worker_report) workers = {0};
    if (list_workers(request->server, &workers, error) < 0)
        return NULL;
    FOR_EACH (worker, workers)
        if (g_str_equal(worker->name, request->id))
            return worker_report_copy(worker);
    REFUSE(request, MHD_HTTP_NOT_FOUND, error, "There is no worker named \"%s\".",
           "没有名为“%s”的 worker。", request->id);
    return NULL;
}

static int set_draining(struct request *request, bool draining, struct message *error)
{
    if (workers_set_draining(request->server->db, request->id, draining, error) < 0)
        return -1;
    topics_wake(request->server->topics, API_RESUME_TOPIC);
    cleanup_record(worker_report) worker = find_worker(request, error);
    return worker ? respond_record(request, MHD_HTTP_OK, worker_report, worker) : -1;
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
    cleanup_record(worker_report) worker = find_worker(request, error);
    if (!worker)
        return -1;
    if (worker->jobs.count > 0 || dispatch_is_present(server, request->id))
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "The worker \"%s\" is still there. Stop it, and try again in half a minute.",
                      "worker“%s”仍然在线。请先将其停止，半分钟后重试。", request->id);
    g_autoptr(db_transaction) transaction = db_begin(server->db, error);
    if (!transaction || workers_forget(server->db, request->id, error) < 0 ||
        db_commit(transaction, error) < 0)
        return -1;
    worker->state = WORKER_FORGOTTEN;
    return respond_record(request, MHD_HTTP_OK, worker_report, worker);
}
