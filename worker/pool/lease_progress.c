#include "worker/pool/lease_progress.h"

#include <string.h>

#include "common/utf8.h"

enum {
    LOG_PIECE_BYTES = 256 << 10,
};

struct lease_progress {
    const struct lease *lease;
    GThread *thread;
    size_t sent_bytes; /* The thread's own, as is the next. */
    bool was_refused;

    GMutex mutex; /* For all that follows. */
    GCond changed;
    struct stage_report_list stages; /* Empty once they are sent. */
    GString *log;
    bool sending;
    bool ending;
};

/* Until the end, the start of a character waits for its rest. */
static size_t sendable_log_length(const struct lease_progress *progress)
{
    const GString *log = progress->log;
    if (progress->ending && log->len <= LOG_PIECE_BYTES)
        return log->len;
    return utf8_whole_length(log->str, MIN(log->len, LOG_PIECE_BYTES));
}

static bool has_news(const struct lease_progress *progress)
{
    return progress->stages.count > 0 || sendable_log_length(progress) > 0;
}

/* Waits for news. Returns NULL at the end. */
static cJSON *next_report(struct lease_progress *progress)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&progress->mutex);
    progress->sending = false;
    g_cond_broadcast(&progress->changed);
    while (!has_news(progress) && !progress->ending)
        g_cond_wait(&progress->changed, &progress->mutex);
    if (!has_news(progress))
        return NULL;

    size_t length = sendable_log_length(progress);
    g_autofree char *text = g_utf8_make_valid(progress->log->str, (gssize)length);
    g_string_erase(progress->log, 0, (gssize)length);
    cJSON *report = progress_report_to_json(
        &(struct progress_report){progress->stages, text, (int64_t)progress->sent_bytes});
    stage_report_list_clear(&progress->stages);
    progress->sent_bytes += strlen(text);
    progress->sending = true;
    return report;
}

static void *send_reports(void *context)
{
    struct lease_progress *progress = context;
    const struct lease_links *links = progress->lease->links;
    for (;;) {
        g_autoptr(cJSON) report = next_report(progress);
        if (!report)
            return NULL;
        /* After a refusal the rest is dropped. The heartbeat notices if the lease has ended. */
        g_auto(http_response) response = {0};
        struct message error;
        struct http_request request = {.path = "/progress", .json = report};
        progress->was_refused =
            progress->was_refused ||
            lease_request(progress->lease, links->progress, request, PATIENCE_FOR_LOG,
                          links->stop_fd, &response, &error) < 0;
    }
}

struct lease_progress *lease_progress_start(const struct lease *lease)
{
    struct lease_progress *progress = g_new0(struct lease_progress, 1);
    progress->lease = lease;
    progress->log = g_string_new(NULL);
    g_mutex_init(&progress->mutex);
    g_cond_init(&progress->changed);
    progress->thread = g_thread_new("progress", send_reports, progress);
    return progress;
}

void lease_progress_set_stages(struct lease_progress *progress, struct stage_report_list stages)
{
    g_mutex_lock(&progress->mutex);
    stage_report_list_clear(&progress->stages);
    FOR_EACH (stage, stages)
        LIST_ADD(progress->stages, stage_report_copy(stage));
    g_cond_broadcast(&progress->changed);
    g_mutex_unlock(&progress->mutex);
}

void lease_progress_add_log(struct lease_progress *progress, const char *bytes, size_t length)
{
    g_mutex_lock(&progress->mutex);
    g_string_append_len(progress->log, bytes, (gssize)length);
    g_cond_broadcast(&progress->changed);
    g_mutex_unlock(&progress->mutex);
}

void lease_progress_flush(struct lease_progress *progress)
{
    g_mutex_lock(&progress->mutex);
    while (progress->sending || has_news(progress))
        g_cond_wait(&progress->changed, &progress->mutex);
    g_mutex_unlock(&progress->mutex);
}

bool lease_progress_end(struct lease_progress *progress)
{
    g_mutex_lock(&progress->mutex);
    progress->ending = true;
    g_cond_broadcast(&progress->changed);
    g_mutex_unlock(&progress->mutex);
    g_thread_join(progress->thread);
    g_string_free(progress->log, TRUE);
    g_cond_clear(&progress->changed);
    g_mutex_clear(&progress->mutex);
    bool is_whole = !progress->was_refused;
    g_free(progress);
    return is_whole;
}
