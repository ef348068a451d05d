/*
 * Sends the deliveries that are due, signed as the Standard Webhooks specification says. It never
 * blocks the event loop, and each webhook has one request open at most, so none holds up another.
 */
#ifndef SERVER_WEBHOOKS_COURIER_H
#define SERVER_WEBHOOKS_COURIER_H

#include "server/base/server.h"

struct courier *courier_start(struct server *server);
/* Requests that are under way are dropped. Their deliveries are still due at the next start. */
void courier_stop(struct courier *courier);

#endif
