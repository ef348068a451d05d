/*
 * What a job did to its workspace, which its worker sends ahead of the result: one line of JSON, a
 * list of workspace_change, and then the bytes of each in turn.
 */
#include "common/cleanup.h"
#include "server/api/jobs.h"
#include "server/api/workspaces.h"
#include "server/http/body.h"
#include "server/http/offload.h"
#include "server/http/respond.h"

struct delivery {
    struct workspace_change_list changes;
    GPtrArray *contents;
};

static void delivery_free(void *state)
{
    g_autofree struct delivery *delivery = state;
    workspace_change_list_clear(&delivery->changes);
    g_ptr_array_unref(delivery->contents);
}

static int refuse_form(struct request *request, struct message *error)
{
    return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                  "The body is not a line that lists the changes, and then their bytes.",
                  "请求体应为一行改动列表，其后是各项改动的内容。");
}

static int split_off(struct request *request, FILE *body, struct workspace_change *change,
                     struct message *error)
{
    struct delivery *delivery = request->state;
    if (!change->kind || change->bytes < 0)
        return refuse_form(request, error);
    blob_writer *writer = blob_batch_add(delivery->contents, request->server->config->data, error);
    if (!writer || blob_writer_copy(writer, body, change->bytes, error) < 0)
        return feof(body) ? refuse_form(request, error) : -1;
    text_set(&change->version, blob_writer_hash(writer));
    change->order = CLAMP(change->order, 0, WORKSPACE_ENTRY_LIMIT);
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
    struct delivery *delivery = request->state;
    const cJSON *item;
    cJSON_ArrayForEach (item, changes) {
        struct workspace_change *change = workspace_change_from_json(item);
        LIST_ADD(delivery->changes, change);
        if (split_off(request, body, change, error) < 0)
            return -1;
    }
    return blob_batch_commit(delivery->contents, error);
}

int api_put_lease_changes(struct request *request, struct message *error)
{
    cleanup_record(lease) lease = api_find_lease(request, error);
    int status = lease ? body_keep_upload(request) : -1;
    if (status <= 0)
        return status;
    struct delivery *delivery = request->state;
    if (!delivery) {
        request->state = delivery = g_new(struct delivery, 1);
        request->free_state = delivery_free;
        *delivery = (struct delivery){.contents = blob_batch_new()};
    }
    status = offload(request, split_into_blobs, error);
    if (status <= 0)
        return status;
    if (workspaces_set_changes(request->server->db, lease->job_id, delivery->changes, error) < 0)
        return -1;
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}
