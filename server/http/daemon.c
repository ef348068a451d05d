#include "server/http/daemon.h"

#include <string.h>
#include <sys/resource.h>

#include "server/http/body.h"
#include "server/http/linger.h"
#include "server/http/respond.h"
#include "server/http/wait.h"

enum {
    IDLE_TIMEOUT_S = 60,
    MAX_CONNECTIONS = 16384,
};

struct daemon {
    struct server *server;
    const struct route *routes;
    struct MHD_Daemon *library;
    uv_poll_t poll;
    uv_timer_t timer;
    /* For work that is due now. A timer of 0 would starve the loop's other handles. */
    uv_idle_t idle;
    bool stopping;
};

/* A request, and what only this file needs to know of it. */
struct exchange {
    struct request request;
    bool refused_early;
};

static bool path_matches(const char *pattern, const char *path, char **id)
{
    static const char PLACEHOLDER[] = "{id}";
    const char *placeholder = strstr(pattern, PLACEHOLDER);
    if (!placeholder)
        return strcmp(pattern, path) == 0;
    size_t start = placeholder - pattern;
    if (strncmp(pattern, path, start) != 0)
        return false;
    size_t length = strcspn(path + start, "/");
    if (length == 0 || strcmp(placeholder + strlen(PLACEHOLDER), path + start + length) != 0)
        return false;
    *id = g_strndup(path + start, length);
    return true;
}

static int find_route(struct request *request, const struct route *routes, const char *method,
                      const char *path, struct message *error)
{
    g_autoptr(GString) allowed = g_string_new(NULL);
    const char *wanted = strcmp(method, "HEAD") == 0 ? "GET" : method;
    for (const struct route *route = routes; route->path; route++) {
        g_autofree char *id = NULL;
        if (!path_matches(route->path, path, &id))
            continue;
        if (strcmp(route->method, wanted) == 0) {
            request->route = route;
            request->id = g_steal_pointer(&id);
            return 0;
        }
        g_string_append_printf(allowed, "%s%s", allowed->len ? ", " : "", route->method);
    }
    if (allowed->len == 0)
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error,
                      "There is nothing at this address. /api/v1/openapi.json lists the API.",
                      "此地址不存在。/api/v1/openapi.json 列出了全部接口。");
    respond_add_header(request, MHD_HTTP_HEADER_ALLOW, allowed->str);
    return REFUSE(request, MHD_HTTP_METHOD_NOT_ALLOWED, error, "This address takes only %s.",
                  "此地址只接受 %s。", allowed->str);
}

static const char *bearer_token(const struct request *request)
{
    static const char SCHEME[] = "Bearer ";
    const char *header = request_header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    if (!header || g_ascii_strncasecmp(header, SCHEME, strlen(SCHEME)) != 0)
        return NULL;
    return header + strlen(SCHEME);
}

static int admit(struct request *request, struct message *error)
{
    const struct route *route = request->route;
    if (route->roles && route->body != BODY_FORM &&
        request_authorize(request, bearer_token(request), error) < 0)
        return -1;
    if (body_begin(request, error) < 0)
        return -1;
    return route->admit ? route->admit(request, error) : 0;
}

static enum MHD_Result on_headers(struct daemon *daemon, struct exchange *exchange,
                                  const char *method, const char *path)
{
    struct request *request = &exchange->request;
    struct message error;
    if (find_route(request, daemon->routes, method, path, &error) == 0 &&
        admit(request, &error) == 0)
        return MHD_YES;
    exchange->refused_early = true;
    respond_failure(request, &error);
    return request->responded ? MHD_YES : MHD_NO;
}

