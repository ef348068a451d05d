#include "server/store/webhooks.h"
#include "server/api/api.h"
#include "server/http/body.h"
#include "server/http/offload.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/webhooks/webhook_address.h"

/* Lists the wanted events, each once. */
static int read_events(struct request *request, struct text_list wanted, struct text_list *events,
                       struct message *error)
{
    bool wants_all = !cJSON_IsArray(json_member(body_json(request), "events"));
    for (enum webhook_event event = EVENT_NONE + 1; event < EVENT_COUNT; event++)
        if (wants_all || text_list_has(wanted, webhook_event_name(event)))
            text_list_add(events, webhook_event_name(event));
    if (wants_all || (events->count > 0 && events->count == wanted.count))
        return 0;
    return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "\"events\" lists %s, %s or both.",
                  "“events”应列出 %s、%s 或两者。", webhook_event_name(EVENT_JOB_FINISHED),
                  webhook_event_name(EVENT_CERTIFICATE_ISSUED));
}

int api_add_webhook(struct request *request, struct message *error)
{
    const struct webhook_request *body = request_body(request, webhook_request);
    if (!webhook_url_is_allowed(body->url))
        return REFUSE(
            request, MHD_HTTP_BAD_REQUEST, error,
            "A webhook needs an http or https URL in ASCII, and no link-local, multicast or cloud metadata address.",
            "webhook 需要仅含 ASCII 字符的 http 或 https 地址，且不能指向链路本地、组播或云元数据地址。");
    cleanup_list(text) events = {0};
    if (read_events(request, body->events, &events, error) < 0)
        return -1;
    cleanup_record(new_webhook) webhook =
        webhooks_add(request->server->db, body->url, events, error);
    return webhook ? respond_record(request, MHD_HTTP_CREATED, new_webhook, webhook) : -1;
}

static int send_webhooks(struct request *request, struct message *error)
{
    cleanup_list(webhook) webhooks = {0};
    if (webhooks_list(request->server->db, &webhooks, error) < 0)
        return -1;
    return respond_list(request, webhook, webhooks);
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
    const struct page_query *page = request_query(request, page_query);
    cleanup_list(webhook_delivery) log = {0};
    if (check_found(request, webhooks_exists(db, request->id, error), error) < 0 ||
        webhooks_list_deliveries(db, request->id, page->cursor, page_rows(page), &log, error) < 0)
        return -1;
    return respond_page(request, webhook_delivery, log, page, id);
}
