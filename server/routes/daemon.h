/* Takes each request to its route. */
#ifndef SERVER_ROUTES_DAEMON_H
#define SERVER_ROUTES_DAEMON_H

#include "server/http/request.h"

struct daemon;

/* Sets the server's waits, connections and throttle. A table ends with an empty route, and the
 * tables with NULL. A browser is shown failures outside the API as pages. */
struct daemon *daemon_start(struct server *server, const struct route *const *tables,
                            failure_explainer *explain_to_browser);
/* Takes ownership of the socket. */
int daemon_listen(struct daemon *daemon, int listen_fd, bool uses_tls, struct message *error);
/* Drops every connection. Call it outside uv_run. */
void daemon_stop(struct daemon *daemon);

#endif
