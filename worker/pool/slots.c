#include "worker/pool/slots.h"

#include <signal.h>
#include <sodium.h>
#include <stdatomic.h>
#include <sys/epoll.h>

#include "common/cleanup.h"
#include "common/event.h"
#include "common/log.h"
#include "sandbox/scratch.h"
#include "worker/pool/lease.h"
#include "worker/proof/proof.h"
#include "worker/proof/self_test.h"

enum {
    ROOM_CHECK_INTERVAL_MS = 1000,
    IDLE_CHECK_INTERVAL_MS = 250,
};

struct slot {
    struct pipeline *pipeline;
    const char *worker_name;
    struct lease_links links;
    GThread *thread;
    _Atomic int64_t busy_until_us; /* INT64_MAX while it has a job. */
    int status;
    struct message error;
};

/* A signal handler has no other way to reach them. */
static int drain_fd = -1, stop_fd = -1;

static void stop_slots(void)
{
    event_set(drain_fd);
    event_set(stop_fd);
}

static void on_stop_signal(int number)
{
    if (number == SIGTERM && !event_wait(drain_fd, 0))
        event_set(drain_fd);
    else
        stop_slots();
}

/* Returns a descriptor that is readable while either of these is. */
static int watch_either(int first_fd, int second_fd, struct message *error)
{
    cleanup_fd int fd = epoll_create1(EPOLL_CLOEXEC);
    struct epoll_event readable = {.events = EPOLLIN};
    if (fd < 0 || epoll_ctl(fd, EPOLL_CTL_ADD, first_fd, &readable) < 0 ||
        epoll_ctl(fd, EPOLL_CTL_ADD, second_fd, &readable) < 0)
        return FAIL_ERRNO(error, "cannot watch for a cancel");
    return fd_steal(&fd);
}

static struct job_result *run_job(struct slot *slot, struct lease *lease)
{
    struct message error;
    cleanup_fd int cancel_fd = watch_either(lease->cancel_fd, stop_fd, &error);
    cleanup_fd int upload_fd = cancel_fd < 0 ? -1 : lease_download(lease, &error);
    if (upload_fd < 0) {
        struct message reason;
        MESSAGE_SET(&reason, "The worker could not start the job: %s", "worker 无法开始此作业：%s",
                    error.en);
        return result_of_verdict(VERDICT_SYSTEM_ERROR, &reason);
    }
    const struct job_owner owner = lease_as_owner(lease, cancel_fd);
    const struct job_request *request = &lease->job->asked;
    return (request->options.kind == JOB_CHECK ? proof_run : pipeline_run)(slot->pipeline, request,
                                                                           upload_fd, &owner);
}

/* A job that the worker's own stop cut short has no verdict yet, and goes to another worker. */
static void serve_lease(struct slot *slot, struct lease *lease)
{
    const char *job_id = lease->job->id;
    log_event("job_taken", "job", job_id);
    cleanup_record(job_result) result = run_job(slot, lease);
    if (result && !event_wait(stop_fd, 0)) {
        log_event("job_done", "job", job_id, "verdict", verdict_name(result->verdict));
        lease_deliver(lease, result);
    }
    if (event_wait(stop_fd, 0))
        lease_release(lease);
}

static struct offer *make_offer(const struct slot *slot)
{
    struct offer *offer = backend_offer(slot->pipeline->backend);
    offer->worker =
        g_strdup(slot->worker_name)
            ?: g_strconcat(g_get_host_name(), "-", backend_kind_name(offer->backend), NULL);
    return offer;
}

/* A worker whose disk is full would fail one job after another. */
static void wait_for_room(void)
{
    if (!scratch_disk_has_room())
        log_warning(NULL, "%s is full, so this slot takes no jobs for now", g_get_tmp_dir());
    for (bool is_draining = false; !is_draining && !scratch_disk_has_room();)
        is_draining = event_wait(drain_fd, ROOM_CHECK_INTERVAL_MS);
}

