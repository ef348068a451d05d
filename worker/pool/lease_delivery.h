/* Hands a finished job to the server. What that does not take becomes a note on the job. */
#ifndef WORKER_POOL_LEASE_DELIVERY_H
#define WORKER_POOL_LEASE_DELIVERY_H

#include "worker/pool/lease.h"

/* Sends the rest of the log, and then the result. */
void lease_deliver(struct lease *lease, cJSON *result);

#endif
