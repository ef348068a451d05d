#include "server/store/audit.h"

#include "server/api/api.h"
#include "server/http/page.h"

int api_list_audit(struct request *request, struct message *error)
{
    const struct audit_query *query = request_query(request, audit_query);
    int64_t before_id = page_read_id(request, &query->page, error);
    cleanup_list(audit_entry) entries = {0};
    if (before_id < 0 || audit_list(request->server->db, query->user, before_id,
                                    page_rows(&query->page), &entries, error) < 0)
        return -1;
    return respond_page(request, audit_entry, entries, &query->page, id);
}
