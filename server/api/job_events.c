#include "server/api/events.h"
#include "server/api/jobs.h"
#include "server/jobs/document.h"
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
    cleanup_record(stored_job) job = api_find_job(request, error);
    g_autofree char *piece = job ? logs_read(request->server->config->data, job,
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
    cleanup_record(job_document) document = document_of_job(request->server, request->id, error);
    if (!document)
        return -1;
    g_autoptr(cJSON) job = job_document_to_json(document);
    g_autofree char *text = json_print(job);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    if (g_strcmp0(hash, follower->job_hash) != 0) {
        events_append(events, "job", -1, job);
        g_free(follower->job_hash);
        follower->job_hash = g_steal_pointer(&hash);
    }
    return document->summary.state == JOB_FINISHED;
}

int api_get_job_events(struct request *request, struct message *error)
{
    cleanup_record(stored_job) job = api_find_job(request, error);
    if (!job)
        return -1;
    struct follower *follower = g_new0(struct follower, 1);
    follower->log_offset = request_headers(request, follow_headers)->log_offset;
    return events_respond(request,
                          (struct event_source){produce, request->id, follower, follower_free});
}
