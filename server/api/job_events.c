#include "server/api/api.h"
#include "server/api/events.h"
#include "server/schedule/dispatch.h"
#include "server/store/jobs.h"
#include "server/store/logs.h"

enum {
    LOG_PIECE_BYTES = 32 << 10,
};

/* What the client has been sent. */
struct follower {
    int64_t log_offset;
    char *job_hash;
};

static void follower_free(void *state)
{
    struct follower *follower = state;
    g_free(follower->job_hash);
    g_free(follower);
}

static int append_log(struct request *request, struct follower *follower, GString *events,
                      struct message *error)
{
    g_autoptr(cJSON) record = api_find_job(request, error);
    g_autofree char *piece = record ? logs_read(request->server->config->data, record,
                                                &follower->log_offset, LOG_PIECE_BYTES, error)
                                    : NULL;
    if (!piece)
        return -1;
    if (*piece) {
        g_autoptr(cJSON) text = json_text(piece);
        events_append(events, "log", follower->log_offset, text);
    }
    return 0;
}

static int produce(struct request *request, void *state, GString *events, struct message *error)
{
    struct follower *follower = state;
    if (append_log(request, follower, events, error) < 0)
        return -1;
    /* The job waits until the log has caught up, since a finished one ends the stream. */
    if (events->len > 0)
        return 0;
    g_autoptr(cJSON) job = dispatch_describe_job(request->server, request->id, error);
    if (!job)
        return -1;
    g_autofree char *text = json_print(job);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    if (g_strcmp0(hash, follower->job_hash) != 0) {
        events_append(events, "job", -1, job);
        g_free(follower->job_hash);
        follower->job_hash = g_steal_pointer(&hash);
    }
    return jobs_is_finished(job);
}

int api_get_job_events(struct request *request, struct message *error)
{
    g_autoptr(cJSON) record = api_find_job(request, error);
    if (!record)
        return -1;
    const char *last_id = request_header(request, "Last-Event-ID");
    double offset = 0;
    if (last_id && number_parse("Last-Event-ID", last_id, (struct number_range){0, 1e12, true},
                                &offset, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    struct follower *follower = g_new0(struct follower, 1);
    follower->log_offset = (int64_t)offset;
    return events_respond(request,
                          (struct event_source){produce, request->id, follower, follower_free});
}
