/*
 * The L2 cache that all cores share.
 *
 * The model runs cores one after another, so it cannot replay their accesses in the order of time.
 * It records instead how long each line has lain unused when it is wanted again. At the end those
 * intervals give the bytes that a launch touches in any length of time (Denning's working set), and
 * a line has been evicted if more than the cache holds was touched in its interval.
 */
#ifndef MODEL_TIME_CACHE_H
#define MODEL_TIME_CACHE_H

#include "kernels/model/machine/core.h"

/* Bytes, by what they ask of memory. */
struct demand {
    double moved;   /* All that pass between the cores and the L2. */
    double fetched; /* Certain to reach memory: first reads, and whatever bypasses the L2. */
    double reread;  /* These reach it if their line was evicted. */
    double dirtied; /* These reach it if their line will be. */
};

/* The shares of `reread` and `dirtied` that reach memory. */
struct evictions {
    double reread, dirtied;
};

struct cache;

/* The cache starts empty. */
struct cache *cache_new(void);
void cache_free(struct cache *cache);
/* Whether the launch has already brought in the first line of this operand, and may use it. */
bool cache_holds(struct cache *cache, const struct operand *global);
struct demand cache_access(struct cache *cache, const struct operand *global, unsigned core,
                           uint64_t now);
struct evictions cache_evictions(const struct cache *cache, double capacity_bytes, uint64_t cycles);

#endif
