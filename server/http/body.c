#include "server/http/body.h"

#include <string.h>

#include "common/cleanup.h"
#include "common/record/check.h"
#include "common/record/codec.h"
#include "common/upload/rules.h"
#include "server/http/spool.h"
#include "server/http/wait.h"

enum {
    UPLOAD_LIMIT_BYTES = UPLOAD_LIMIT_MIB << 20,
    JSON_LIMIT_BYTES = 64 << 10,
    /* A result may hold a whole workspace, in Base64. */
    LARGE_JSON_LIMIT_BYTES = 64 << 20,
    BYTES_LIMIT_BYTES = 8 << 20,
    /* For all of a multipart body but its file. */
    FIELDS_LIMIT_BYTES = 64 << 10,
    DISCARD_LIMIT_BYTES = 1 << 30,
    MULTIPART_BUFFER_BYTES = 32 << 10,
};

struct body {
    uint64_t received_bytes;
    bool ended;
    bool failed;
    struct message failure;

    GString *text;
    int overflow_fd; /* Holds a large text until all of it has come. */
    cJSON *json;
    GChecksum *text_checksum; /* Only with an Idempotency-Key. */

    struct MHD_PostProcessor *multipart;
    size_t field_bytes;
    blob_writer *upload;
    bool upload_is_kept;
};

static bool takes_upload(const struct request *request)
{
    return request->route->body == BODY_UPLOAD || request->route->body == BODY_FORM;
}

static int refuse_upload_size(struct request *request, struct message *error)
{
    return REFUSE(request, MHD_HTTP_CONTENT_TOO_LARGE, error,
                  "The upload is larger than the limit of %d MiB. Leave out build_out and test "
                  "data, and pack it again.",
                  "上传内容超过 %d MiB 的上限。请去掉 build_out 和测试数据后重新打包。",
                  UPLOAD_LIMIT_MIB);
}

static int refuse_multipart(struct request *request, struct message *error)
{
    return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                  "The body is not whole multipart/form-data with one field named \"file\".",
                  "请求体不是完整的 multipart/form-data，或其中名为“file”的字段不止一个。");
}

static int limit_bytes(enum body_kind kind)
{
    if (kind == BODY_BYTES || kind == BODY_FILE)
        return BYTES_LIMIT_BYTES;
    return kind == BODY_LARGE_JSON ? LARGE_JSON_LIMIT_BYTES : JSON_LIMIT_BYTES;
}

static int check_size(struct request *request, uint64_t size, struct message *error)
{
    if (takes_upload(request)) {
        uint64_t limit = UPLOAD_LIMIT_BYTES + (request->body->multipart ? FIELDS_LIMIT_BYTES : 0);
        return size > limit ? refuse_upload_size(request, error) : 0;
    }
    int limit = limit_bytes(request->route->body);
    if (size > (uint64_t)limit)
        return REFUSE(request, MHD_HTTP_CONTENT_TOO_LARGE, error,
                      "The body is larger than the limit of %d KiB.", "请求体超过 %d KiB 的上限。",
                      limit >> 10);
    return 0;
}

/* No byte reaches the disk before its sender is known. */
static int start_upload(struct request *request, struct message *error)
{
    if (!request->user.id)
        return FAIL_INTERNAL(error, "an upload's sender is not known");
    request->body->upload = blob_writer_new(request->server->config->data, error);
    return request->body->upload ? 0 : -1;
}

static int add_to_upload(struct request *request, uint64_t offset, const char *bytes, size_t length,
                         struct message *error)
{
    struct body *body = request->body;
    if (offset != (body->upload ? blob_writer_size(body->upload) : 0))
        return refuse_multipart(request, error);
    if (offset + length > UPLOAD_LIMIT_BYTES)
        return refuse_upload_size(request, error);
    const struct route *route = request->route;
    if (route->take_room && route->take_room(request, (int64_t)(offset + length), error) < 0)
        return -1;
    if (!body->upload && start_upload(request, error) < 0)
        return -1;
    return blob_writer_append(body->upload, bytes, length, error);
}

static int add_to_field(struct request *request, const char *name, uint64_t offset,
                        const char *bytes, size_t length, struct message *error)
{
    struct body *body = request->body;
    body->field_bytes += strlen(name) + length + 1;
    if (body->field_bytes > FIELDS_LIMIT_BYTES)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "The field \"%s\" is too long. The archive belongs in the field \"file\".",
                      "字段“%s”过长。压缩包应放在“file”字段中。", name);
    const char *start = offset ? g_hash_table_lookup(request->form_fields, name) : NULL;
    g_hash_table_insert(request->form_fields, g_strdup(name),
                        g_strdup_printf("%s%.*s", start ? start : "", (int)length, bytes));
    return 0;
}

