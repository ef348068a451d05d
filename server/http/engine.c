#include "server/http/engine.h"

#include "server/http/connections.h"

static const char TLS_VERSIONS[] = "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2";

enum {
    /* For the headers and both buffers. Each event stream keeps all of it in use. */
    CONNECTION_MEMORY_BYTES = 24 << 10,
};

struct engine {
    struct MHD_Daemon *library;
    uv_poll_t poll;
    uv_timer_t timer;
    /* For work that is due now. A timer of 0 would starve the loop's other handles. */
    uv_idle_t idle;
};

static void run_library(struct engine *engine);

static void on_ready(uv_poll_t *poll, int status G_GNUC_UNUSED, int events G_GNUC_UNUSED)
{
    run_library(poll->data);
}

static void on_timer(uv_timer_t *timer)
{
    run_library(timer->data);
}

static void on_idle(uv_idle_t *idle)
{
    run_library(idle->data);
}

static void run_soon(struct engine *engine)
{
    if (!uv_is_closing((uv_handle_t *)&engine->idle))
        uv_idle_start(&engine->idle, on_idle);
}

static void run_library(struct engine *engine)
{
    uv_idle_stop(&engine->idle);
    uv_timer_stop(&engine->timer);
    MHD_run(engine->library);
    MHD_UNSIGNED_LONG_LONG timeout_ms;
    if (MHD_get_timeout(engine->library, &timeout_ms) == MHD_NO)
        return;
    if (timeout_ms == 0)
        run_soon(engine);
    else
        uv_timer_start(&engine->timer, on_timer, timeout_ms, 0);
}

static struct MHD_Daemon *start_library(struct server *server,
                                        const struct engine_handlers *handlers,
                                        const struct engine_credentials *credentials)
{
    /* Without TLS, the list ends at once. */
    struct MHD_OptionItem tls[] = {
        {credentials->key ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END, 0,
         credentials->certificate},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, credentials->key},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, (void *)TLS_VERSIONS},
        {MHD_OPTION_END, 0, NULL},
    };
    // clang-format off
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME |
            (credentials->key ? MHD_USE_TLS : 0),
        0, NULL, NULL, handlers->on_request, handlers->context,
        MHD_OPTION_NOTIFY_COMPLETED, handlers->on_completed, handlers->context,
        MHD_OPTION_NOTIFY_CONNECTION, connections_notice, server->connections,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY_BYTES,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)server->config->idle_s,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_ARRAY, tls,
        MHD_OPTION_END);
    // clang-format on
}

struct engine *engine_start(struct server *server, const struct engine_handlers *handlers,
                            const struct engine_credentials *credentials, struct message *error)
{
    struct MHD_Daemon *library = start_library(server, handlers, credentials);
    if (!library) {
        if (credentials->key)
            MESSAGE_SET(
                error,
                "Cannot serve TLS. %s must hold a PEM certificate, and %s its PEM key with no "
                "passphrase.",
                "无法启用 TLS。%s 应为 PEM 证书，%s 应为与之匹配且未加密的 PEM 私钥。",
                server->config->tls_certificate, server->config->tls_key);
        else
            message_set_errno(error, "cannot start libmicrohttpd");
        return NULL;
    }
    struct engine *engine = g_new0(struct engine, 1);
    engine->library = library;
    uv_poll_init(server->loop, &engine->poll,
                 MHD_get_daemon_info(library, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_timer_init(server->loop, &engine->timer);
    uv_idle_init(server->loop, &engine->idle);
    engine->poll.data = engine->timer.data = engine->idle.data = engine;
    uv_poll_start(&engine->poll, UV_READABLE, on_ready);
    return engine;
}

void engine_serve(struct engine *engine, int fd, const struct sockaddr *peer, socklen_t peer_length)
{
    /* On failure the library closes the socket, which is all that could be done. */
    MHD_add_connection(engine->library, fd, peer, peer_length);
    run_soon(engine);
}

unsigned engine_count_connections(struct engine *engine)
{
    return MHD_get_daemon_info(engine->library, MHD_DAEMON_INFO_CURRENT_CONNECTIONS)
        ->num_connections;
}

void engine_note_resumed(struct engine *engine, struct MHD_Connection *connection)
{
    if (MHD_get_connection_info(connection, MHD_CONNECTION_INFO_DAEMON)->daemon == engine->library)
        run_soon(engine);
}

void engine_leave_loop(struct engine *engine)
{
    uv_close((uv_handle_t *)&engine->poll, NULL);
    uv_close((uv_handle_t *)&engine->timer, NULL);
    uv_close((uv_handle_t *)&engine->idle, NULL);
}

void engine_free(struct engine *engine)
{
    MHD_stop_daemon(engine->library);
    /* One more turn finishes closing the handles. */
    uv_run(engine->idle.loop, UV_RUN_NOWAIT);
    g_free(engine);
}
