#include "worker/pool/lease_delivery.h"

#include "worker/pool/lease_progress.h"

static const struct message LOG_CUT = {
    "The server did not take all of the log.",
    "服务器未能接收完整的日志。",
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
    if (lease_send_result(lease, result, &cause) == 0)
        return;
    /* If this fails too, the lease expires, and the job counts as having lost its worker. */
    drop_details(result);
    add_note(result, &DETAILS_LOST, &cause);
    lease_send_result(lease, result, &cause);
}