static void *run_slot(void *context)
{
    struct slot *slot = context;
    while (slot->status == 0 && !event_wait(drain_fd, 0)) {
        struct lease *lease;
        cleanup_record(offer) offer = make_offer(slot);
        slot->status = lease_take(&slot->links, offer, &lease, &slot->error);
        if (!lease)
            continue;
        slot->busy_until_us = INT64_MAX;
        if (scratch_disk_has_room())
            serve_lease(slot, lease);
        else
            lease_release(lease);
        lease_free(lease);
        slot->busy_until_us = g_get_monotonic_time();
        wait_for_room();
    }
    if (slot->status < 0)
        stop_slots();
    return NULL;
}

static int connect_slot(struct slot *slot, const char *url, const char *token,
                        struct message *error)
{
    struct lease_links *links = &slot->links;
    struct http_connection **connections[] = {&links->main, &links->heartbeat, &links->progress};
    links->stop_fd = stop_fd;
    links->drain_fd = drain_fd;
    for (size_t i = 0; i < G_N_ELEMENTS(connections); i++) {
        *connections[i] = http_connection_new(url, token, error);
        if (!*connections[i])
            return -1;
        http_connection_set_abort_fd(*connections[i], stop_fd);
    }
    return 0;
}

static void end_slot(struct slot *slot)
{
    g_clear_pointer(&slot->thread, g_thread_join);
    g_clear_pointer(&slot->links.main, http_connection_free);
    g_clear_pointer(&slot->links.heartbeat, http_connection_free);
    g_clear_pointer(&slot->links.progress, http_connection_free);
}

static void drain_when_idle(const struct slot *slots, const struct slots_options *options)
{
    const int64_t start_us = g_get_monotonic_time();
    while (!event_wait(drain_fd, IDLE_CHECK_INTERVAL_MS)) {
        int64_t busy_until_us = start_us;
        for (int i = 0; i < options->count; i++)
            busy_until_us = MAX(busy_until_us, slots[i].busy_until_us);
        if ((g_get_monotonic_time() - busy_until_us) / G_USEC_PER_SEC >= options->idle_exit_s) {
            log_event("worker_idle", "message", "no job has come, so the worker leaves");
            event_set(drain_fd);
        }
    }
}

static int catch_stop_signals(const struct slots_options *options, struct message *error)
{
    stop_fd = eventfd(0, EFD_CLOEXEC);
    drain_fd = eventfd(0, EFD_CLOEXEC);
    if (stop_fd < 0 || drain_fd < 0)
        return FAIL_ERRNO(error, "cannot make an eventfd");
    struct sigaction action = {.sa_handler = on_stop_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (options->stops_on_sigcont)
        sigaction(SIGCONT, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    return 0;
}

/* A stop that cuts the test short is no failure. */
static int prove_host(struct pipeline *pipeline, struct message *error)
{
    if (g_strcmp0(g_getenv("NPUPOOL_SKIP_SELF_TEST"), "1") == 0)
        return 0;
    return self_test_all(pipeline, drain_fd, error) < 0 && !event_wait(drain_fd, 0) ? -1 : 0;
}

int slots_serve(struct pipeline *pipeline, const struct slots_options *options,
                struct message *error)
{
    g_autofree char *token = NULL;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(options->token_file, &token, NULL, &cause))
        return FAIL_INTERNAL(error, "%s", cause->message);
    g_strstrip(token);
    if (sodium_init() < 0)
        return FAIL_INTERNAL(error, "cannot start libsodium");

    int status = catch_stop_signals(options, error) < 0 ? -1 : prove_host(pipeline, error);
    g_autofree struct slot *slots = g_new0(struct slot, options->count);
    for (int i = 0; status == 0 && i < options->count; i++) {
        slots[i].pipeline = pipeline;
        slots[i].worker_name = options->name;
        status = connect_slot(&slots[i], options->server_url, token, error);
    }
    for (int i = 0; status == 0 && i < options->count; i++)
        slots[i].thread = g_thread_new("slot", run_slot, &slots[i]);
    if (status == 0 && options->idle_exit_s > 0)
        drain_when_idle(slots, options);
    for (int i = 0; i < options->count; i++) {
        end_slot(&slots[i]);
        if (slots[i].status < 0) {
            status = -1;
            message_format(error->en, "cannot take jobs with the token in %s: %s",
                           options->token_file, slots[i].error.en);
            message_format(error->zh, "无法用 %s 中的令牌领取作业：%s", options->token_file,
                           slots[i].error.zh);
        }
    }
    return status;
}
