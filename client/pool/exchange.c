#include "client/pool/exchange.h"

#include "common/record/codec.h"

/* An answer with no body is {}. */
static cJSON *send_request(const struct invocation *invocation, const char *method,
                           const char *path, cJSON *body, struct message *error)
{
    g_autoptr(cJSON) owned_body = body;
    g_autoptr(Api) api = api_open(error);
    g_auto(http_response) response = {0};
    struct http_request request = {.method = method, .path = path, .json = owned_body};
    cJSON *answer = NULL;
    if (api && g_str_equal(method, "GET"))
        answer = api_get(api, path, error);
    else if (api && api_send(api, &request, &response, error) == 0)
        answer = g_steal_pointer(&response.json) ?: cJSON_CreateObject();
    if (answer && invocation && invocation->wants_json)
        terminal_print_json(answer);
    return answer;
}

void *exchange_ask_any(const struct invocation *invocation, const struct record_type *type,
                       const char *method, const char *path, cJSON *body, struct message *error)
{
    g_autoptr(cJSON) answer = send_request(invocation, method, path, body, error);
    return answer ? record_from_json(type, answer) : NULL;
}

int exchange_gather_any(const struct invocation *invocation, const struct record_type *type,
                        const char *path, struct record_list *list, struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) whole = api ? api_get_all(api, path, error) : NULL;
    if (!whole)
        return -1;
    if (invocation && invocation->wants_json)
        terminal_print_json(whole);
    *list = record_list_from_json(type, json_member(whole, "items"));
    return 0;
}

int exchange_act(const struct invocation *invocation, const char *method, const char *path,
                 cJSON *body, const char *done, struct message *error)
{
    g_autoptr(cJSON) answer = send_request(invocation, method, path, body, error);
    if (!answer)
        return -1;
    if (!invocation->wants_json)
        terminal_print(stdout, "%s\n", done);
    return STATUS_SUCCESS;
}

int exchange_revoke(const struct invocation *invocation, const char *collection,
                    struct message *error)
{
    g_autofree char *path = api_path(collection, invocation->arguments[0], "");
    return exchange_act(invocation, "DELETE", path, NULL, LOCALIZED("Revoked.", "已撤销。"), error);
}
