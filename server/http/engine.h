/* One instance of libmicrohttpd on the event loop, serving the connections that it is given. */
#ifndef SERVER_HTTP_ENGINE_H
#define SERVER_HTTP_ENGINE_H

#include "server/http/request.h"

struct engine;

struct engine_handlers {
    MHD_AccessHandlerCallback on_request;
    MHD_RequestCompletedCallback on_completed;
    void *context;
};

/* Both are PEM texts, or NULL without TLS. */
struct engine_credentials {
    char *certificate;
    char *key;
};

struct engine *engine_start(struct server *server, const struct engine_handlers *handlers,
                            const struct engine_credentials *credentials, struct message *error);
/* Takes ownership of the socket. */
void engine_serve(struct engine *engine, int fd, const struct sockaddr *peer,
                  socklen_t peer_length);
unsigned engine_count_connections(struct engine *engine);
/* Does nothing for a connection of another engine's. */
void engine_note_resumed(struct engine *engine, struct MHD_Connection *connection);
/* Stopping takes two steps, between which every suspended connection must be resumed. */
void engine_leave_loop(struct engine *engine);
void engine_free(struct engine *engine);

#endif
