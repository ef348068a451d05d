#include "server/api/api.h"
#include "server/routes/routes.h"

const struct route POOL_ROUTES[] = {
    {"GET", API "/admin/statistics", STAFF, .handle = api_get_statistics},
    {"GET", API "/admin/workers", ROLE_ADMIN, .handle = api_list_workers},
    {"POST", API "/admin/workers/{id}/drain", ROLE_ADMIN, .handle = api_drain_worker},
    {"POST", API "/admin/workers/{id}/resume", ROLE_ADMIN, .handle = api_resume_worker},
    {"POST", API "/admin/workers/{id}/forget", ROLE_ADMIN, .handle = api_forget_worker},
    {"GET", API "/admin/problems/{id}/similarity", STAFF, .handle = api_list_similar_pairs},
    {"GET", API "/admin/jobs/{id}/similarity", STAFF, .handle = api_compare_jobs},
    {"GET", API "/admin/webhooks", ROLE_ADMIN, .handle = api_list_webhooks},
    {"POST", API "/admin/webhooks", ROLE_ADMIN, api_add_webhook, .body = BODY_JSON},
    {"DELETE", API "/admin/webhooks/{id}", ROLE_ADMIN, .handle = api_remove_webhook},
    {"POST", API "/admin/webhooks/{id}/ping", ROLE_ADMIN, .handle = api_ping_webhook},
    {"GET", API "/admin/webhooks/{id}/deliveries", ROLE_ADMIN, .handle = api_list_deliveries},
    {"GET", API "/admin/audit", ROLE_ADMIN, .handle = api_list_audit},
    {"GET", API "/openapi.json", ANYONE, .handle = api_get_description},
    {"GET", "/healthz", ANYONE, .handle = api_get_health},
    {"GET", "/metrics", ANYONE, .handle = api_get_metrics},
    {0},
};