static enum MHD_Result on_part(void *context, enum MHD_ValueKind kind G_GNUC_UNUSED,
                               const char *name, const char *filename G_GNUC_UNUSED,
                               const char *type G_GNUC_UNUSED, const char *encoding G_GNUC_UNUSED,
                               const char *bytes, uint64_t offset, size_t length)
{
    struct request *request = context;
    struct body *body = request->body;
    if (body->failed || !name)
        return MHD_NO;
    int status = strcmp(name, "file") == 0
                     ? add_to_upload(request, offset, bytes, length, &body->failure)
                     : add_to_field(request, name, offset, bytes, length, &body->failure);
    body->failed = status < 0;
    return body->failed ? MHD_NO : MHD_YES;
}

static bool is_multipart(const struct request *request)
{
    static const char TYPE[] = MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA;
    const char *type = request_header(request, MHD_HTTP_HEADER_CONTENT_TYPE);
    return type && g_ascii_strncasecmp(type, TYPE, strlen(TYPE)) == 0;
}

int body_begin(struct request *request, struct message *error)
{
    struct body *body = g_new0(struct body, 1);
    request->body = body;
    body->overflow_fd = -1;
    if (!takes_upload(request) && request->route->body != BODY_FILE) {
        body->text = g_string_new(NULL);
        body->text_checksum = request->idempotency_key ? g_checksum_new(G_CHECKSUM_SHA256) : NULL;
    } else if (takes_upload(request) && is_multipart(request)) {
        request->form_fields = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        body->multipart = MHD_create_post_processor(request->connection, MULTIPART_BUFFER_BYTES,
                                                    on_part, request);
        if (!body->multipart)
            return refuse_multipart(request, error);
    }
    const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return length ? check_size(request, g_ascii_strtoull(length, NULL, 10), error) : 0;
}

static int add_to_text(struct request *request, const char *bytes, size_t length,
                       struct message *error)
{
    struct body *body = request->body;
    if (body->text_checksum)
        g_checksum_update(body->text_checksum, (const guchar *)bytes, (gssize)length);
    if (body->overflow_fd >= 0)
        return spool_write(body->overflow_fd, bytes, length, error);
    g_string_append_len(body->text, bytes, (gssize)length);
    if (body->text->len <= SPOOL_THRESHOLD_BYTES)
        return 0;
    g_autoptr(GString) start = body->text;
    body->text = g_string_new(NULL);
    body->overflow_fd = spool_open_empty(request, error);
    return body->overflow_fd < 0 ? -1
                                 : spool_write(body->overflow_fd, start->str, start->len, error);
}

static int take(struct request *request, const char *bytes, size_t length, struct message *error)
{
    struct body *body = request->body;
    if (check_size(request, body->received_bytes + length, error) < 0)
        return -1;
    if (body->text)
        return add_to_text(request, bytes, length, error);
    if (!body->multipart)
        return add_to_upload(request, body->received_bytes, bytes, length, error);
    if (MHD_post_process(body->multipart, bytes, length) == MHD_YES)
        return 0;
    return body->failed ? -1 : refuse_multipart(request, error);
}

bool body_receive(struct request *request, const char *bytes, size_t length)
{
    struct body *body = request->body;
    if (!body->failed && take(request, bytes, length, &body->failure) < 0) {
        body->failed = true;
        g_clear_pointer(&body->upload, blob_writer_free);
    }
    body->received_bytes += length;
    return body->received_bytes <= DISCARD_LIMIT_BYTES;
}

static int end_upload(struct request *request, struct message *error)
{
    struct body *body = request->body;
    if (body->multipart && MHD_destroy_post_processor(g_steal_pointer(&body->multipart)) == MHD_NO)
        return refuse_multipart(request, error);
    if (!body->upload && request->form_fields)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "No file was sent. The archive belongs in the form's field \"file\".",
                      "没有收到文件。压缩包应放在表单的“file”字段中。");
    if (!body->upload || blob_writer_size(body->upload) == 0)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "No file was sent, or it is empty.",
                      "没有收到文件，或文件为空。");
    return 0;
}

