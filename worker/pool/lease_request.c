#include "worker/pool/lease_request.h"

#include <stdatomic.h>
#include <unistd.h>

#include "common/event.h"
#include "common/log.h"

enum {
    FIRST_RETRY_MS = 50,
    LONGEST_RETRY_MS = 1000,
    STATUS_SERVER_FAULT = 500,
    STATUS_DISK_FULL = 507,
};

/* Shared by all threads, so that one outage is one line. */
static atomic_bool server_is_away;

/* The server's own fault, such as a full disk, may pass, and a result is worth the wait. */
static bool is_worth_repeating(const struct http_request *request, const http_response *response)
{
    return http_failure_is_transient(response) || response->status == STATUS_DISK_FULL ||
           (response->status == STATUS_SERVER_FAULT && !request->download_fd);
}

static bool has_run_out(enum patience patience, const struct lease *lease, int beats,
                        const http_response *response)
{
    static const int BEATS[] = {
        [PATIENCE_FOR_FILES] = 3, [PATIENCE_FOR_LOG] = 10, [PATIENCE_FOR_VERDICT] = 30};
    return beats >= BEATS[patience] ||
           (patience == PATIENCE_FOR_FILES && response->status == STATUS_DISK_FULL) ||
           (patience != PATIENCE_FOR_VERDICT && response->status &&
            event_wait(lease->cancel_fd, 0));
}

static int empty_file(int fd, struct message *error)
{
    if (ftruncate(fd, 0) < 0 || lseek(fd, 0, SEEK_SET) < 0)
        return FAIL_ERRNO(error, "cannot empty a download");
    return 0;
}

int lease_request(const struct lease *lease, struct http_connection *connection,
                  struct http_request request, enum patience patience, int give_up_fd,
                  http_response *response, struct message *error)
{
    g_autofree char *path = g_strconcat("/api/v1/worker/leases/", lease->id, request.path, NULL);
    request.path = path;
    const char *job_id = lease->job ? lease->job->id : NULL;
    struct maybe_integer beats_at_failure = {0};
    for (int delay_ms = FIRST_RETRY_MS;; delay_ms = MIN(2 * delay_ms, LONGEST_RETRY_MS)) {
        if (request.download_fd && empty_file(*request.download_fd, error) < 0)
            return -1;
        int beats = beats_at_failure.is_set ? lease->beat_count - (int)beats_at_failure.value : 0;
        if (http_send(connection, &request, response, error) == 0) {
            if (atomic_exchange(&server_is_away, false))
                log_event("server_back", "job", job_id);
            return 0;
        }
        if (!beats_at_failure.is_set)
            beats_at_failure = some_integer(lease->beat_count);
        if (!is_worth_repeating(&request, response) ||
            has_run_out(patience, lease, beats, response) || event_wait(give_up_fd, delay_ms))
            return -1;
        if (!atomic_exchange(&server_is_away, true))
            log_warning(job_id, "waiting for the server: %s", error->en);
    }
}
