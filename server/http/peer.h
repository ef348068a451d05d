/* Where a request comes from, and how its sender reaches the pool, even through a proxy. */
#ifndef SERVER_HTTP_PEER_H
#define SERVER_HTTP_PEER_H

#include "server/http/request.h"

/* The texts are for g_free. Only a trusted proxy's X-Forwarded-For is believed. */
char *peer_address(const struct request *request);
/* The same, but an IPv6 address is cut to its /64, all of which one host may use. */
char *peer_network(const struct request *request);
char *peer_network_of_connection(struct MHD_Connection *connection);

bool peer_uses_https(const struct request *request);
/* Returns the address of one of the pool's pages, for people to open. */
char *peer_public_url(const struct request *request, const char *path);

#endif
