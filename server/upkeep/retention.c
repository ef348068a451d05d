#include "server/upkeep/retention.h"

#include "common/cleanup.h"
#include "server/store/blobs.h"
#include "server/store/expiry.h"

enum {
    JOBS_PER_STEP = 64,
    STEP_INTERVAL_MS = 20,
    BACKUP_WAIT_MS = 1000,
    ROUND_INTERVAL_MS = 3600 * 1000,
};

/* Several jobs may share one file, which goes with the last of them. */
static int remove_files(const struct server *server, const char *event, const cJSON *released,
                        struct message *error)
{
    const cJSON *row;
    cJSON_ArrayForEach (row, released) {
        const char *hash = json_string(row, "hash", "");
        int64_t is_kept = expiry_is_kept(server->db, hash, error);
        if (is_kept < 0 || (!is_kept && blobs_remove(server->config->data, hash, error) < 0))
            return -1;
        log_event(event, "job", json_string(row, "job", NULL));
    }
    return released ? 0 : -1;
}

static int remove_expired(const struct server *server, struct job_span span, struct message *error)
{
    const struct config *config = server->config;
    const struct {
        const char *event;
        cJSON *(*release)(struct db *db, struct job_span span, double days, struct message *error);
        double days;
    } terms[] = {
        {"upload_removed", expiry_release_uploads, config->upload_days},
        {"upload_removed", expiry_release_workspace_uploads, config->workspace_job_days},
        {"artifacts_removed", expiry_release_artifacts, config->artifact_days},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++) {
        g_autoptr(cJSON) released = terms[i].release(server->db, span, terms[i].days, error);
        if (remove_files(server, terms[i].event, released, error) < 0)
            return -1;
    }
    return 0;
}

/* Returns the milliseconds until the next step. */
static int take_step(struct retention *retention, struct message *error)
{
    const struct server *server = retention->server;
    cleanup_fd int claim = blobs_claim(server->config->data, error);
    if (claim < 0)
        return errno == EWOULDBLOCK ? BACKUP_WAIT_MS : -1;
    struct job_span span = {retention->passed_number + 1, retention->passed_number + JOBS_PER_STEP};
    if (remove_expired(server, span, error) < 0)
        return -1;
    int64_t has_more = expiry_has_jobs_after(server->db, span, error);
    if (has_more < 0)
        return -1;
    retention->passed_number = has_more ? span.last : 0;
    return has_more ? STEP_INTERVAL_MS : ROUND_INTERVAL_MS;
}

static void on_timer(uv_timer_t *timer)
{
    struct message error;
    int delay_ms = take_step(timer->data, &error);
    if (delay_ms < 0)
        SERVER_LOG("retention: %s", error.en);
    uv_timer_start(timer, on_timer, delay_ms < 0 ? ROUND_INTERVAL_MS : delay_ms, 0);
}

void retention_start(struct retention *retention, struct server *server)
{
    *retention = (struct retention){.server = server};
    uv_timer_init(server->loop, &retention->timer);
    retention->timer.data = retention;
    uv_timer_start(&retention->timer, on_timer, 0, 0);
}
