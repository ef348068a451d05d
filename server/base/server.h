/* What the parts of npud share. All of it belongs to the event loop's thread. */
#ifndef SERVER_BASE_SERVER_H
#define SERVER_BASE_SERVER_H

#include <uv.h>

#include "common/log.h"
#include "common/protocol/problem.h"
#include "server/base/config.h"
#include "server/base/topics.h"
#include "server/store/db.h"

struct server {
    const struct config *config;
    uv_loop_t *loop;
    struct db *db;
    struct problem_list problems; /* The newest version of each. A push replaces them. */
    struct topics *topics;
    struct waits *waits;
    struct dispatch *dispatch;
    struct connections *connections;
    struct spools *spools;
    struct throttle *throttle;
    GHashTable *acts_under_way; /* The ids of their receipts. */
    struct metrics *metrics;
    /* Indexed by a status's first digit. */
    uint64_t response_counts[6];
};

/* Reads again what memory holds of the database, after changes to both were rolled back. */
void server_reload(struct server *server);

/* Tells the operator of a fault that belongs to no job. */
#define SERVER_LOG(...) log_warning(NULL, __VA_ARGS__)

#endif
