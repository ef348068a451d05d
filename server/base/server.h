/* What the parts of npud share. All of it belongs to the event loop's thread. */
#ifndef SERVER_BASE_SERVER_H
#define SERVER_BASE_SERVER_H

#include <uv.h>

#include "common/log.h"
#include "common/protocol/problem.h"
#include "server/base/config.h"
#include "server/base/topics.h"
#include "server/store/users.h"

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

/* For another thread: only `config`, `spools`, and a `db` that shows one moment and cannot write.
 */
typedef struct server server_view;
int server_open_view(const struct server *server, server_view *view, struct message *error);
void server_close_view(server_view *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(server_view, server_close_view)

/* Tells the operator of a fault that belongs to no job. */
#define SERVER_LOG(...) log_warning(NULL, __VA_ARGS__)

#endif
