/* What monitors and tools read. None of it needs a token, so none of it names a user or a job. */
#include "server/api/api.h"
#include "server/http/respond.h"
#include "server/metrics.h"

int api_get_health(struct request *request, struct message *error)
{
    if (users_find(request->server->db, "admin", error) < 0)
        return -1;
    return respond_text(request, MHD_HTTP_OK, TYPE_TEXT, "ok\n");
}

int api_get_metrics(struct request *request, struct message *error)
{
    g_autofree char *page = metrics_report(request->server, error);
    if (!page)
        return -1;
    return respond_text(request, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", page);
}
