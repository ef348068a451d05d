#include "server/http/respond.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "common/disk.h"
#include "common/protocol/query.h"
#include "server/http/spool.h"

enum {
    /* With less room than this, a failure is put down to the disk. */
    FULL_DISK_BYTES = 1 << 20,
};

static const char CONTENT_POLICY[] = "default-src 'none'; style-src 'self'; img-src 'self'; "
                                     "form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

const struct message RESPOND_DISK_IS_FULL = {
    "The server's disk is full, so this was not done. Jobs that it has accepted are safe. Please "
    "tell the administrator, and try again later.",
    "服务器磁盘已满，此操作未执行。已受理的作业不会丢失。请联系管理员，稍后重试。",
};

void respond_add_header(struct request *request, const char *name, const char *value)
{
    if (!request->headers)
        request->headers = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(request->headers, g_strdup(name));
    g_ptr_array_add(request->headers, g_strdup(value));
}

static void add_default_header(struct MHD_Response *response, const char *name, const char *value)
{
    if (!MHD_get_response_header(response, name))
        MHD_add_response_header(response, name, value);
}

static void remove_header(struct MHD_Response *response, const char *name)
{
    const char *value = MHD_get_response_header(response, name);
    if (value)
        MHD_del_response_header(response, name, value);
}

int respond_with(struct request *request, unsigned status, const char *type,
                 struct MHD_Response *response)
{
    if (type)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    for (guint i = 0; request->headers && i < request->headers->len; i += 2)
        MHD_add_response_header(response, request->headers->pdata[i],
                                request->headers->pdata[i + 1]);
    add_default_header(response, "X-Content-Type-Options", "nosniff");
    add_default_header(response, "Referrer-Policy", "no-referrer");
    add_default_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    add_default_header(response, MHD_HTTP_HEADER_CONTENT_SECURITY_POLICY, CONTENT_POLICY);
    if (status >= MHD_HTTP_BAD_REQUEST)
        remove_header(response, MHD_HTTP_HEADER_CONTENT_DISPOSITION);
    respond_withdraw(request);
    request->status = status;
    request->response = response;
    return 0;
}

void respond_withdraw(struct request *request)
{
    g_clear_pointer(&request->response, MHD_destroy_response);
    g_clear_pointer(&request->response_copy, g_bytes_unref);
}

bool respond_send(struct request *request)
{
    request->server->response_counts[request->status / 100]++;
    enum MHD_Result sent =
        MHD_queue_response(request->connection, request->status, request->response);
    respond_withdraw(request);
    return sent == MHD_YES;
}

/* Returns NULL for a refusal. With a full disk, even a large answer is sent from memory. */
static struct MHD_Response *hold_bytes(struct request *request, const void *bytes, size_t length,
                                       struct message *error)
{
    if (length > SPOOL_THRESHOLD_BYTES) {
        unsigned earlier_refusal = request->refusal_status;
        int shared = spool_provide(request, bytes, length, error);
        int fd = shared < 0 ? -1 : fcntl(shared, F_DUPFD_CLOEXEC, 0);
        if (fd >= 0)
            return MHD_create_response_from_fd64(length, fd);
        if (request->refusal_status != earlier_refusal)
            return NULL;
    }
    return MHD_create_response_from_buffer(length, (void *)bytes, MHD_RESPMEM_MUST_COPY);
}

int respond_bytes(struct request *request, unsigned status, const char *type, const void *bytes,
                  size_t length)
{
    struct message error;
    struct MHD_Response *response = hold_bytes(request, bytes, length, &error);
    if (!response) {
        respond_add_header(request, MHD_HTTP_HEADER_RETRY_AFTER, "5");
        respond_failure(request, &error);
        return 0;
    }
    respond_with(request, status, type, response);
    if (request->copies_response)
        request->response_copy = g_bytes_new(bytes, length);
    return 0;
}

int respond_empty(struct request *request, unsigned status)
{
    return respond_text(request, status, NULL, "");
}

int respond_text(struct request *request, unsigned status, const char *type, const char *text)
{
    return respond_bytes(request, status, type, text, strlen(text));
}

int respond_json(struct request *request, unsigned status, const cJSON *document)
{
    g_autofree char *text = json_print(document);
    return respond_text(request, status, TYPE_JSON, text);
}

int respond_typed(struct request *request, unsigned status, const struct record_type *type,
                  const void *record)
{
    g_autoptr(cJSON) document = record_to_json(type, record);
    return respond_json(request, status, document);
}

int respond_file(struct request *request, const char *type, int fd, int64_t offset)
{
    int64_t size = lseek(fd, 0, SEEK_END);
    offset = MIN(offset, size);
    return respond_with(request, MHD_HTTP_OK, type,
                        MHD_create_response_from_fd_at_offset64(size - offset, fd, offset));
}

void respond_name_download(struct request *request, const char *name)
{
    g_autofree char *escaped = g_uri_escape_string(name, NULL, false);
    g_autofree char *disposition = g_strconcat("attachment; filename*=UTF-8''", escaped, NULL);
    respond_add_header(request, MHD_HTTP_HEADER_CONTENT_DISPOSITION, disposition);
}

static void respond_problem(struct request *request, unsigned status, const struct message *reason)
{
    struct refusal refusal = {
        "about:blank", MHD_get_reason_phrase_for(status), status, {reason->en, reason->zh}};
    g_autofree char *text = record_print(refusal_type(), &refusal);
    respond_text(request, status, "application/problem+json", text);
}

void respond_failure(struct request *request, const struct message *reason)
{
    static const struct message APOLOGY = {
        "The server could not do this. Try again, and tell the administrator if it goes on.",
        "服务器无法完成此操作。请重试；如问题持续，请联系管理员。",
    };
    const struct route *route = request->route;
    unsigned status = request->refusal_status;
    if (!status) {
        SERVER_LOG("%s %s: %s", route->method, route->path, reason->en);
        bool is_full = !disk_has_room(request->server->config->data, FULL_DISK_BYTES);
        status = is_full ? MHD_HTTP_INSUFFICIENT_STORAGE : MHD_HTTP_INTERNAL_SERVER_ERROR;
        reason = is_full ? &RESPOND_DISK_IS_FULL : &APOLOGY;
    }
    if (request->explain)
        request->explain(request, status, reason);
    else
        respond_problem(request, status, reason);
}
