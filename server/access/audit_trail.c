#include "server/access/audit_trail.h"

#include "server/http/body.h"
#include "server/http/peer.h"
#include "server/store/audit.h"

bool audit_trail_covers(const struct route *route)
{
    return route->roles && !(route->roles & (LEARNERS | WORKERS)) &&
           !g_str_equal(route->method, "GET");
}

static enum MHD_Result add_parameter(void *details, enum MHD_ValueKind kind G_GNUC_UNUSED,
                                     const char *name, const char *value)
{
    g_autofree char *key = g_utf8_make_valid(name, -1);
    if (!json_member(details, key))
        json_set_text(details, key, value);
    return MHD_YES;
}

static cJSON *gather_details(const struct request *request)
{
    cJSON *details = request->route->body == BODY_JSON ? cJSON_Duplicate(body_json(request), true)
                                                       : cJSON_CreateObject();
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, add_parameter, details);
    /* No such route takes a password, but someone will try. */
    cJSON_DeleteItemFromObject(details, "password");
    return details;
}

int audit_trail_begin(struct request *request, struct message *error)
{
    if (request->audit_id > 0)
        return 0;
    g_autofree char *address = peer_address(request);
    g_autoptr(cJSON) details = gather_details(request);
    g_autoptr(GString) path = g_string_new(request->route->path);
    g_string_replace(path, "{id}", request->id ?: "", 1);
    struct audit_act act = {request->user.id, address, request->route->method, path->str, details};
    request->audit_id = audit_add(request->server->db, &act, error);
    return request->audit_id < 0 ? -1 : 0;
}

void audit_trail_end(struct request *request)
{
    struct message error;
    if (request->audit_id > 0 &&
        audit_set_status(request->server->db, request->audit_id, request->status, &error) < 0)
        SERVER_LOG("%s", error.en);
}
