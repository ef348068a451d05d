#include "worker/pool/lease.h"

#include <sodium.h>
#include <sys/mman.h>

#include "common/cleanup.h"
#include "common/event.h"
#include "common/log.h"
#include "worker/pool/lease_progress.h"

enum {
    ID_BYTES = 16,
    /* A worker that is stopping does not wait long for a silent server. */
    RELEASE_TIMEOUT_S = 5,
    STATUS_GONE = 410,
};

static int send_main(struct lease *lease, struct http_request request, enum patience patience,
                     http_response *response, struct message *error)
{
    const struct lease_links *links = lease->links;
    return lease_request(lease, links->main, request, patience, links->stop_fd, response, error);
}

/* Each answer comes when the next beat is due, or at once if the user cancels. */
static void *keep_alive(void *context)
{
    struct lease *lease = context;
    struct http_connection *connection = lease->links->heartbeat;
    http_connection_set_abort_fd(connection, lease->end_fd);
    g_autoptr(cJSON) beat = cJSON_CreateObject();
    struct http_request request = {.path = "/heartbeat", .json = beat};
    g_auto(http_response) response = {0};
    struct message error;
    while (lease_request(lease, connection, request, PATIENCE_FOR_VERDICT, lease->end_fd, &response,
                         &error) == 0) {
        lease->beat_count++;
        if (json_is_true(response.json, "cancel")) {
            event_set(lease->cancel_fd);
            json_set(beat, "cancelling", cJSON_CreateTrue());
        }
    }
    event_set(lease->cancel_fd);
    return NULL;
}

/* The worker names the lease, so that asking again after a lost answer takes no second job. */
static struct lease *lease_new(const struct lease_links *links, struct message *error)
{
    unsigned char bytes[ID_BYTES];
    char id[2 * ID_BYTES + 1];
    randombytes_buf(bytes, sizeof bytes);
    struct lease *lease = g_new(struct lease, 1);
    *lease = (struct lease){
        .links = links,
        .id = g_strdup(sodium_bin2hex(id, sizeof id, bytes, sizeof bytes)),
        .cancel_fd = eventfd(0, EFD_CLOEXEC),
        .end_fd = eventfd(0, EFD_CLOEXEC),
    };
    if (lease->cancel_fd < 0 || lease->end_fd < 0) {
        message_set_errno(error, "cannot make an eventfd");
        g_clear_pointer(&lease, lease_free);
    }
    return lease;
}

int lease_take(const struct lease_links *links, const cJSON *offer, struct lease **taken,
               struct message *error)
{
    *taken = NULL;
    struct lease *lease = lease_new(links, error);
    if (!lease)
        return -1;
    struct http_request request = {.method = "PUT", .path = "?wait=25", .json = offer};
    g_auto(http_response) response = {0};
    http_connection_set_abort_fd(links->main, links->drain_fd);
    int status = lease_request(lease, links->main, request, PATIENCE_FOR_VERDICT, links->drain_fd,
                               &response, error);
    http_connection_set_abort_fd(links->main, links->stop_fd);
    if (status < 0 || !response.json) {
        bool gave_up = status < 0 && event_wait(links->drain_fd, 0);
        /* The server may have granted the lease just as the request was given up. */
        if (gave_up)
            lease_release(lease);
        lease_free(lease);
        return gave_up ? 0 : status;
    }
    lease->job = g_steal_pointer(&response.json);
    lease->heartbeat = g_thread_new("heartbeat", keep_alive, lease);
    lease->progress = lease_progress_start(lease);
    *taken = lease;
    return 0;
}

void lease_free(struct lease *lease)
{
    if (lease->progress)
        lease_progress_end(lease->progress);
    if (lease->heartbeat) {
        event_set(lease->end_fd);
        g_thread_join(lease->heartbeat);
    }
    fd_clear(&lease->cancel_fd);
    fd_clear(&lease->end_fd);
    cJSON_Delete(lease->job);
    g_free(lease->id);
    g_free(lease);
}

