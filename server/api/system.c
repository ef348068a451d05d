/* What monitors and tools read. None of it needs a token, so none of it names a user or a job. */
#include "server/api/api.h"
#include "server/http/offload.h"
#include "server/http/respond.h"
#include "server/monitoring/metrics.h"

int api_get_health(struct request *request, struct message *error)
{
    if (users_find(request->server->db, "admin", error) < 0)
        return -1;
    return respond_text(request, MHD_HTTP_OK, TYPE_TEXT, "ok\n");
}

static int read_stored_metrics(struct request *request, struct message *error)
{
    request->state = metrics_report_stored(request->server->db, error);
    request->free_state = g_free;
    return request->state ? 0 : -1;
}

int api_get_metrics(struct request *request, struct message *error)
{
    int is_read = offload(request, read_stored_metrics, error);
    if (is_read <= 0)
        return is_read;
    g_autofree char *live = metrics_report_live(request->server, error);
    if (!live)
        return -1;
    g_autofree char *page = g_strconcat(request->state, live, NULL);
    return respond_text(request, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", page);
}
