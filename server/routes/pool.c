#include "server/api/api.h"
#include "server/routes/routes.h"

const struct route POOL_ROUTES[] = {
    {"GET", API "/admin/webhooks", ADMINS, .handle = api_list_webhooks},
    {"POST", API "/admin/webhooks", ADMINS, api_add_webhook, .body = BODY_JSON},
    {"DELETE", API "/admin/webhooks/{id}", ADMINS, .handle = api_remove_webhook},
    {"POST", API "/admin/webhooks/{id}/ping", ADMINS, .handle = api_ping_webhook},
    {"GET", API "/admin/webhooks/{id}/deliveries", ADMINS, .handle = api_list_deliveries},
    {"GET", API "/admin/audit", ADMINS, .handle = api_list_audit},
    {"GET", API "/openapi.json", ANYONE, routes_describe, "system", "getDescription",
     "Read this description", ANSWERS(BYTES("application/json", "OpenAPI 3.1."))},
    {"GET", "/healthz", ANYONE, .handle = api_get_health},
    {"GET", "/metrics", ANYONE, .handle = api_get_metrics},
    {0},
};
