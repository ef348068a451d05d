/* Runs libmicrohttpd on the server's event loop, and takes each request to its route. */
#ifndef SERVER_HTTP_DAEMON_H
#define SERVER_HTTP_DAEMON_H

#include "server/http/request.h"

struct daemon;

/* Takes ownership of the socket, and sets `server->topics`. The routes end with an empty one. */
struct daemon *daemon_start(struct server *server, const struct route *routes, int listen_fd,
                            struct message *error);
/* Drops every connection. Call it outside uv_run. */
void daemon_stop(struct daemon *daemon);

#endif
