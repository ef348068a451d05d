#include "server/store/audit.h"

#include "server/api/api.h"
#include "server/http/page.h"

int api_list_audit(struct request *request, struct message *error)
{
    const struct number_range ids = {1, 1e15, true};
    double before_id = ids.most;
    int count = page_fetch_count(request, error);
    if (count < 0 || request_number(request, "cursor", ids, &before_id, error) < 0)
        return -1;
    g_autoptr(cJSON) entries = audit_list(request->server->db, request_parameter(request, "user"),
                                          (int64_t)before_id, count, error);
    return entries ? page_respond(request, entries, count, "id") : -1;
}
