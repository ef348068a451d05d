#include "server/http/connections.h"

#include <sys/socket.h>

#include "server/http/peer.h"
#include "server/http/respond.h"

struct connections {
    const struct config *config;
    unsigned open_count; /* Without those that are closing. */
    unsigned crowded_count;
    unsigned user_limit;
    GHashTable *loose;  /* From an address to a GQueue, oldest first, which is never empty. */
    GHashTable *claims; /* From a user's id to a count. */
};

struct connection {
    int fd;
    char *network;
    enum {
        LOOSE,
        CLAIMED,
        CLOSING,
    } state;
    GList link;
    int64_t loose_since_us;
    int64_t user_id;
};

struct connections *connections_new(const struct config *config, unsigned capacity)
{
    struct connections *connections = g_new(struct connections, 1);
    *connections = (struct connections){
        .config = config,
        .crowded_count = capacity - capacity / 4,
        .user_limit = MIN((unsigned)config->max_requests_per_user, capacity / 4),
        .loose = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .claims = g_hash_table_new(NULL, NULL),
    };
    return connections;
}

void connections_free(struct connections *connections)
{
    g_hash_table_unref(connections->loose);
    g_hash_table_unref(connections->claims);
    g_free(connections);
}

static unsigned count_claims(const struct connections *connections, int64_t user_id)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(connections->claims, GSIZE_TO_POINTER(user_id)));
}

static void add_claims(struct connections *connections, int64_t user_id, int change)
{
    g_hash_table_insert(connections->claims, GSIZE_TO_POINTER(user_id),
                        GUINT_TO_POINTER(count_claims(connections, user_id) + change));
}

static void make_loose(struct connections *connections, struct connection *connection)
{
    GQueue *queue = g_hash_table_lookup(connections->loose, connection->network);
    if (!queue) {
        queue = g_new0(GQueue, 1);
        g_hash_table_insert(connections->loose, g_strdup(connection->network), queue);
    }
    g_queue_push_tail_link(queue, &connection->link);
    connection->state = LOOSE;
    connection->loose_since_us = g_get_monotonic_time();
}

static void leave_state(struct connections *connections, struct connection *connection)
{
    if (connection->state == CLAIMED) {
        add_claims(connections, connection->user_id, -1);
        return;
    }
    GQueue *queue = g_hash_table_lookup(connections->loose, connection->network);
    g_queue_unlink(queue, &connection->link);
    if (g_queue_is_empty(queue))
        g_hash_table_remove(connections->loose, connection->network);
}

static void forget(struct connections *connections, struct connection *connection)
{
    if (connection->state == CLOSING)
        return;
    leave_state(connections, connection);
    connection->state = CLOSING;
    connections->open_count--;
}

/* libmicrohttpd sees the end of the stream, and closes the socket itself. */
static void hang_up(struct connections *connections, struct connection *connection)
{
    shutdown(connection->fd, SHUT_RDWR);
    forget(connections, connection);
}

static void make_room(struct connections *connections)
{
    GQueue *longest = NULL;
    GHashTableIter addresses;
    g_hash_table_iter_init(&addresses, connections->loose);
    for (GQueue *queue; g_hash_table_iter_next(&addresses, NULL, (void **)&queue);)
        if (!longest || queue->length > longest->length)
            longest = queue;
    if (longest)
        hang_up(connections, g_queue_peek_head(longest));
}

void connections_notice(void *context, struct MHD_Connection *library_connection, void **state,
                        enum MHD_ConnectionNotificationCode event)
{
    struct connections *connections = context;
    if (event == MHD_CONNECTION_NOTIFY_CLOSED) {
        g_autofree struct connection *closed = g_steal_pointer(state);
        forget(connections, closed);
        g_free(closed->network);
        return;
    }
    if (connections->open_count >= connections->crowded_count)
        make_room(connections);
    struct connection *connection = g_new0(struct connection, 1);
    connection->fd =
        MHD_get_connection_info(library_connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connection->network = peer_network_of_connection(library_connection);
    connection->link.data = *state = connection;
    connections->open_count++;
    make_loose(connections, connection);
}

static struct connection *connection_of(const struct request *request)
{
    return MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)
        ->socket_context;
}

int connections_claim(struct request *request, struct message *error)
{
    struct connections *connections = request->server->connections;
    /* Every slot of every worker may share one account. */
    if (request->user.role != ROLE_WORKER &&
        count_claims(connections, request->user.id) >= connections->user_limit) {
        respond_add_header(request, MHD_HTTP_HEADER_RETRY_AFTER, "5");
        return REFUSE(request, MHD_HTTP_TOO_MANY_REQUESTS, error,
                      "You have %u requests open, which is the limit. Wait for some to end.",
                      "你已有 %u 个未结束的请求，达到上限。请等待其中一些结束。",
                      connections->user_limit);
    }
    struct connection *connection = connection_of(request);
    if (connection->state != LOOSE)
        return 0;
    leave_state(connections, connection);
    connection->state = CLAIMED;
    connection->user_id = request->user.id;
    add_claims(connections, connection->user_id, 1);
    return 0;
}

void connections_release(struct request *request)
{
    struct connection *connection = connection_of(request);
    if (connection->state == CLOSING)
        return;
    leave_state(request->server->connections, connection);
    make_loose(request->server->connections, connection);
}

void connections_close_overdue(struct connections *connections)
{
    int64_t limit_us =
        g_get_monotonic_time() - (int64_t)(connections->config->idle_s * G_USEC_PER_SEC);
    g_autoptr(GPtrArray) overdue = g_ptr_array_new();
    GHashTableIter addresses;
    g_hash_table_iter_init(&addresses, connections->loose);
    for (GQueue *queue; g_hash_table_iter_next(&addresses, NULL, (void **)&queue);) {
        for (const GList *link = queue->head; link; link = link->next) {
            struct connection *connection = link->data;
            if (connection->loose_since_us > limit_us)
                break;
            g_ptr_array_add(overdue, connection);
        }
    }
    for (guint i = 0; i < overdue->len; i++)
        hang_up(connections, overdue->pdata[i]);
}
