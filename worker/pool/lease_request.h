/* Requests under a lease's address that outlast a restart of the server. */
#ifndef WORKER_POOL_LEASE_REQUEST_H
#define WORKER_POOL_LEASE_REQUEST_H

#include "worker/pool/lease.h"

/*
 * How long a request is repeated to a server that is there, as its answers to the heartbeat show.
 * While the server is away, every request waits for it.
 */
enum patience {
    PATIENCE_FOR_FILES,   /* A few beats, and not at all for a full disk or a cancelled job. */
    PATIENCE_FOR_LOG,     /* Some more, and not at all for a cancelled job. */
    PATIENCE_FOR_VERDICT, /* Many. */
};

/* `request.path` follows the lease's own. The request is given up once `give_up_fd` is readable. */
int lease_request(const struct lease *lease, struct http_connection *connection,
                  struct http_request request, enum patience patience, int give_up_fd,
                  http_response *response, struct message *error);

#endif
