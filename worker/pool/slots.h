/* Serves a pool: each slot is a thread that leases one job at a time and runs its pipeline. */
#ifndef WORKER_POOL_SLOTS_H
#define WORKER_POOL_SLOTS_H

#include "common/message.h"
#include "worker/pipeline/pipeline.h"

struct slots_options {
    const char *server_url;
    const char *token_file;
    int count;
    const char *name; /* NULL for the host's name and the backend's. */
    int idle_exit_s;  /* 0 stays for ever. */
    /*
     * Slurm ends a job with SIGCONT and then SIGTERM, each to every process. A worker that waited
     * for the second could first see a learner's program die of it, and blame the learner.
     */
    bool stops_on_sigcont;
};

/*
 * Returns after SIGTERM or an idle time, having finished its jobs; after SIGINT or a second
 * SIGTERM, having handed them back; or when the server refuses. A server that cannot be reached is
 * tried again for ever.
 */
int slots_serve(struct pipeline *pipeline, const struct slots_options *options,
                struct message *error);

#endif
