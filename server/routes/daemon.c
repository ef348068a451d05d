#include "server/routes/daemon.h"

#include <string.h>
#include <sys/resource.h>

#include "server/access/audit_trail.h"
#include "server/access/authorize.h"
#include "server/access/idempotency.h"
#include "server/access/throttle.h"
#include "server/base/arrival.h"
#include "server/http/body.h"
#include "server/http/connections.h"
#include "server/http/linger.h"
#include "server/http/port.h"
#include "server/http/respond.h"
#include "server/http/spool.h"
#include "server/http/wait.h"

enum {
    SWEEP_INTERVAL_MS = 1000,
    FILES_PER_CONNECTION = 3,
    SPARE_FILES = 1024,
};

struct daemon {
    struct server *server;
    const struct route *const *tables;
    failure_explainer *explain_to_browser;
    unsigned connection_limit;
    GSList *ports;
    uv_timer_t sweep;
};

/* A request, and what only this file needs to know of it. */
struct exchange {
    struct request request;
    struct act *act;
    bool refused_early;
    bool has_arrived, is_read;
    /* A handler can fail after it has begun to wait. */
    struct message *failure;
};

static bool path_matches(const char *pattern, const char *path, char **id)
{
    static const char PLACEHOLDER[] = "{id}";
    if (g_str_has_suffix(pattern, "/*")) {
        size_t stem = strlen(pattern) - strlen("/*");
        return strncmp(pattern, path, stem) == 0 && (path[stem] == '\0' || path[stem] == '/');
    }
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

/* Adds the other methods that the path takes to `allowed`. */
static bool find_in_table(struct request *request, const struct route *table, const char *method,
                          const char *path, GString *allowed)
{
    for (const struct route *route = table; route->path; route++) {
        g_autofree char *id = NULL;
        if (!path_matches(route->path, path, &id))
            continue;
        if (strcmp(route->method, method) == 0) {
            request->route = route;
            request->id = g_steal_pointer(&id);
            return true;
        }
        g_string_append_printf(allowed, "%s%s", allowed->len ? ", " : "", route->method);
    }
    return false;
}

static int find_route(struct request *request, const struct route *const *tables,
                      const char *method, const char *path, struct message *error)
{
    g_autoptr(GString) allowed = g_string_new(NULL);
    const char *wanted = strcmp(method, "HEAD") == 0 ? "GET" : method;
    for (; *tables; tables++)
        if (find_in_table(request, *tables, wanted, path, allowed))
            return 0;
    if (allowed->len == 0)
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error,
                      "There is nothing at this address. /api/v1/openapi.json lists the API.",
                      "此地址不存在。/api/v1/openapi.json 列出了全部接口。");
    respond_add_header(request, MHD_HTTP_HEADER_ALLOW, allowed->str);
    return REFUSE(request, MHD_HTTP_METHOD_NOT_ALLOWED, error, "This address takes only %s.",
                  "此地址只接受 %s。", allowed->str);
}

static int admit(struct request *request, struct message *error)
{
    const struct route *route = request->route;
    if (route->roles && route->body != BODY_FORM && authorize_request(request, error) < 0)
        return -1;
    if (idempotency_admit(request, error) < 0 || body_begin(request, error) < 0)
        return -1;
    if (!route->admit)
        return 0;
    request->arrived_ms = arrival_time_ms(request_socket(request));
    return request_read_parameters(request, error) < 0 ? -1 : route->admit(request, error);
}

static failure_explainer *choose_explainer(const struct daemon *daemon,
                                           const struct request *request, const char *path)
{
    if (request->route && request->route->explain)
        return request->route->explain;
    const char *accepted = request_header(request, MHD_HTTP_HEADER_ACCEPT);
    bool wants_page = accepted && strstr(accepted, "text/html") && !g_str_has_prefix(path, "/api/");
    return wants_page ? daemon->explain_to_browser : NULL;
}

static enum MHD_Result on_headers(struct daemon *daemon, struct exchange *exchange,
                                  const char *method, const char *path)
{
    struct request *request = &exchange->request;
    struct message error;
    int status = find_route(request, daemon->tables, method, path, &error);
    request->explain = choose_explainer(daemon, request, path);
    if (status == 0 && admit(request, &error) == 0)
        return MHD_YES;
    exchange->refused_early = true;
    respond_failure(request, &error);
    return respond_send(request) ? MHD_YES : MHD_NO;
}

/* Work on another thread may have answered. */
static int call_handler(struct request *request, struct message *error)
{
    return request->response ? 0 : request->route->handle(request, error);
}

static int handle(struct exchange *exchange, struct message *error)
{
    struct request *request = &exchange->request;
    /* Receiving a body or waiting takes time, in which a token can be revoked. */
    int goes_on = authorize_again(request, error) < 0 ? -1 : body_end(request, error);
    if (goes_on > 0)
        goes_on = idempotency_check(request, &exchange->act, error);
    if (goes_on <= 0)
        return goes_on;
    if (audit_trail_covers(request->route) && audit_trail_begin(request, error) < 0)
        return -1;
    if (!exchange->is_read &&
        (request_read_parameters(request, error) < 0 || body_check(request, error) < 0))
        return -1;
    exchange->is_read = true;
    return idempotency_run(request, exchange->act, call_handler, error);
}

