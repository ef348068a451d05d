/*
 * The server's side of a worker slot: takes a lease, keeps it alive, and reports on its job.
 *
 * A request that finds no server is repeated until the server is back, or the worker stops. One
 * that a server keeps failing is given up in the end, so that no job holds its slot for ever.
 */
#ifndef WORKER_POOL_LEASE_H
#define WORKER_POOL_LEASE_H

#include "worker/job/owner.h"
#include "worker/pool/lease_request.h"

/* Waits a while for a job, and gives NULL if none came. It fails only if the server refuses. */
int lease_take(const struct lease_links *links, const struct offer *offer, struct lease **lease,
               struct message *error);
void lease_free(struct lease *lease);

/* Returns a descriptor of the job's archive. */
int lease_download(struct lease *lease, struct message *error);
/* Returns the owner of the lease's job, which asks the server for what it needs. */
struct job_owner lease_as_owner(struct lease *lease, int cancel_fd);
/* Sends the rest of the log, and then the result. What is refused becomes a note on the job. */
void lease_deliver(struct lease *lease, struct job_result *result);
/* Gives the job back to the queue. It does nothing if the lease has ended already. */
void lease_release(struct lease *lease);

#endif
