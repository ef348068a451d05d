#include "server/upkeep/retention.h"

#include "common/cleanup.h"
#include "server/store/blobs.h"
#include "server/store/expiry.h"

enum {
    JOBS_PER_STEP = 64,
    BLOBS_PER_STEP = 64,
    BUSY_INTERVAL_MS = 20,
    IDLE_INTERVAL_MS = 1000,
    FAILURE_INTERVAL_MS = 10 * 1000,
    ROUND_INTERVAL_MS = 3600 * 1000,
};

static int release_expired(const struct server *server, struct job_span span, struct message *error)
{
    const struct config *config = server->config;
    const struct {
        const char *event;
        int (*release)(struct db *db, struct job_span span, double days, struct text_list *jobs,
                       struct message *error);
        double days;
    } terms[] = {
        {"upload_removed", expiry_release_uploads, config->upload_days},
        {"upload_removed", expiry_release_workspace_uploads, config->workspace_job_days},
        {"upload_removed", expiry_release_invalid_uploads, config->invalid_upload_days},
        {"artifacts_removed", expiry_release_artifacts, config->artifact_days},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++) {
        cleanup_list(text) jobs = {0};
        if (terms[i].release(server->db, span, terms[i].days, &jobs, error) < 0)
            return -1;
        FOR_EACH (id, jobs)
            log_event(terms[i].event, "job", id);
    }
    return 0;
}

/* Returns 1 while the round goes on. */
static int continue_round(struct retention *retention, struct message *error)
{
    const struct server *server = retention->server;
    if (uv_now(server->loop) < retention->round_due_ms)
        return 0;
    struct job_span span = {retention->passed_number + 1, retention->passed_number + JOBS_PER_STEP};
    int64_t has_more = release_expired(server, span, error) < 0
                           ? -1
                           : expiry_has_jobs_after(server->db, span, error);
    retention->passed_number = has_more > 0 ? span.last : 0;
    if (has_more <= 0)
        retention->round_due_ms = uv_now(server->loop) + ROUND_INTERVAL_MS;
    return (int)has_more;
}

/* Several rows may share one file, which goes with the last of them. */
static int remove_unless_kept(const struct server *server, const char *hash, struct message *error)
{
    int64_t is_kept = expiry_is_kept(server->db, hash, error);
    return is_kept == 0 ? blobs_remove(server->config->data, hash, error) : (int)MIN(is_kept, 0);
}

/* Returns how many it has looked at. */
static int remove_released(const struct server *server, struct message *error)
{
    cleanup_list(text) released = {0};
    int status = expiry_list_released(server->db, BLOBS_PER_STEP, &released, error);
    if (status < 0 || released.count == 0)
        return status;
    /* A file that cannot be removed must not hold up the rest. */
    FOR_EACH (hash, released)
        if (remove_unless_kept(server, hash, error) < 0)
            SERVER_LOG("retention: %s", error->en);
    return expiry_forget_released(server->db, released, error);
}

static int remove_strays(const struct server *server, struct message *error)
{
    int count = 0;
    for (; count < BLOBS_PER_STEP; count++) {
        g_autofree char *hash = blobs_take_stray();
        if (!hash)
            break;
        if (remove_unless_kept(server, hash, error) < 0)
            return -1;
    }
    return count;
}

/* Returns 1 if there may be more to do at once. */
static int take_step(struct retention *retention, struct message *error)
{
    const struct server *server = retention->server;
    cleanup_fd int claim = blobs_claim(server->config->data, error);
    if (claim < 0)
        return errno == EWOULDBLOCK ? 0 : -1;
    int stray_count = remove_strays(server, error);
    int has_jobs = stray_count < 0 ? -1 : continue_round(retention, error);
    int released_count = has_jobs < 0 ? -1 : remove_released(server, error);
    if (released_count < 0)
        return -1;
    return has_jobs || MAX(stray_count, released_count) == BLOBS_PER_STEP;
}

static void on_timer(uv_timer_t *timer)
{
    struct message error;
    int has_more = take_step(timer->data, &error);
    if (has_more < 0)
        SERVER_LOG("retention: %s", error.en);
    int delay_ms = has_more ? BUSY_INTERVAL_MS : IDLE_INTERVAL_MS;
    uv_timer_start(timer, on_timer, has_more < 0 ? FAILURE_INTERVAL_MS : delay_ms, 0);
}

void retention_start(struct retention *retention, struct server *server)
{
    *retention = (struct retention){.server = server};
    uv_timer_init(server->loop, &retention->timer);
    retention->timer.data = retention;
    uv_timer_start(&retention->timer, on_timer, 0, 0);
}
