#include "server/space/claims.h"

#include "common/protocol/workspace.h"
#include "server/store/space.h"

enum {
    /* A job's copy of a workspace is lent room while the job lasts, so that a full one can run. */
    LOAN_LIMIT_BYTES = 2 * WORKSPACE_LIMIT_BYTES,
};

/* Of struct claim, by holder. Only the event loop uses it. */
static GHashTable *claims;

struct claim *claims_provide(const void *holder, struct claim first)
{
    claims = claims ?: g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (!g_hash_table_contains(claims, holder))
        g_hash_table_insert(claims, (void *)holder, g_memdup2(&first, sizeof first));
    return g_hash_table_lookup(claims, holder);
}

void claims_release(const void *holder)
{
    if (claims)
        g_hash_table_remove(claims, holder);
}

struct in_flight {
    int64_t bytes;
    int64_t growth_bytes; /* Without what they replace. */
};

static struct in_flight count_in_flight(int64_t user_id)
{
    struct in_flight sum = {0};
    if (!claims)
        return sum;
    GHashTableIter all;
    g_hash_table_iter_init(&all, claims);
    for (struct claim *claim; g_hash_table_iter_next(&all, NULL, (void **)&claim);) {
        if (claim->user_id != user_id)
            continue;
        sum.bytes += MAX(claim->bytes, 0);
        sum.growth_bytes += MAX(claim->bytes - claim->replaced_bytes, 0);
    }
    return sum;
}

int64_t claims_limit_bytes(const struct config *config)
{
    return config->user_mib == 0 ? SPACE_UNLIMITED : (int64_t)(config->user_mib * (1 << 20));
}

int claims_make_space(struct server *server, int64_t user_id, int64_t wanted_bytes,
                      int64_t *left_bytes, struct message *error)
{
    int64_t limit = claims_limit_bytes(server->config) - count_in_flight(user_id).growth_bytes;
    struct space_walk walk = {user_id, .only_workspace_jobs = true, .most_need = NEED_NONE};
    for (int has_released = 1; has_released;) {
        struct space_use use;
        if (space_read_use(server->db, user_id, &use, error) < 0)
            return -1;
        *left_bytes = limit - space_total(use);
        if (*left_bytes >= wanted_bytes)
            return 0;
        has_released = space_release_next(server->db, &walk, error);
        if (has_released < 0)
            return -1;
    }
    int64_t busy_bytes = space_count_busy_copies(server->db, user_id, error);
    *left_bytes += MIN(busy_bytes, LOAN_LIMIT_BYTES);
    return busy_bytes < 0 ? -1 : 0;
}

/*
 * Returns 1 if it fits. What takes no more than it replaces does, so that a user who is past the
 * limit can get back under it. Such bytes too are on the disk while they arrive.
 */
static int fits(struct server *server, const struct claim *claim, int64_t bytes,
                struct message *error)
{
    int64_t growth = bytes - claim->replaced_bytes;
    int64_t left_bytes;
    if (count_in_flight(claim->user_id).bytes > claims_limit_bytes(server->config))
        return 0;
    if (growth <= 0 && claim->replaced_bytes > 0)
        return 1;
    if (claims_make_space(server, claim->user_id, growth, &left_bytes, error) < 0)
        return -1;
    return left_bytes >= growth;
}

int claims_grow(struct server *server, struct claim *claim, int64_t bytes, struct message *error)
{
    claim->bytes = -1;
    int status = claim->user_id ? fits(server, claim, bytes, error) : 1;
    if (status > 0)
        claim->bytes = bytes;
    return status;
}

int64_t claims_count_bytes(int64_t user_id)
{
    return count_in_flight(user_id).bytes;
}
