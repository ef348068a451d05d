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
    g_auto(http_response) response = {0};
    struct message error;
    for (struct heartbeat beat = {0};; lease->beat_count++) {
        g_autoptr(cJSON) json = heartbeat_to_json(&beat);
        if (lease_request(lease, connection,
                          (struct http_request){.path = "/heartbeat", .json = json},
                          PATIENCE_FOR_VERDICT, lease->end_fd, &response, &error) < 0)
            break;
        cleanup_record(heartbeat_answer) answer = heartbeat_answer_from_json(response.json);
        beat.cancelling |= answer->cancel;
        if (answer->cancel)
            event_set(lease->cancel_fd);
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

int lease_take(const struct lease_links *links, const struct offer *offer, struct lease **taken,
               struct message *error)
{
    *taken = NULL;
    struct lease *lease = lease_new(links, error);
    if (!lease)
        return -1;
    g_autoptr(cJSON) json = offer_to_json(offer);
    struct http_request request = {.method = "PUT", .path = "?wait=25", .json = json};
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
    lease->job = leased_job_from_json(response.json);
    /* A newer server's kind of job must not be taken for the default one. */
    lease->job->asked.options.kind = job_kind_find(json_string(response.json, "kind", NULL));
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
    leased_job_free(lease->job);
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
        log_warning(lease->job->id, "%s", error->en);
}

static void take_stages(void *lease, struct stage_report_list stages)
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

static int route(void *lease, const struct upload_facts *found, struct assignment **assignment,
                 struct message *error)
{
    g_autoptr(cJSON) json = upload_facts_to_json(found);
    g_autoptr(cJSON) answer = NULL;
    const struct http_request request = {.path = "/route", .json = json};
    if (ask_to_go_on(lease, request, &answer, error) < 0)
        return -1;
    *assignment = answer ? assignment_from_json(answer) : NULL;
    return 0;
}

static int grant_device(void *lease, double *limit_s, struct message *error)
{
    g_autoptr(cJSON) answer = NULL;
    const struct http_request request = {.method = "POST", .path = "/device"};
    if (ask_to_go_on(lease, request, &answer, error) < 0)
        return -1;
    cleanup_record(device_grant) grant = device_grant_from_json(answer);
    *limit_s = grant->time_limit_s;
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
        .user_id = lease->job->user_id,
        .cancel_fd = cancel_fd,
        .on_stages = take_stages,
        .on_log = take_log,
        .route = route,
        .grant_device = grant_device,
        .keep_artifacts = send_artifacts,
        .keep_changes = send_changes,
    };
}

/* Fails if the server still waits for a result. A failure is logged. */
static int send_result(struct lease *lease, const struct job_result *result, struct message *error)
{
    g_auto(http_response) response = {0};
    g_autoptr(cJSON) json = job_result_to_json(result);
    /* An empty list says nothing, and is left out. */
    for (cJSON *member = json->child, *next; member; member = next) {
        next = member->next;
        if (cJSON_IsArray(member) && !member->child)
            cJSON_Delete(cJSON_DetachItemViaPointer(json, member));
    }
    struct http_request request = {.path = "/result", .json = json};
    if (send_main(lease, request, PATIENCE_FOR_VERDICT, &response, error) == 0)
        return 0;
    log_failure(lease, error);
    return response.status == STATUS_GONE || response.aborted ? 0 : -1;
}

void lease_deliver(struct lease *lease, struct job_result *result)
{
    struct message note, cause;
    MESSAGE_SET(&note, "The server did not take all of the log.", "服务器未能接收完整的日志。");
    if (!lease_progress_end(g_steal_pointer(&lease->progress)))
        notes_add(&result->report.notes, &note);
    if (send_result(lease, result, &cause) == 0)
        return;
    record_replace(job_report_type(), &result->report, job_report_new());
    g_clear_pointer(&result->fingerprint, fingerprint_free);
    message_format(note.en, "The server took the verdict, but not its details: %s", cause.en);
    message_format(note.zh, "服务器已记录结果，但未能接收其详情：%s", cause.zh);
    notes_add(&result->report.notes, &note);
    /* If this fails too, the lease expires, and the job counts as having lost its worker. */
    send_result(lease, result, &cause);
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
