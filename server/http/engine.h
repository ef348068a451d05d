/* One listening socket, served by libmicrohttpd on the event loop, with or without TLS. */
#ifndef SERVER_HTTP_ENGINE_H
#define SERVER_HTTP_ENGINE_H

#include "server/http/request.h"

struct engine;

struct engine_setup {
    int listen_fd; /* The engine takes ownership. */
    bool uses_tls;
    unsigned connection_limit;
    MHD_AccessHandlerCallback on_request;
    MHD_RequestCompletedCallback on_completed;
    void *context;
};

struct engine *engine_start(struct server *server, const struct engine_setup *setup,
                            struct message *error);
/* For when a connection was resumed. */
void engine_run_soon(struct engine *engine);
/* Stopping takes two steps, between which every suspended connection must be resumed. */
void engine_leave_loop(struct engine *engine);
void engine_free(struct engine *engine);

#endif
