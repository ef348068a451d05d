/*
 * One listening socket, with or without TLS. It shares its connections out among engines.
 *
 * To resume one sleeping connection, libmicrohttpd walks through all that sleep, which takes a
 * millisecond for 5,000. So no engine is given more than a few hundred.
 */
#ifndef SERVER_HTTP_PORT_H
#define SERVER_HTTP_PORT_H

#include "server/http/engine.h"

struct port;

struct port_setup {
    int listen_fd; /* The port takes ownership. */
    bool uses_tls;
    unsigned connection_limit;
    struct engine_handlers handlers;
};

struct port *port_open(struct server *server, const struct port_setup *setup,
                       struct message *error);
/* Does nothing for a connection of another port's. */
void port_note_resumed(struct port *port, struct MHD_Connection *connection);
/* Closing takes two steps, between which every suspended connection must be resumed. */
void port_leave_loop(struct port *port);
void port_free(struct port *port);

#endif
