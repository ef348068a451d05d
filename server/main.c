/* npud: opens the pool's state, serves it until a signal comes, and closes it. */
#include <locale.h>
#include <sodium.h>

#include "common/cleanup.h"
#include "common/prefix.h"
#include "common/problem/folder.h"
#include "server/base/listener.h"
#include "server/jobs/queue.h"
#include "server/local_worker.h"
#include "server/monitoring/metrics.h"
#include "server/pages/html.h"
#include "server/readiness.h"
#include "server/revisions/backlog.h"
#include "server/routes/daemon.h"
#include "server/routes/description.h"
#include "server/routes/routes.h"
#include "server/schedule/dispatch.h"
#include "server/store/data_folder.h"
#include "server/store/problems.h"
#include "server/upkeep/backup.h"
#include "server/upkeep/check.h"
#include "server/upkeep/retention.h"
#include "server/webhooks/courier.h"

enum {
    EXIT_USAGE = 2,
    EXPIRY_CHECK_INTERVAL_MS = 500,
};

/* The first SIGTERM lets the local worker finish its jobs. Any other signal cuts that short. */
static bool stop_was_asked, is_in_haste;

static void on_stop_signal(uv_signal_t *handle, int number)
{
    is_in_haste = stop_was_asked || number != SIGTERM;
    stop_was_asked = true;
    uv_stop(handle->loop);
}

static void on_expiry_check(uv_timer_t *timer)
{
    queue_take_back_expired(timer->data);
    queue_expire_grants(timer->data);
}

static void run_until_signal(struct server *server, int listen_fd)
{
    /* They stay open until the process ends, so that a second signal cannot kill it. */
    static uv_signal_t interrupt, terminate;
    static uv_timer_t expiry;
    static struct retention retention;
    uv_signal_init(server->loop, &interrupt);
    uv_signal_init(server->loop, &terminate);
    uv_signal_start(&interrupt, on_stop_signal, SIGINT);
    uv_signal_start(&terminate, on_stop_signal, SIGTERM);
    uv_timer_init(server->loop, &expiry);
    expiry.data = server;
    uv_timer_start(&expiry, on_expiry_check, EXPIRY_CHECK_INTERVAL_MS, EXPIRY_CHECK_INTERVAL_MS);
    retention_start(&retention, server);
    backlog_start(server);

    g_autofree char *url = listener_url(listen_fd, server->config->tls_certificate != NULL, false);
    printf("listening on %s\n", url);
    fflush(stdout);
    readiness_announce();
    uv_run(server->loop, UV_RUN_DEFAULT);
    uv_timer_stop(&expiry);
    uv_timer_stop(&retention.timer);
}

/* A certificate seldom names the loopback address, so under TLS the worker gets a plain port. */
static char *open_url_for_worker(struct server *server, struct daemon *daemon, int listen_fd,
                                 struct message *error)
{
    if (!server->config->tls_certificate)
        return listener_url(listen_fd, false, true);
    int plain_fd = listener_open("127.0.0.1:0", error);
    if (plain_fd < 0 || daemon_listen(daemon, plain_fd, false, error) < 0)
        return NULL;
    return listener_url(plain_fd, false, true);
}

static int run_with_local_worker(struct server *server, struct daemon *daemon, int listen_fd,
                                 struct message *error)
{
    int64_t account_id = data_folder_provide_account(server->config->data, server->db,
                                                     LOCAL_WORKER_ACCOUNT, ROLE_WORKER, error);
    if (account_id < 0)
        return -1;
    /* The last run's local worker ended with it, so there is no use in waiting for its leases. */
    queue_take_back_from(server, account_id, JOB_RETURN_RELEASED);

    struct local_worker *worker = NULL;
    if (server->config->local_workers > 0) {
        g_autofree char *url = open_url_for_worker(server, daemon, listen_fd, error);
        worker = url ? local_worker_start(server, url, account_id, error) : NULL;
        if (!worker)
            return -1;
    }
    run_until_signal(server, listen_fd);
    if (worker) {
        local_worker_drain(worker, &is_in_haste);
        local_worker_stop(worker);
    }
    return 0;
}

static int serve_database(struct server *server, struct problem_list shipped, struct message *error)
{
    const struct config *config = server->config;
    if (problems_add_shipped(server->db, shipped, error) < 0 ||
        problems_read_newest(server->db, &server->problems, error) < 0 ||
        data_folder_provide_account(config->data, server->db, "admin", ROLE_ADMIN, error) < 0 ||
        data_folder_provide_account(config->data, server->db, "worker", ROLE_WORKER, error) < 0 ||
        leases_prepare(server->db, config->lease_s, error) < 0)
        return -1;
    int listen_fd = listener_open(config->listen, error);
    if (listen_fd < 0)
        return -1;
    struct daemon *daemon = daemon_start(server, ROUTE_TABLES, html_show_dead_end);
    struct courier *courier = courier_start(server);
    int status = daemon_listen(daemon, listen_fd, config->tls_certificate != NULL, error);
    if (status == 0)
        status = run_with_local_worker(server, daemon, listen_fd, error);
    backlog_stop();
    courier_stop(courier);
    daemon_stop(daemon);
    return status;
}

static int serve(const struct config *config, struct message *error)
{
    g_autofree char *problem_folder = prefix_path("share/npupool/problems");
    cleanup_list(problem) shipped = {0};
    if (problem_load_all(problem_folder, &shipped, error) < 0)
        return -1;
    cleanup_fd int lock = data_folder_lock(config->data, error);
    struct db *db = lock < 0 ? NULL : data_folder_open(config->data, error);
    if (!db)
        return -1;
    struct server server = {.config = config, .loop = uv_default_loop(), .db = db};
    server.topics = topics_new();
    server.metrics = metrics_new();
    int status = dispatch_open(&server, error) < 0 ? -1 : serve_database(&server, shipped, error);
    problem_list_clear(&server.problems);
    dispatch_close(&server);
    metrics_free(server.metrics);
    topics_free(server.topics);
    db_close(db);
    return status;
}

static int run_command(const struct config *config, struct message *error)
{
    if (sodium_init() < 0)
        return FAIL_INTERNAL(error, "cannot start libsodium");
    switch (config->command) {
    case COMMAND_CHECK:
        return check_data_folder(config->data, error);
    case COMMAND_BACKUP:
        return backup_copy_pool(config->data, config->backup, error);
    case COMMAND_RESTORE:
        return backup_copy_pool(config->backup, config->data, error);
    case COMMAND_OPENAPI: {
        g_autofree char *description = description_print(ROUTE_TABLES);
        return puts(description) < 0 ? FAIL_ERRNO(error, "cannot print") : 0;
    }
    default:
        return serve(config, error);
    }
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    signal(SIGPIPE, SIG_IGN);
    struct config config;
    struct message error;
    int status = EXIT_SUCCESS;
    if (config_load(&config, argc, argv, &error) < 0)
        status = EXIT_USAGE;
    else if (config.only_check)
        config_print(&config);
    else if (run_command(&config, &error) < 0)
        status = EXIT_FAILURE;
    if (status != EXIT_SUCCESS)
        fprintf(stderr, "npud: %s\n", message_localized(&error));
    config_clear(&config);
    return status;
}
