#include "client/jobs/cancelling.h"

#include "client/terminal/prompt.h"

enum {
    STATUS_REFUSALS = 300,
    STATUS_CONFLICT = 409,
};

/* The pool itself says whether an attempt is at stake, so the answer cannot be out of date. */
cJSON *cancelling_ask_first(struct api *api, const char *id, struct message *error)
{
    g_autofree char *path = api_path("/jobs", id, "/cancel?keep_attempt=1");
    const struct http_request request = {.method = "POST", .path = path};
    g_auto(http_response) response = {0};
    if (api_send(api, &request, &response, error) == 0 && cJSON_IsObject(response.json))
        return g_steal_pointer(&response.json);
    if (response.status < STATUS_REFUSALS || http_failure_is_transient(&response))
        return api_repeat(api, &request, error);
    if (response.status != STATUS_CONFLICT)
        return NULL;
    g_autofree char *question =
        g_strconcat(message_localized(error), LOCALIZED(" Cancel it?", "确定取消吗？"), NULL);
    if (prompt_agrees(question))
        return api_cancel_job(api, id, error);
    MESSAGE_SET(error, "Nothing was cancelled.", "未取消任何作业。");
    return NULL;
}