/* libmicrohttpd calls this for the headers, for each piece of the body, and then until answered. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method,
                                  const char *version G_GNUC_UNUSED, const char *bytes,
                                  size_t *length, void **state)
{
    struct daemon *daemon = context;
    struct exchange *exchange = *state;
    if (!exchange) {
        exchange = g_new0(struct exchange, 1);
        exchange->request = (struct request){.server = daemon->server, .connection = connection};
        *state = exchange;
        return on_headers(daemon, exchange, method, path);
    }
    struct request *request = &exchange->request;
    if (*length > 0) {
        bool goes_on = body_receive(request, bytes, *length);
        *length = 0;
        return goes_on ? MHD_YES : MHD_NO;
    }
    struct message error;
    if (body_end(request, &error) < 0 || request->route->handle(request, &error) < 0)
        respond_failure(request, &error);
    return request->responded || wait_is_sleeping(request) ? MHD_YES : MHD_NO;
}

static void on_completed(void *context, struct MHD_Connection *connection G_GNUC_UNUSED,
                         void **state, enum MHD_RequestTerminationCode how)
{
    struct daemon *daemon = context;
    g_autofree struct exchange *exchange = g_steal_pointer(state);
    if (!exchange)
        return;
    struct request *request = &exchange->request;
    if (exchange->refused_early && how == MHD_REQUEST_TERMINATED_COMPLETED_OK)
        linger_start(daemon->server->loop, request_socket(request));
    g_clear_pointer(&request->body, body_free);
    g_clear_pointer(&request->wait, wait_free);
    g_clear_pointer(&request->headers, g_ptr_array_unref);
    g_free(request->id);
}

static void run_library(struct daemon *daemon);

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

static void run_library_soon(void *context)
{
    struct daemon *daemon = context;
    if (!daemon->stopping)
        uv_idle_start(&daemon->idle, on_idle);
}

static void run_library(struct daemon *daemon)
{
    uv_idle_stop(&daemon->idle);
    uv_timer_stop(&daemon->timer);
    MHD_run(daemon->library);
    MHD_UNSIGNED_LONG_LONG timeout_ms;
    if (MHD_get_timeout(daemon->library, &timeout_ms) == MHD_NO)
        return;
    if (timeout_ms == 0)
        run_library_soon(daemon);
    else
        uv_timer_start(&daemon->timer, on_timer, timeout_ms, 0);
}

/* A connection may hold a file beside its socket, and the rest of the server needs a few. */
static unsigned raise_connection_limit(void)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MAX(files.rlim_cur, MIN(files.rlim_max, 3 * MAX_CONNECTIONS));
    setrlimit(RLIMIT_NOFILE, &files);
    return MIN(files.rlim_cur / 3, MAX_CONNECTIONS);
}

struct daemon *daemon_start(struct server *server, const struct route *routes, int listen_fd,
                            struct message *error)
{
    g_autofree struct daemon *daemon = g_new0(struct daemon, 1);
    daemon->server = server;
    daemon->routes = routes;
    // clang-format off
    daemon->library = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, daemon,
        MHD_OPTION_LISTEN_SOCKET, listen_fd,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, daemon,
        MHD_OPTION_CONNECTION_LIMIT, raise_connection_limit(),
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_TIMEOUT_S,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_END);
    // clang-format on
    if (!daemon->library) {
        message_set_errno(error, "cannot start libmicrohttpd");
        return NULL;
    }
    server->topics = topics_new(server->loop, run_library_soon, daemon);
    uv_poll_init(server->loop, &daemon->poll,
                 MHD_get_daemon_info(daemon->library, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_timer_init(server->loop, &daemon->timer);
    uv_idle_init(server->loop, &daemon->idle);
    daemon->poll.data = daemon->timer.data = daemon->idle.data = daemon;
    uv_poll_start(&daemon->poll, UV_READABLE, on_ready);
    return g_steal_pointer(&daemon);
}

void daemon_stop(struct daemon *daemon)
{
    struct server *server = daemon->server;
    daemon->stopping = true;
    uv_close((uv_handle_t *)&daemon->poll, NULL);
    uv_close((uv_handle_t *)&daemon->timer, NULL);
    uv_close((uv_handle_t *)&daemon->idle, NULL);
    topics_drain(server->topics);
    MHD_stop_daemon(daemon->library);
    /* One more turn finishes closing the handles. */
    uv_run(server->loop, UV_RUN_NOWAIT);
    g_clear_pointer(&server->topics, topics_free);
    g_free(daemon);
}
