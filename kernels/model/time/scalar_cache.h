/* The cache through which a core's scalar unit reads and writes global memory. */
#ifndef MODEL_TIME_SCALAR_CACHE_H
#define MODEL_TIME_SCALAR_CACHE_H

#include <stdbool.h>
#include <stdint.h>

#include "kernels/model/time/constants.h"

enum {
    /* The sets span one L2 line, to which allocations are aligned wherever the host puts them. */
    SCALAR_CACHE_SETS = L2_LINE_BYTES / SCALAR_LINE_BYTES,
    SCALAR_CACHE_WAYS = SCALAR_CACHE_BYTES / L2_LINE_BYTES,
};

/* It starts zeroed. */
struct scalar_cache {
    struct scalar_set {
        uintptr_t lines[SCALAR_CACHE_WAYS];
        unsigned newest;
    } sets[SCALAR_CACHE_SETS];
};

/* Tells whether the address was in the cache, and brings it in. */
bool scalar_cache_access(struct scalar_cache *cache, const void *address);

#endif
