/* Hands a finished job to the server. What the server does not take becomes a note beside the
 * verdict. */
#ifndef WORKER_LEASE_DELIVERY_H
#define WORKER_LEASE_DELIVERY_H

#include "worker/lease.h"

/* Sends the rest of the log, a workspace's changes, and then what is left of the result. */
void lease_deliver(struct lease *lease, cJSON *result);

#endif
