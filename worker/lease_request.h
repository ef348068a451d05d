/* Requests under a lease's address that outlast a restart of the server. */
#ifndef WORKER_LEASE_REQUEST_H
#define WORKER_LEASE_REQUEST_H

#include "worker/lease.h"

/*
 * `request.path` follows the lease's own. The request is repeated while the server is away or
 * failing, until `give_up_fd` is readable.
 */
int lease_request(const struct lease *lease, struct http_connection *connection,
                  struct http_request request, int give_up_fd, http_response *response,
                  struct message *error);

/* Events are eventfds that stay readable once they are set. */
void event_set(int fd);
bool event_wait(int fd, int timeout_ms);

#endif
