#include "worker/pool/lease_delivery.h"

#include <sys/mman.h>

#include "common/cleanup.h"
#include "worker/pool/lease_progress.h"

static const struct message LOG_CUT = {
    "The server did not take all of the log.",
    "服务器未能接收完整的日志。",
};
static const struct message CHANGES_LOST = {
    "What the job wrote could not be kept, so the workspace is as it was: ",
    "无法保留作业写入的文件，工作区保持原样：",
};
static const struct message DETAILS_LOST = {
    "The server took the verdict, but not its details: ",
    "服务器已记录结果，但未能接收其详情：",
};

/* `cause` may be NULL. */
static void add_note(cJSON *result, const struct message *text, const struct message *cause)
{
    struct message note;
    message_format(note.en, "%s%s", text->en, cause ? cause->en : "");
    message_format(note.zh, "%s%s", text->zh, cause ? cause->zh : "");
    cJSON *item = cJSON_CreateObject();
    message_add_to_json(item, "message", &note);
    cJSON_AddItemToArray(json_member(result, "notes") ?: cJSON_AddArrayToObject(result, "notes"),
                         item);
}

/* The list goes on one line, and the contents after it, so that the server can stream them. */
static int write_changes(cJSON *changes, FILE *file)
{
    g_autoptr(GByteArray) contents = g_byte_array_new();
    cJSON *change;
    cJSON_ArrayForEach (change, changes) {
        size_t size;
        g_autofree guchar *bytes = g_base64_decode(json_string(change, "content", ""), &size);
        g_byte_array_append(contents, bytes, size);
        cJSON_DeleteItemFromObjectCaseSensitive(change, "content");
        cJSON_AddNumberToObject(change, "bytes", (double)size);
    }
    g_autofree char *list = json_print(changes);
    fprintf(file, "%s\n", list);
    if (contents->len > 0)
        fwrite(contents->data, 1, contents->len, file);
    return fflush(file) != 0 || ferror(file) ? -1 : 0;
}

static int send_changes(struct lease *lease, cJSON *changes, struct message *error)
{
    g_autoptr(FILE) file = fdopen(memfd_create("changes", MFD_CLOEXEC), "w");
    if (!file || write_changes(changes, file) < 0)
        return FAIL_ERRNO(error, "cannot make room for the changes");
    return lease_send_changes(lease, fileno(file), error);
}

static void drop_details(cJSON *result)
{
    for (cJSON *member = result->child, *next; member; member = next) {
        next = member->next;
        if (cJSON_IsArray(member) || cJSON_IsObject(member))
            cJSON_Delete(cJSON_DetachItemViaPointer(result, member));
    }
}

void lease_deliver(struct lease *lease, cJSON *result)
{
    if (!lease_progress_end(g_steal_pointer(&lease->progress)))
        add_note(result, &LOG_CUT, NULL);
    struct message cause;
    g_autoptr(cJSON) changes = cJSON_DetachItemFromObjectCaseSensitive(result, "changes");
    if (changes && changes->child) {
        if (send_changes(lease, changes, &cause) == 0)
            cJSON_AddTrueToObject(result, "changes");
        else
            add_note(result, &CHANGES_LOST, &cause);
    }
    if (lease_send_result(lease, result, &cause) == 0)
        return;
    /* If this fails too, the lease expires, and the job counts as having lost its worker. */
    drop_details(result);
    add_note(result, &DETAILS_LOST, &cause);
    lease_send_result(lease, result, &cause);
}