int lease_download(struct lease *lease, struct message *error)
{
    cleanup_fd int fd = memfd_create("upload", MFD_CLOEXEC);
    if (fd < 0)
        return FAIL_ERRNO(error, "cannot make a file for the upload");
    g_auto(http_response) response = {0};
    if (send_main(lease, (struct http_request){.path = "/upload", .download_fd = &fd},
                  PATIENCE_FOR_VERDICT, &response, error) < 0)
        return -1;
    lseek(fd, 0, SEEK_SET);
    return fd_steal(&fd);
}

static void log_failure(const struct lease *lease, const struct message *error)
{
    if (!event_wait(lease->links->stop_fd, 0))
        log_warning(json_string(lease->job, "id", NULL), "%s", error->en);
}

static void take_stages(void *lease, const cJSON *stages)
{
    lease_progress_set_stages(((struct lease *)lease)->progress, stages);
}

static void take_log(void *lease, const char *bytes, size_t length)
{
    lease_progress_add_log(((struct lease *)lease)->progress, bytes, length);
}

/*
 * Gives no answer if the job is to leave. The server would end a cancelled job by itself, and so
 * without its notes, such as the one on a log that was cut.
 */
static int ask_to_go_on(struct lease *lease, struct http_request request, cJSON **answer,
                        struct message *error)
{
    /* The answer may end the job, and its log with it. */
    lease_progress_flush(lease->progress);
    if (event_wait(lease->cancel_fd, 0))
        return FAIL_INTERNAL(error, "the job was cancelled");
    g_auto(http_response) response = {0};
    if (send_main(lease, request, PATIENCE_FOR_VERDICT, &response, error) < 0)
        log_failure(lease, error);
    else
        *answer = g_steal_pointer(&response.json);
    return 0;
}

static int route(void *lease, const cJSON *found, cJSON **assignment, struct message *error)
{
    return ask_to_go_on(lease, (struct http_request){.path = "/route", .json = found}, assignment,
                        error);
}

static int grant_device(void *lease, double *limit_s, struct message *error)
{
    g_autoptr(cJSON) answer = NULL;
    const struct http_request request = {.method = "POST", .path = "/device"};
    if (ask_to_go_on(lease, request, &answer, error) < 0)
        return -1;
    *limit_s = json_number(answer, "time_limit_s", 0);
    return 0;
}

static int send_file(struct lease *lease, const char *path, int fd, struct message *error)
{
    struct http_request request = {.method = "PUT", .path = path, .upload_fd = &fd};
    g_auto(http_response) response = {0};
    return send_main(lease, request, PATIENCE_FOR_FILES, &response, error);
}

static int send_artifacts(void *lease, int archive_fd, struct message *error)
{
    return send_file(lease, "/artifacts", archive_fd, error);
}

static int send_changes(void *lease, int fd, struct message *error)
{
    return send_file(lease, "/changes", fd, error);
}

struct job_owner lease_as_owner(struct lease *lease, int cancel_fd)
{
    return (struct job_owner){
        .context = lease,
        .cancel_fd = cancel_fd,
        .on_stages = take_stages,
        .on_log = take_log,
        .route = route,
        .grant_device = grant_device,
        .keep_artifacts = send_artifacts,
        .keep_changes = send_changes,
    };
}

int lease_send_result(struct lease *lease, const cJSON *result, struct message *error)
{
    g_auto(http_response) response = {0};
    struct http_request request = {.path = "/result", .json = result};
    if (send_main(lease, request, PATIENCE_FOR_VERDICT, &response, error) == 0)
        return 0;
    log_failure(lease, error);
    return response.status == STATUS_GONE || response.aborted ? 0 : -1;
}

void lease_release(struct lease *lease)
{
    const struct lease_links *links = lease->links;
    struct http_request request = {
        .method = "DELETE", .path = "", .idle_timeout_s = RELEASE_TIMEOUT_S};
    g_auto(http_response) response = {0};
    struct message error;
    /* A worker that is leaving still sends this, but only once: the lease expires anyway. */
    http_connection_set_abort_fd(links->main, -1);
    lease_request(lease, links->main, request, PATIENCE_FOR_VERDICT, links->drain_fd, &response,
                  &error);
    http_connection_set_abort_fd(links->main, links->stop_fd);
}
