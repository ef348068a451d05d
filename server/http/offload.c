#include "server/http/offload.h"

#include <malloc.h>

#include "server/http/wait.h"

struct offloaded {
    request_handler *work;
    int status;
    struct message failure;
};

static int work_on_own_connection(struct request *request, struct message *error)
{
    struct server *server = request->server;
    g_auto(server_view) view = {0};
    if (server_open_view(server, &view, error) < 0)
        return -1;
    request->server = &view;
    int status = request->offloaded->work(request, error);
    request->server = server;
    return status;
}

static void run(struct request *request)
{
    struct offloaded *offloaded = request->offloaded;
    offloaded->status = work_on_own_connection(request, &offloaded->failure);
    /* Each thread's heap would otherwise stay as large as its largest work. */
    malloc_trim(0);
}

int offload(struct request *request, request_handler *work, struct message *error)
{
    struct offloaded *offloaded = request->offloaded;
    if (offloaded && offloaded->work == work) {
        *error = offloaded->failure;
        return offloaded->status < 0 ? -1 : 1;
    }
    g_free(offloaded);
    request->offloaded = g_new0(struct offloaded, 1);
    request->offloaded->work = work;
    wait_for_long_work(request, run);
    return 0;
}
