#include "client/pool/api.h"

#include <string.h>

#include "client/terminal/interrupt.h"
#include "client/terminal/terminal.h"
#include "common/protocol/query.h"
#include "common/record/check.h"

enum {
    FIRST_CONTACT_PATIENCE_S = 1,
    RESTART_PATIENCE_S = 120,
    SHORTEST_RETRY_DELAY_MS = 100,
    LONGEST_RETRY_DELAY_MS = 2000,
};

struct api *api_open(struct message *error)
{
    g_auto(Credentials) credentials = {0};
    return credentials_load(&credentials, error) < 0 ? NULL : api_open_as(&credentials, error);
}

struct api *api_open_as(const struct credentials *credentials, struct message *error)
{
    if (credentials->ca_file && http_trust_authority(credentials->ca_file, error) < 0)
        return NULL;
    struct http_connection *connection =
        http_connection_new(credentials->server, credentials->token, error);
    if (!connection)
        return NULL;
    struct api *api = g_new0(struct api, 1);
    api->connection = connection;
    api->is_signed_in = credentials->token != NULL;
    return api;
}

void api_close(struct api *api)
{
    http_connection_free(api->connection);
    g_free(api);
}

char *api_path(const char *collection, const char *id, const char *suffix)
{
    g_autofree char *escaped = g_uri_escape_string(id, NULL, FALSE);
    return g_strdup_printf("%s/%s%s", collection, escaped, suffix);
}

char *api_path_with_any(const char *path, const struct record_type *type, const void *record)
{
    GString *target = g_string_new(path);
    FOR_EACH_FIELD (field, type) {
        if (field->presence == PRESENCE_INTERNAL ||
            (field_is_empty(field, record) && !(field->kind == FIELD_CHOICE && field->fallback)))
            continue;
        g_autofree char *value = field_to_text(field, record);
        g_string_append_printf(target, "%c%s=", strchr(target->str, '?') ? '&' : '?',
                               field_parameter(field));
        g_string_append_uri_escaped(target, value, NULL, FALSE);
    }
    return g_string_free(target, FALSE);
}

void api_note_answer(struct api *api)
{
    api->has_answered = true;
    api->outage_start_us = 0;
}

bool api_pause_before_retry(struct api *api)
{
    int64_t now_us = g_get_monotonic_time();
    if (!api->outage_start_us) {
        api->outage_start_us = now_us;
        api->retry_delay_ms = SHORTEST_RETRY_DELAY_MS;
        if (api->has_answered)
            terminal_print(stderr,
                           LOCALIZED("The connection was lost. Trying again for up to %d s.\n",
                                     "连接已断开，将在 %d 秒内不断重试。\n"),
                           RESTART_PATIENCE_S);
    }
    int64_t patience_s = api->has_answered ? RESTART_PATIENCE_S : FIRST_CONTACT_PATIENCE_S;
    if (now_us - api->outage_start_us > patience_s * G_USEC_PER_SEC)
        return false;
    /* The spread keeps a whole class from returning in the same instant. */
    int delay_ms = g_random_int_range(api->retry_delay_ms / 2, api->retry_delay_ms);
    api->retry_delay_ms = MIN(2 * api->retry_delay_ms, LONGEST_RETRY_DELAY_MS);
    return !interrupt_sleep(delay_ms);
}

static int send_once(struct api *api, const struct http_request *request, http_response *response,
                     struct message *error)
{
    g_autofree char *path = g_strconcat("/api/v1", request->path, NULL);
    struct http_request versioned = *request;
    versioned.path = path;
    http_connection_set_abort_fd(api->connection, interrupt_fd());
    return http_send(api->connection, &versioned, response, error);
}

/* Whoever gives a request headers, such as a key, decides when to send it again. */
static bool needs_key(const struct api *api, const struct http_request *request)
{
    bool is_post = request->method ? g_str_equal(request->method, "POST")
                                   : request->json || request->upload_fd;
    return is_post && api->is_signed_in && !request->headers;
}

static void warn_of_doubt(struct message *error)
{
    struct message cause = *error;
    message_format(error->en, "The pool may have done this, so check before you repeat it. %s",
                   cause.en);
    message_format(error->zh, "资源池可能已执行此操作，重试前请先确认。%s", cause.zh);
}

/* Every try carries the same key, so the pool acts once however many of them arrive. */
static int send_act(struct api *api, const struct http_request *request, http_response *response,
                    struct message *error)
{
    g_autofree char *key = g_uuid_string_random();
    g_autofree char *key_header = g_strconcat("Idempotency-Key: ", key, NULL);
    struct http_request keyed = *request;
    keyed.headers = (const char *[]){key_header, NULL};
    bool was_sent = false;
    while (send_once(api, &keyed, response, error) < 0) {
        if (!response->aborted && !http_failure_is_transient(response))
            return -1;
        was_sent |= response->was_sent;
        api->has_answered |= was_sent;
        if (!response->aborted && api_pause_before_retry(api))
            continue;
        if (was_sent)
            warn_of_doubt(error);
        return -1;
    }
    api_note_answer(api);
    return 0;
}

int api_send(struct api *api, const struct http_request *request, http_response *response,
             struct message *error)
{
    return needs_key(api, request) ? send_act(api, request, response, error)
                                   : send_once(api, request, response, error);
}

static cJSON *take_object(struct api *api, http_response *response, struct message *error)
{
    if (!cJSON_IsObject(response->json)) {
        MESSAGE_SET(error, "The server's answer is not npupool's.",
                    "服务器的应答并非来自 npupool。");
        return NULL;
    }
    api_note_answer(api);
    return g_steal_pointer(&response->json);
}

cJSON *api_get(struct api *api, const char *path, struct message *error)
{
    return api_repeat(api, &(struct http_request){.path = path}, error);
}

cJSON *api_repeat(struct api *api, const struct http_request *request, struct message *error)
{
    g_auto(http_response) response = {0};
    while (send_once(api, request, &response, error) < 0)
        if (!http_failure_is_transient(&response) || !api_pause_before_retry(api))
            return NULL;
    return take_object(api, &response, error);
}

cJSON *api_post_once(struct api *api, const char *path, const cJSON *body, struct message *error)
{
    g_auto(http_response) response = {0};
    if (api_send(api, &(struct http_request){.path = path, .json = body}, &response, error) < 0)
        return NULL;
    return take_object(api, &response, error);
}

cJSON *api_cancel_job(struct api *api, const char *id, struct message *error)
{
    g_autofree char *path = api_path("/jobs", id, "/cancel");
    return api_repeat(api, &(struct http_request){.method = "POST", .path = path}, error);
}

cJSON *api_get_all(struct api *api, const char *path, struct message *error)
{
    g_autoptr(cJSON) first = api_get(api, path, error);
    cJSON *items = json_member(first, "items");
    g_autofree char *next = g_strdup(json_string(first, "next", NULL));
    while (next) {
        cleanup_record(page_query) query = page_query_new();
        query->cursor = g_steal_pointer(&next);
        g_autofree char *target = api_path_with(path, page_query, query);
        g_autoptr(cJSON) page = api_get(api, target, error);
        if (!page)
            return NULL;
        const cJSON *item;
        cJSON_ArrayForEach (item, json_member(page, "items"))
            cJSON_AddItemToArray(items, cJSON_Duplicate(item, true));
        next = g_strdup(json_string(page, "next", NULL));
    }
    if (first)
        json_set_text(first, "next", NULL);
    return g_steal_pointer(&first);
}
