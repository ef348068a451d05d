#include "server/access/throttle.h"

#include <glib.h>

enum {
    SWEEP_INTERVAL_S = 60,
};

enum scope {
    SCOPE_PLACE,
    SCOPE_ACCOUNT,
    SCOPE_ADDRESS,
    SCOPE_COUNT,
};

/* So many attempts at once, and then one in each interval. */
static const struct {
    int64_t attempts;
    int64_t interval_s;
} ALLOWANCES[SCOPE_COUNT] = {
    [SCOPE_PLACE] = {THROTTLE_PLACE_ATTEMPTS, 60},
    [SCOPE_ACCOUNT] = {THROTTLE_ACCOUNT_ATTEMPTS, 30},
    [SCOPE_ADDRESS] = {THROTTLE_ADDRESS_ATTEMPTS, 1},
};

struct throttle {
    /* From a key to the time at which all of its attempts will have been forgotten. */
    GHashTable *clear_times;
    int64_t next_sweep_s;
};

struct throttle *throttle_new(void)
{
    struct throttle *throttle = g_new0(struct throttle, 1);
    throttle->clear_times = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return throttle;
}

void throttle_free(struct throttle *throttle)
{
    g_hash_table_unref(throttle->clear_times);
    g_free(throttle);
}

static enum scope scope_count(const struct attempt *attempt)
{
    return attempt->is_familiar ? SCOPE_PLACE + 1 : SCOPE_COUNT;
}

static char *make_key(const struct attempt *attempt, enum scope scope)
{
    g_autofree char *account = g_ascii_strdown(attempt->account, -1);
    return g_strdup_printf("%d %s %s", scope, scope == SCOPE_ACCOUNT ? "" : attempt->place,
                           scope == SCOPE_ADDRESS ? "" : account);
}

static int64_t debt_s(const struct throttle *throttle, const struct attempt *attempt,
                      enum scope scope, int64_t now_s)
{
    g_autofree char *key = make_key(attempt, scope);
    const int64_t *clear_s = g_hash_table_lookup(throttle->clear_times, key);
    return clear_s ? MAX(*clear_s - now_s, 0) : 0;
}

static void count_attempts(struct throttle *throttle, const struct attempt *attempt, int64_t count,
                           int64_t now_s)
{
    for (enum scope scope = 0; scope < scope_count(attempt); scope++) {
        int64_t clear_s =
            now_s + debt_s(throttle, attempt, scope, now_s) + count * ALLOWANCES[scope].interval_s;
        g_hash_table_insert(throttle->clear_times, make_key(attempt, scope),
                            g_memdup2(&clear_s, sizeof clear_s));
    }
}

static gboolean is_clear(void *key G_GNUC_UNUSED, void *clear_s, void *now_s)
{
    return *(int64_t *)clear_s <= *(int64_t *)now_s;
}

int64_t throttle_admit(struct throttle *throttle, const struct attempt *attempt, int64_t now_s)
{
    if (now_s >= throttle->next_sweep_s) {
        g_hash_table_foreach_remove(throttle->clear_times, is_clear, &now_s);
        throttle->next_sweep_s = now_s + SWEEP_INTERVAL_S;
    }
    int64_t wait_s = 0;
    for (enum scope scope = 0; scope < scope_count(attempt); scope++) {
        int64_t allowed_s = (ALLOWANCES[scope].attempts - 1) * ALLOWANCES[scope].interval_s;
        wait_s = MAX(wait_s, debt_s(throttle, attempt, scope, now_s) - allowed_s);
    }
    if (wait_s == 0)
        count_attempts(throttle, attempt, 1, now_s);
    return wait_s;
}

void throttle_forgive(struct throttle *throttle, const struct attempt *attempt, int64_t now_s)
{
    int64_t interval_s = ALLOWANCES[SCOPE_PLACE].interval_s;
    int64_t count = (debt_s(throttle, attempt, SCOPE_PLACE, now_s) + interval_s - 1) / interval_s;
    count_attempts(throttle, attempt, -count, now_s);
}
