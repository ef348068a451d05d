#include "client/jobs/follow.h"

#include <string.h>

#include "client/jobs/cancelling.h"
#include "client/pool/event_stream.h"
#include "client/terminal/interrupt.h"

struct follower {
    struct api *api;
    const char *id;
    struct progress *progress;
    struct event_stream *stream;
    guint64 log_offset; /* Where a new connection resumes, so that no line is shown twice. */
};

static void on_event(const char *type, const char *id, const char *data, void *context)
{
    struct follower *follower = context;
    struct message error;
    g_autoptr(cJSON) value = json_parse(data, strlen(data), type, &error);
    if (g_str_equal(type, "log") && cJSON_IsString(value)) {
        follower->log_offset = g_ascii_strtoull(id, NULL, 10);
        progress_show_log(follower->progress, value->valuestring);
    } else if (g_str_equal(type, "job") && cJSON_IsObject(value)) {
        api_note_answer(follower->api);
        progress_show_job(follower->progress, g_steal_pointer(&value));
    }
}

static int on_data(const char *bytes, size_t length, void *context,
                   struct message *error G_GNUC_UNUSED)
{
    const struct follower *follower = context;
    event_stream_feed(follower->stream, bytes, length);
    return 0;
}

/* Reads one connection's events. Returns 0 when another connection could bring more. */
static int read_events(struct follower *follower, struct message *error)
{
    g_autoptr(EventStream) stream = event_stream_new(on_event, follower);
    follower->stream = stream;
    g_autofree char *path = api_path("/jobs", follower->id, "/events");
    g_autofree char *resume =
        g_strdup_printf("Last-Event-ID: %" G_GUINT64_FORMAT, follower->log_offset);
    struct http_request request = {
        .path = path,
        .headers = (const char *[]){resume, NULL},
        .on_data = on_data,
        .context = follower,
    };
    g_auto(http_response) response = {0};
    if (api_send(follower->api, &request, &response, error) < 0)
        return response.aborted || http_failure_is_transient(&response) ? 0 : -1;
    MESSAGE_SET(error, "The server stopped reporting on the job.", "服务器停止了作业进度的推送。");
    return 0;
}

static int give_up(const struct follower *follower, struct message *error)
{
    if (!follower->api->has_answered)
        return -1;
    struct message cause = *error;
    message_format(error->en, "%s\nThe job is kept. Run `npuctl wait %s` later.", cause.en,
                   follower->id);
    message_format(error->zh, "%s\n作业仍然保留。请稍后运行 `npuctl wait %s`。", cause.zh,
                   follower->id);
    return -1;
}

int follow_job(struct api *api, const char *id, struct progress *progress, struct message *error)
{
    struct follower follower = {.api = api, .id = id, .progress = progress};
    while (read_events(&follower, error) == 0) {
        if (progress_is_finished(progress))
            return 0;
        if (!interrupt_is_pending() && api_pause_before_retry(api))
            continue;
        if (!interrupt_is_pending())
            return give_up(&follower, error);
        interrupt_acknowledge();
        /* The job may have ended first, and then its result is what the user wants to see. */
        g_autoptr(cJSON) job = cancelling_ask_first(api, id, error);
        if (!job)
            terminal_print(stderr, "%s\n", message_localized(error));
    }
    return -1;
}
