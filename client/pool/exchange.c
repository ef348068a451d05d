#include "client/pool/exchange.h"

#include <string.h>

#include "client/terminal/table.h"
#include "client/terminal/wording.h"
#include "common/record/codec.h"

static void set_member(cJSON *object, const char *option, cJSON *value)
{
    g_autofree char *key = g_strdelimit(g_strdup(option), "-", '_');
    json_set(object, key, value);
}

void exchange_copy_text(const struct invocation *invocation, const char *option, cJSON *object)
{
    const char *text = invocation_option(invocation, option);
    if (text)
        set_member(object, option, json_text(text));
}

int exchange_copy_number(const struct invocation *invocation, const char *option, cJSON *object,
                         struct message *error)
{
    double value = 0;
    if (invocation_positive_number(invocation, option, &value, error) < 0)
        return -1;
    if (value > 0)
        set_member(object, option, cJSON_CreateNumber(value));
    return 0;
}

int exchange_copy_time(const struct invocation *invocation, const char *option, enum day_edge edge,
                       cJSON *object, struct message *error)
{
    int64_t time_ms = -1;
    if (invocation_time(invocation, option, edge, &time_ms, error) < 0)
        return -STATUS_USAGE;
    if (!invocation_option(invocation, option))
        return 0;
    g_autofree char *key = g_strconcat(option, "_at", NULL);
    g_autofree char *timestamp = time_print(time_ms);
    json_set_text(object, key, timestamp);
    return 0;
}

cJSON *exchange_send(const char *method, const char *path, const cJSON *body, struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    g_auto(http_response) response = {0};
    struct http_request request = {.method = method, .path = path, .json = body};
    if (api && g_str_equal(method, "GET"))
        return api_get(api, path, error);
    if (!api || api_send(api, &request, &response, error) < 0)
        return NULL;
    return response.json ? g_steal_pointer(&response.json) : cJSON_CreateObject();
}

int exchange_show(const struct invocation *invocation, const char *method, const char *path,
                  const cJSON *body, void (*print)(const cJSON *answer), struct message *error)
{
    g_autoptr(cJSON) answer = exchange_send(method, path, body, error);
    if (!answer)
        return -1;
    invocation_print(invocation, answer, print);
    return STATUS_SUCCESS;
}

void *exchange_ask_any(const struct invocation *invocation, const struct record_type *type,
                       const char *method, const char *path, cJSON *body, struct message *error)
{
    g_autoptr(cJSON) owned_body = body;
    g_autoptr(cJSON) answer = exchange_send(method, path, owned_body, error);
    if (answer && invocation && invocation->wants_json)
        terminal_print_json(answer);
    return answer ? record_from_json(type, answer) : NULL;
}

int exchange_gather_any(const struct invocation *invocation, const struct record_type *type,
                        const char *path, struct record_list *list, struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) whole = api ? api_get_all(api, path, error) : NULL;
    if (!whole)
        return -1;
    cJSON_DeleteItemFromObject(whole, "next");
    if (invocation && invocation->wants_json)
        terminal_print_json(whole);
    *list = record_list_from_json(type, json_member(whole, "items"));
    return 0;
}

int exchange_act(const struct invocation *invocation, const char *method, const char *path,
                 cJSON *body, const char *done, struct message *error)
{
    g_autoptr(cJSON) owned_body = body;
    g_autoptr(cJSON) answer = exchange_send(method, path, owned_body, error);
    if (!answer)
        return -1;
    if (invocation->wants_json)
        terminal_print_json(answer);
    else
        terminal_print(stdout, "%s\n", done);
    return STATUS_SUCCESS;
}

int exchange_revoke(const struct invocation *invocation, const char *collection,
                    struct message *error)
{
    g_autofree char *path = api_path(collection, invocation->arguments[0], "");
    return exchange_act(invocation, "DELETE", path, NULL, LOCALIZED("Revoked.", "已撤销。"), error);
}

static char *format_cell(const cJSON *item, const char *key)
{
    const cJSON *value = json_member(item, key);
    if (!value || cJSON_IsNull(value) || cJSON_IsFalse(value))
        return g_strdup("-");
    if (cJSON_IsTrue(value))
        return g_strdup(LOCALIZED("yes", "是"));
    if (cJSON_IsArray(value))
        return json_join(value);
    if (!cJSON_IsString(value))
        return json_print(value);
    bool is_time = g_str_equal(key, "at") || g_str_has_suffix(key, "_at");
    return is_time ? wording_of_time(value->valuestring)
                   : g_strdelimit(g_strdup(value->valuestring), "\n\t", ' ');
}

void exchange_print_table(const cJSON *items, const struct column *columns)
{
    unsigned count = 0;
    while (columns[count].key)
        count++;
    g_autoptr(Table) table = table_new(count);
    for (unsigned i = 0; i < count; i++)
        table_add(table, "%s", phrase_localized(&columns[i].heading));
    const cJSON *item;
    cJSON_ArrayForEach (item, items) {
        for (unsigned i = 0; i < count; i++) {
            g_autofree char *cell = format_cell(item, columns[i].key);
            table_add(table, "%s", cell);
        }
    }
    table_print(table, stdout, "");
}

void exchange_print_row(const cJSON *item, const struct column *columns)
{
    g_autoptr(cJSON) items = cJSON_CreateArray();
    cJSON_AddItemToArray(items, cJSON_Duplicate(item, true));
    exchange_print_table(items, columns);
}

int exchange_list(const struct invocation *invocation, const char *path,
                  const struct column *columns, struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) list = api ? api_get_all(api, path, error) : NULL;
    if (!list)
        return -1;
    cJSON_DeleteItemFromObject(list, "next");
    const cJSON *items = json_member(list, "items");
    if (invocation->wants_json)
        terminal_print_json(list);
    else
        exchange_print_table(items, columns);
    return STATUS_SUCCESS;
}
