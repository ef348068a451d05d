#include "server/local_worker.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/prefix.h"
#include "server/jobs/queue.h"
#include "server/store/data_folder.h"

enum {
    FIRST_RESTART_DELAY_MS = 500,
    LONGEST_RESTART_DELAY_MS = 60000,
    STOP_DEADLINE_MS = 10000,
};

struct local_worker {
    struct server *server;
    int64_t account_id;
    char **command;
    GPid pid; /* 0 while none runs. */
    uint64_t started_ms;
    uint64_t restart_delay_ms;
    bool stopping;
    uv_signal_t child_signal;
    uv_timer_t timer;
};

/* Runs between fork and exec, which uv_spawn has no hook for. */
static void tie_to_server(void *server_pid)
{
    /* Ctrl-C then reaches only the server, which stops the worker in good order. */
    setsid();
    /* A server that a shell started in the background would pass on its deafness to SIGINT. */
    signal(SIGINT, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGINT);
    if (getppid() != GPOINTER_TO_INT(server_pid))
        _exit(1);
}

static int spawn(struct local_worker *worker, struct message *error)
{
    g_autoptr(GError) cause = NULL;
    worker->started_ms = uv_now(worker->server->loop);
    if (!g_spawn_async(NULL, worker->command, NULL,
                       G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, tie_to_server,
                       GINT_TO_POINTER(getpid()), &worker->pid, &cause))
        return FAIL_INTERNAL(error, "%s", cause->message);
    return 0;
}

static void restart_later(struct local_worker *worker);

static void on_restart(uv_timer_t *timer)
{
    struct message error;
    if (spawn(timer->data, &error) < 0) {
        SERVER_LOG("%s", error.en);
        restart_later(timer->data);
    }
}

static void restart_later(struct local_worker *worker)
{
    bool was_healthy = uv_now(worker->server->loop) - worker->started_ms > LONGEST_RESTART_DELAY_MS;
    uint64_t delay_ms = was_healthy ? 0 : 2 * worker->restart_delay_ms;
    worker->restart_delay_ms = CLAMP(delay_ms, FIRST_RESTART_DELAY_MS, LONGEST_RESTART_DELAY_MS);
    SERVER_LOG("the local worker ended, and starts again in %.1f s",
               (double)worker->restart_delay_ms / 1000);
    uv_timer_start(&worker->timer, on_restart, worker->restart_delay_ms, 0);
}

static void on_child_signal(uv_signal_t *handle, int number G_GNUC_UNUSED)
{
    struct local_worker *worker = handle->data;
    if (!worker->pid || waitpid(worker->pid, NULL, WNOHANG) != worker->pid)
        return;
    worker->pid = 0;
    queue_take_back_from(worker->server, worker->account_id,
                         worker->stopping ? JOB_RETURN_RELEASED : JOB_RETURN_LOST);
    if (!worker->stopping)
        restart_later(worker);
}

static char **make_command(const struct config *config, const char *url)
{
    g_autofree char *program = prefix_path("bin/npu-worker");
    g_autofree char *token_file = data_folder_token_path(config->data, LOCAL_WORKER_ACCOUNT);
    g_autofree char *slots = g_strdup_printf("%.0f", config->local_workers);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, program, "--server", url, "--token-file", token_file, "--name",
                            "local", "--backend", "cpu", "--slots", slots, NULL);
    return g_strv_builder_end(command);
}

struct local_worker *local_worker_start(struct server *server, const char *url, int64_t account_id,
                                        struct message *error)
{
    struct local_worker *worker = g_new0(struct local_worker, 1);
    worker->server = server;
    worker->account_id = account_id;
    worker->command = make_command(server->config, url);
    uv_timer_init(server->loop, &worker->timer);
    uv_signal_init(server->loop, &worker->child_signal);
    worker->timer.data = worker->child_signal.data = worker;
    uv_signal_start(&worker->child_signal, on_child_signal, SIGCHLD);
    if (spawn(worker, error) < 0)
        g_clear_pointer(&worker, local_worker_stop);
    return worker;
}

static void on_drain_deadline(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

void local_worker_drain(struct local_worker *worker, const bool *in_haste)
{
    worker->stopping = true;
    uv_timer_start(&worker->timer, on_drain_deadline,
                   (uint64_t)(worker->server->config->drain_s * 1000), 0);
    if (worker->pid && !*in_haste)
        kill(worker->pid, SIGTERM);
    while (worker->pid && !*in_haste && uv_is_active((uv_handle_t *)&worker->timer))
        uv_run(worker->server->loop, UV_RUN_ONCE);
}

static void on_stop_deadline(uv_timer_t *timer)
{
    const struct local_worker *worker = timer->data;
    if (worker->pid)
        kill(worker->pid, SIGKILL);
}

void local_worker_stop(struct local_worker *worker)
{
    uv_loop_t *loop = worker->server->loop;
    worker->stopping = true;
    uv_timer_start(&worker->timer, on_stop_deadline, STOP_DEADLINE_MS, 0);
    if (worker->pid)
        kill(worker->pid, SIGINT);
    while (worker->pid)
        uv_run(loop, UV_RUN_ONCE);
    uv_close((uv_handle_t *)&worker->timer, NULL);
    uv_close((uv_handle_t *)&worker->child_signal, NULL);
    uv_run(loop, UV_RUN_NOWAIT);
    g_strfreev(worker->command);
    g_free(worker);
}
