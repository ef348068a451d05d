/* A lease, and the requests under its address, which outlast a restart of the server. */
#ifndef WORKER_POOL_LEASE_REQUEST_H
#define WORKER_POOL_LEASE_REQUEST_H

#include "common/http.h"
#include "common/protocol/lease.h"

/* A slot's connections, one for each of its threads. They outlast its leases. */
struct lease_links {
    struct http_connection *main, *heartbeat, *progress;
    int stop_fd;  /* Becomes readable when the worker should stop. */
    int drain_fd; /* Becomes readable, by then or before, when it should take no more jobs. */
};

struct lease {
    const struct lease_links *links;
    char *id;
    struct leased_job *job;
    int cancel_fd; /* Becomes readable when the job should stop. */
    int end_fd;    /* Becomes readable when the slot has done with the job. */
    GThread *heartbeat;
    _Atomic int beat_count; /* How many the server has answered. */
    struct lease_progress *progress;
};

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
