#include "server/http/port.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    CONNECTIONS_PER_ENGINE = 256,
    CALLERS_PER_TURN = 16,
    /* While no connection can be taken, new ones wait in the kernel's queue. */
    PAUSE_MS = 20,
};

struct port {
    struct server *server;
    struct port_setup setup;
    struct engine_credentials credentials;
    GPtrArray *engines;
    uv_poll_t poll;
    uv_timer_t pause;
};

static struct engine *add_engine(struct port *port, struct message *error)
{
    struct engine *engine =
        engine_start(port->server, &port->setup.handlers, &port->credentials, error);
    if (engine)
        g_ptr_array_add(port->engines, engine);
    return engine;
}

/* Returns NULL if the port is full. */
static struct engine *provide_engine(struct port *port)
{
    struct engine *roomy = NULL;
    unsigned total = 0;
    for (guint i = 0; i < port->engines->len; i++) {
        unsigned count = engine_count_connections(port->engines->pdata[i]);
        total += count;
        if (!roomy && count < CONNECTIONS_PER_ENGINE)
            roomy = port->engines->pdata[i];
    }
    if (total >= port->setup.connection_limit)
        return NULL;
    struct message out_of_resources;
    return roomy ?: add_engine(port, &out_of_resources);
}

/* Returns 0 if nobody calls. It fails only for lack of descriptors or memory. */
static int accept_caller(const struct port *port, struct engine *engine)
{
    struct sockaddr_storage peer;
    socklen_t length = sizeof peer;
    int fd = accept4(port->setup.listen_fd, (struct sockaddr *)&peer, &length,
                     SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (fd < 0)
        return errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM ? -1 : 0;
    engine_serve(engine, fd, (struct sockaddr *)&peer, length);
    return 1;
}

static void listen_on(uv_timer_t *pause);

static void on_caller(uv_poll_t *poll, int status G_GNUC_UNUSED, int events G_GNUC_UNUSED)
{
    struct port *port = poll->data;
    int accepted = 1;
    for (int i = 0; accepted > 0 && i < CALLERS_PER_TURN; i++) {
        struct engine *engine = provide_engine(port);
        accepted = engine ? accept_caller(port, engine) : -1;
    }
    if (accepted < 0) {
        uv_poll_stop(&port->poll);
        uv_timer_start(&port->pause, listen_on, PAUSE_MS, 0);
    }
}

static void listen_on(uv_timer_t *pause)
{
    struct port *port = pause->data;
    uv_poll_start(&port->poll, UV_READABLE, on_caller);
}

static int read_credentials(struct port *port, struct message *error)
{
    const struct config *config = port->server->config;
    struct engine_credentials *credentials = &port->credentials;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(config->tls_certificate, &credentials->certificate, NULL, &cause) ||
        !g_file_get_contents(config->tls_key, &credentials->key, NULL, &cause))
        return FAIL_INTERNAL(error, "%s", cause->message);
    return 0;
}

struct port *port_open(struct server *server, const struct port_setup *setup, struct message *error)
{
    struct port *port = g_new0(struct port, 1);
    port->server = server;
    port->setup = *setup;
    port->engines = g_ptr_array_new_with_free_func((GDestroyNotify)engine_free);
    if ((setup->uses_tls && read_credentials(port, error) < 0) || !add_engine(port, error)) {
        port_free(port);
        return NULL;
    }
    uv_poll_init(server->loop, &port->poll, setup->listen_fd);
    uv_timer_init(server->loop, &port->pause);
    port->poll.data = port->pause.data = port;
    listen_on(&port->pause);
    return port;
}

void port_note_resumed(struct port *port, struct MHD_Connection *connection)
{
    for (guint i = 0; i < port->engines->len; i++)
        engine_note_resumed(port->engines->pdata[i], connection);
}

void port_leave_loop(struct port *port)
{
    uv_close((uv_handle_t *)&port->poll, NULL);
    uv_close((uv_handle_t *)&port->pause, NULL);
    for (guint i = 0; i < port->engines->len; i++)
        engine_leave_loop(port->engines->pdata[i]);
}

void port_free(struct port *port)
{
    /* Freeing an engine turns the loop, which finishes closing the port's own handles too. */
    g_ptr_array_unref(port->engines);
    close(port->setup.listen_fd);
    g_free(port->credentials.certificate);
    g_free(port->credentials.key);
    g_free(port);
}
