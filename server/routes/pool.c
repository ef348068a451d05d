#include "common/protocol/accounts/audit.h"
#include "common/protocol/webhook.h"
#include "server/api/api.h"
#include "server/routes/routes.h"

const struct route POOL_ROUTES[] = {
    {"GET", API "/admin/webhooks", ADMINS, api_list_webhooks, "webhooks", "listWebhooks",
     "List the webhooks", ANSWERS(MANY(webhook, "All of them."))},
    {"POST", API "/admin/webhooks", ADMINS, api_add_webhook, "webhooks", "addWebhook",
     "Send signed events to an address", BODY(webhook_request),
     ANSWERS(ONE(201, new_webhook, "Only this answer has the secret."))},
    {"DELETE", API "/admin/webhooks/{id}", ADMINS, api_remove_webhook, "webhooks", "removeWebhook",
     "Remove a webhook and its log", ANSWERS(DONE("It is removed."))},
    {"POST", API "/admin/webhooks/{id}/ping", ADMINS, api_ping_webhook, "webhooks", "pingWebhook",
     "Send the event ping", ANSWERS(DONE("It is queued."))},
    {"GET", API "/admin/webhooks/{id}/deliveries", ADMINS, api_list_deliveries, "webhooks",
     "listDeliveries", "Read a webhook's log", QUERY(page_query),
     ANSWERS(MANY(webhook_delivery, "Newest first."))},
    {"GET", API "/admin/audit", ADMINS, api_list_audit, "accounts", "listAudit",
     "Read the audit log, newest first", QUERY(audit_query),
     ANSWERS(MANY(audit_entry, "One page."))},
    {"GET", API "/openapi.json", ANYONE, routes_describe, "system", "getDescription",
     "Read this description", ANSWERS(BYTES("application/json", "OpenAPI 3.1."))},
    {"GET", "/healthz", ANYONE, api_get_health, "system", "getHealth",
     "Check that the server and its database answer", ANSWERS(BYTES("text/plain", "ok"))},
    {"GET", "/metrics", ANYONE, api_get_metrics, "system", "getMetrics", "Read metrics",
     ANSWERS(BYTES("text/plain", "Prometheus's text format."))},
    {0},
};
