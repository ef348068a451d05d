/* Keeps one npu-worker running beside the server, and never beyond it. */
#ifndef SERVER_LOCAL_WORKER_H
#define SERVER_LOCAL_WORKER_H

#include "server/base/server.h"

/* It has an account of its own, by which the server knows its leases. */
#define LOCAL_WORKER_ACCOUNT "local-worker"

struct local_worker;

struct local_worker *local_worker_start(struct server *server, const char *url, int64_t account_id,
                                        struct message *error);
/* Serves until the worker has finished its jobs, its time for that is up, or `*in_haste` is set. */
void local_worker_drain(struct local_worker *worker, const bool *in_haste);
/* Serves until the worker has handed its jobs back and ended. Call both outside uv_run. */
void local_worker_stop(struct local_worker *worker);

#endif
