/* Lets go of old jobs' files, and removes the blobs that no row names, a few at a time. */
#ifndef SERVER_UPKEEP_RETENTION_H
#define SERVER_UPKEEP_RETENTION_H

#include "server/base/server.h"

struct retention {
    uv_timer_t timer;
    struct server *server;
    int64_t passed_number; /* Of the last job that this round has looked at. */
    uint64_t round_due_ms;
};

/* Goes through the jobs now and then every hour. `retention` must outlive the loop. */
void retention_start(struct retention *retention, struct server *server);

#endif
