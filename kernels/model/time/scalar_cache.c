#include "kernels/model/time/scalar_cache.h"

bool scalar_cache_access(struct scalar_cache *cache, const void *address)
{
    uintptr_t line = (uintptr_t)address / SCALAR_LINE_BYTES;
    struct scalar_set *set = &cache->sets[line % SCALAR_CACHE_SETS];
    for (unsigned age = 0; age < SCALAR_CACHE_WAYS; age++)
        if (set->lines[(set->newest - age) % SCALAR_CACHE_WAYS] == line)
            return true;
    set->lines[++set->newest % SCALAR_CACHE_WAYS] = line;
    return false;
}
