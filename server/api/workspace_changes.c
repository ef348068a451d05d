/*
 * What a job did to its workspace, which its worker sends ahead of the result: one line of JSON, a
 * list of {path, kind, bytes, order}, and then the bytes of each in turn.
 */
#include "common/cleanup.h"
#include "common/protocol/workspace.h"
#include "server/api/api.h"
#include "server/api/workspaces.h"
#include "server/http/body.h"
#include "server/http/offload.h"
#include "server/http/respond.h"

struct delivery {
    cJSON *changes;
    GPtrArray *contents;
};

static void delivery_free(void *state)
{
    g_autofree struct delivery *delivery = state;
    cJSON_Delete(delivery->changes);
    g_ptr_array_unref(delivery->contents);
}

static int refuse_form(struct request *request, struct message *error)
{
    return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                  "The body is not a line that lists the changes, and then their bytes.",
                  "请求体应为一行改动列表，其后是各项改动的内容。");
}

static int split_off(struct request *request, FILE *body, const cJSON *change,
                     struct message *error)
{
    static const char *const KINDS[] = {"file", "program", "link", "folder", "removed", NULL};
    struct delivery *delivery = request->state;
    int64_t bytes = json_integer(change, "bytes", 0);
    if (!g_strv_contains(KINDS, json_string(change, "kind", "")) || bytes < 0)
        return refuse_form(request, error);
    blob_writer *writer = blob_batch_add(delivery->contents, request->server->config->data, error);
    if (!writer || blob_writer_copy(writer, body, bytes, error) < 0)
        return feof(body) ? refuse_form(request, error) : -1;
    cJSON *stored = cJSON_CreateObject();
    json_set_text(stored, "path", json_string(change, "path", ""));
    json_set_text(stored, "kind", json_string(change, "kind", ""));
    json_set_text(stored, "version", blob_writer_hash(writer));
    cJSON_AddNumberToObject(stored, "bytes", (double)bytes);
    cJSON_AddNumberToObject(stored, "order",
                            CLAMP((int)json_integer(change, "order", 0), 0, WORKSPACE_ENTRY_LIMIT));
    cJSON_AddItemToArray(delivery->changes, stored);
    return 0;
}

static int split_into_blobs(struct request *request, struct message *error)
{
    g_autofree char *path = blobs_path(request->server->config->data, body_upload_hash(request));
    g_autoptr(FILE) body = fopen(path, "re");
    g_autofree char *line = NULL;
    size_t capacity = 0;
    ssize_t length = body ? getline(&line, &capacity, body) : -1;
    if (length < 0)
        return FAIL_ERRNO(error, "cannot read %s", path);
    g_autoptr(cJSON) changes = json_parse(line, length, "body", error);
    if (!cJSON_IsArray(changes) || cJSON_GetArraySize(changes) > 2 * WORKSPACE_ENTRY_LIMIT)
        return refuse_form(request, error);
    const cJSON *change;
    cJSON_ArrayForEach (change, changes)
        if (split_off(request, body, change, error) < 0)
            return -1;
    const struct delivery *delivery = request->state;
    return blob_batch_commit(delivery->contents, error);
}

int api_put_lease_changes(struct request *request, struct message *error)
{
    g_autoptr(cJSON) lease = api_find_lease(request, error);
    int status = lease ? body_keep_upload(request) : -1;
    if (status <= 0)
        return status;
    struct delivery *delivery = request->state;
    if (!delivery) {
        request->state = delivery = g_new(struct delivery, 1);
        request->free_state = delivery_free;
        *delivery = (struct delivery){cJSON_CreateArray(), blob_batch_new()};
    }
    status = offload(request, split_into_blobs, error);
    if (status <= 0)
        return status;
    if (workspaces_set_changes(request->server->db, json_string(lease, "job_id", ""),
                               delivery->changes, error) < 0)
        return -1;
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}
