#include "server/store/webhooks.h"
#include "server/api/api.h"
#include "server/api/fields.h"
#include "server/http/body.h"
#include "server/http/offload.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/webhooks/webhook_address.h"

static const char *const EVENTS[] = {"job.finished", "certificate.issued"};

/* Returns the wanted events, each once. */
static cJSON *read_events(struct request *request, struct message *error)
{
    const cJSON *wanted = json_member(body_json(request), "events");
    bool wants_all = !wanted || cJSON_IsNull(wanted);
    g_autoptr(cJSON) events = cJSON_CreateArray();
    for (size_t i = 0; i < G_N_ELEMENTS(EVENTS); i++)
        if (wants_all || (cJSON_IsArray(wanted) && json_has_text(wanted, EVENTS[i])))
            cJSON_AddItemToArray(events, json_text(EVENTS[i]));
    if (wants_all || (events->child && cJSON_GetArraySize(events) == cJSON_GetArraySize(wanted)))
        return g_steal_pointer(&events);
    REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "\"events\" lists %s, %s or both.",
           "“events”应列出 %s、%s 或两者。", EVENTS[0], EVENTS[1]);
    return NULL;
}

int api_add_webhook(struct request *request, struct message *error)
{
    const char *url;
    if (FIELDS_ALLOW(request, error, "url", "events") < 0 ||
        fields_text(request, "url", &url, error) < 0)
        return -1;
    if (!webhook_url_is_allowed(url))
        return REFUSE(
            request, MHD_HTTP_BAD_REQUEST, error,
            "A webhook needs an http or https URL in ASCII, and no link-local, multicast or cloud metadata address.",
            "webhook 需要仅含 ASCII 字符的 http 或 https 地址，且不能指向链路本地、组播或云元数据地址。");
    g_autoptr(cJSON) events = read_events(request, error);
    g_autoptr(cJSON) webhook =
        events ? webhooks_add(request->server->db, url, events, error) : NULL;
    return webhook ? respond_json(request, MHD_HTTP_CREATED, webhook) : -1;
}

static int send_webhooks(struct request *request, struct message *error)
{
    g_autoptr(cJSON) webhooks = webhooks_list(request->server->db, error);
    return webhooks ? respond_items(request, webhooks, NULL) : -1;
}

int api_list_webhooks(struct request *request, struct message *error)
{
    return offload(request, send_webhooks, error);
}

static int check_found(struct request *request, int64_t count, struct message *error)
{
    if (count == 0)
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error, "There is no webhook \"%s\".",
                      "没有编号为“%s”的 webhook。", request->id);
    return count < 0 ? -1 : 0;
}

int api_remove_webhook(struct request *request, struct message *error)
{
    if (check_found(request, webhooks_remove(request->server->db, request->id, error), error) < 0)
        return -1;
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_ping_webhook(struct request *request, struct message *error)
{
    if (check_found(request, webhooks_ping(request->server->db, request->id, error), error) < 0)
        return -1;
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_list_deliveries(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    int count = page_fetch_count(request, error);
    if (count < 0 || check_found(request, webhooks_exists(db, request->id, error), error) < 0)
        return -1;
    g_autoptr(cJSON) log = webhooks_list_deliveries(
        db, request->id, request_parameter(request, "cursor"), count, error);
    return log ? page_respond(request, log, count, "id") : -1;
}