static enum MHD_Result on_whole_request(struct exchange *exchange)
{
    struct request *request = &exchange->request;
    /* Only an act's time matters, and reads are spared the system call. */
    if (!exchange->has_arrived)
        request->arrived_ms = g_str_equal(request->route->method, "GET")
                                  ? g_get_real_time() / 1000
                                  : arrival_time_ms(request_socket(request));
    exchange->has_arrived = true;
    struct message error;
    if (!exchange->failure && handle(exchange, &error) < 0)
        exchange->failure = g_memdup2(&error, sizeof error);
    if (wait_is_sleeping(request)) {
        wait_start_work(request);
        return MHD_YES;
    }
    if (exchange->failure)
        respond_failure(request, exchange->failure);
    if (!request->response)
        return MHD_NO;
    audit_trail_end(request);
    idempotency_end(request, &exchange->act);
    body_release_content(request);
    return respond_send(request) ? MHD_YES : MHD_NO;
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
    if (*length == 0)
        return on_whole_request(exchange);
    bool goes_on = body_receive(&exchange->request, bytes, *length);
    *length = 0;
    return goes_on ? MHD_YES : MHD_NO;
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
    connections_release(request);
    idempotency_end(request, &exchange->act);
    if (request->on_end)
        request->on_end(request);
    respond_withdraw(request);
    spool_release(request);
    g_free(request->offloaded);
    request_free_parameters(request);
    if (request->state)
        request->free_state(request->state);
    body_free(request);
    g_clear_pointer(&request->wait, wait_free);
    g_clear_pointer(&request->headers, g_ptr_array_unref);
    g_free(request->idempotency_key);
    g_free(request->id);
    g_free(exchange->failure);
}

static void on_resume(void *context, struct MHD_Connection *connection)
{
    const struct daemon *daemon = context;
    for (const GSList *port = daemon->ports; port; port = port->next)
        port_note_resumed(port->data, connection);
}

static void on_sweep(uv_timer_t *timer)
{
    connections_close_overdue(timer->data);
}

/* A connection may hold a file beside its socket, and the rest of the server needs a few. */
static unsigned raise_connection_limit(unsigned wanted)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    rlim_t needed = (rlim_t)FILES_PER_CONNECTION * wanted + SPARE_FILES;
    files.rlim_cur = MAX(files.rlim_cur, MIN(files.rlim_max, needed));
    setrlimit(RLIMIT_NOFILE, &files);
    return MIN(files.rlim_cur / FILES_PER_CONNECTION, wanted);
}

struct daemon *daemon_start(struct server *server, const struct route *const *tables,
                            failure_explainer *explain_to_browser)
{
    struct daemon *daemon = g_new0(struct daemon, 1);
    daemon->server = server;
    daemon->tables = tables;
    daemon->explain_to_browser = explain_to_browser;
    daemon->connection_limit = raise_connection_limit((unsigned)server->config->max_connections);
    server->waits = waits_new(server->loop, on_resume, daemon);
    server->connections = connections_new(server->config, daemon->connection_limit);
    server->spools = spools_new();
    server->acts_under_way = g_hash_table_new(g_str_hash, g_str_equal);
    server->throttle = throttle_new();
    uv_timer_init(server->loop, &daemon->sweep);
    daemon->sweep.data = server->connections;
    uv_timer_start(&daemon->sweep, on_sweep, SWEEP_INTERVAL_MS, SWEEP_INTERVAL_MS);
    return daemon;
}

int daemon_listen(struct daemon *daemon, int listen_fd, bool uses_tls, struct message *error)
{
    struct port_setup setup = {
        listen_fd,
        uses_tls,
        daemon->connection_limit,
        {on_request, on_completed, daemon},
    };
    struct port *port = port_open(daemon->server, &setup, error);
    if (!port)
        return -1;
    daemon->ports = g_slist_prepend(daemon->ports, port);
    return 0;
}

void daemon_stop(struct daemon *daemon)
{
    struct server *server = daemon->server;
    uv_close((uv_handle_t *)&daemon->sweep, NULL);
    for (const GSList *port = daemon->ports; port; port = port->next)
        port_leave_loop(port->data);
    waits_drain(server);
    g_clear_slist(&daemon->ports, (GDestroyNotify)port_free);
    /* One more turn finishes closing the handles. */
    uv_run(server->loop, UV_RUN_NOWAIT);
    g_clear_pointer(&server->waits, waits_free);
    g_clear_pointer(&server->connections, connections_free);
    g_clear_pointer(&server->spools, spools_free);
    g_clear_pointer(&server->acts_under_way, g_hash_table_unref);
    g_clear_pointer(&server->throttle, throttle_free);
    g_free(daemon);
}
