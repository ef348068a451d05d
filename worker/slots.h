/* Serves a pool: each slot is a thread that leases one job at a time and runs its pipeline. */
#ifndef WORKER_SLOTS_H
#define WORKER_SLOTS_H

#include "common/message.h"
#include "worker/pipeline.h"

struct slots_options {
    const char *server_url;
    const char *token_file;
    int count;
};

/*
 * Returns after SIGINT or SIGTERM, having handed unfinished jobs back, or when the server refuses
 * the token. A server that cannot be reached is tried again for ever.
 */
int slots_serve(struct pipeline *pipeline, const struct slots_options *options,
                struct message *error);

#endif