static int end_json(struct request *request, struct message *error)
{
    struct body *body = request->body;
    g_autoptr(GString) text = g_steal_pointer(&body->text);
    body->json = json_parse(text->str, text->len, "body", error);
    if (!body->json)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    if (!cJSON_IsObject(body->json))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "The body must be a JSON object.",
                      "请求体必须是 JSON 对象。");
    if (request->route->body_record)
        request->body_record = record_from_json(request->route->body_record(), body->json);
    return 0;
}

static int end_text(struct request *request, struct message *error)
{
    enum body_kind kind = request->route->body;
    return kind == BODY_JSON || kind == BODY_LARGE_JSON ? end_json(request, error) : 0;
}

static void end_large_text(struct request *request)
{
    struct body *body = request->body;
    cleanup_fd int fd = fd_steal(&body->overflow_fd);
    g_string_set_size(body->text, body->received_bytes);
    int status = pread(fd, body->text->str, body->text->len, 0) == (ssize_t)body->text->len
                     ? end_text(request, &body->failure)
                     : FAIL_ERRNO(&body->failure, "cannot read a temporary file");
    body->failed = status < 0;
}

static int end_on_loop(struct request *request, struct message *error)
{
    if (request->route->body == BODY_FILE)
        return request->body->upload ? 0 : start_upload(request, error);
    return takes_upload(request) ? end_upload(request, error) : end_text(request, error);
}

int body_end(struct request *request, struct message *error)
{
    struct body *body = request->body;
    if (body->failed) {
        *error = body->failure;
        return -1;
    }
    if (body->ended)
        return 1;
    body->ended = true;
    if (body->overflow_fd < 0)
        return end_on_loop(request, error) < 0 ? -1 : 1;
    wait_for_long_work(request, end_large_text);
    return 0;
}

void body_release_content(struct request *request)
{
    struct body *body = request->body;
    if (body->text)
        g_string_free(g_steal_pointer(&body->text), TRUE);
    fd_clear(&body->overflow_fd);
    g_clear_pointer(&body->upload, blob_writer_free);
    g_clear_pointer(&body->json, cJSON_Delete);
    if (request->body_record)
        record_free(request->route->body_record(), g_steal_pointer(&request->body_record));
}

void body_free(struct request *request)
{
    struct body *body = request->body;
    if (!body)
        return;
    body_release_content(request);
    if (body->multipart)
        MHD_destroy_post_processor(body->multipart);
    g_clear_pointer(&request->form_fields, g_hash_table_unref);
    g_clear_pointer(&body->text_checksum, g_checksum_free);
    g_clear_pointer(&request->body, g_free);
}

const cJSON *body_json(const struct request *request)
{
    return request->body->json;
}

int body_check(struct request *request, struct message *error)
{
    const struct route *route = request->route;
    if (route->body_record && !route->is_lenient &&
        record_check(route->body_record(), request->body->json, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    return 0;
}

const GString *body_bytes(const struct request *request)
{
    return request->body->text;
}

int body_supply_upload(struct request *request, GBytes *upload, struct message *error)
{
    if (request->body->upload)
        return 0;
    return add_to_upload(request, 0, g_bytes_get_data(upload, NULL), g_bytes_get_size(upload),
                         error);
}

void body_adopt_upload(struct request *request, blob_writer *upload)
{
    request->body->upload = upload;
}

const char *body_upload_hash(const struct request *request)
{
    return blob_writer_hash(request->body->upload);
}

char *body_digest(const struct request *request)
{
    const struct body *body = request->body;
    if (body->text_checksum)
        return g_strdup(g_checksum_get_string(body->text_checksum));
    g_autoptr(cJSON) parts = cJSON_CreateArray();
    cJSON_AddItemToArray(parts, json_text(body_upload_hash(request)));
    g_autoptr(GList) names =
        request->form_fields
            ? g_list_sort(g_hash_table_get_keys(request->form_fields), (GCompareFunc)strcmp)
            : NULL;
    for (const GList *name = names; name; name = name->next) {
        cJSON_AddItemToArray(parts, json_text(name->data));
        cJSON_AddItemToArray(parts, json_text(request_form_field(request, name->data)));
    }
    g_autofree char *text = json_print(parts);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

uint64_t body_upload_size(const struct request *request)
{
    return blob_writer_size(request->body->upload);
}

static void commit_upload(struct request *request)
{
    struct body *body = request->body;
    body->failed = blob_writer_commit(body->upload, &body->failure) < 0;
    body->upload_is_kept = !body->failed;
}

int body_keep_upload(struct request *request)
{
    if (request->body->upload_is_kept)
        return 1;
    return wait_for_work(request, commit_upload);
}
