/* The device's global memory: what aclrtMalloc and GmAlloc hand out. */
#ifndef MODEL_MACHINE_GLOBAL_MEMORY_H
#define MODEL_MACHINE_GLOBAL_MEMORY_H

#include "kernels/interface/npupool/device.h"
#include "kernels/model/machine/range_map.h"

enum written_by {
    WRITTEN_BY_NOBODY,
    WRITTEN_BY_HOST,
    WRITTEN_BY_KERNEL,
};

/*
 * Working kernels read whole tiles past a tensor's end and ignore the excess, so readable zeros
 * surround each allocation.
 */
struct allocation {
    uint8_t *start;
    size_t size;
    size_t padded_size; /* What a card's runtime really gives. */
    struct range readable;
    size_t place;             /* Numbers the addresses at which allocations are put. */
    struct range_map written; /* Of `enum written_by`. */
    /* The last store of a launch that did not say what this memory is for. */
    struct npu_site last_write;
    uint32_t last_writing_block;
    bool is_used;       /* Some kernel's instruction has read or written it. */
    bool is_referenced; /* Some kernel has made a plain reference to it, whose uses go unseen. */
    /* The first parameter that it was given as while unused, and the hash of its bytes then. */
    const char *parameter;
    uint64_t hash;
};

/* A launch holds the lock, so no allocation comes or goes under it. */
void global_memory_lock(void);
void global_memory_unlock(void);

/* Returns NULL for an address that is not near any allocation. The caller holds the lock. */
struct allocation *global_memory_find_allocation(const void *address);

/* The tensor that an address belongs to: an argument of the launch, or a whole allocation. */
struct global_region {
    struct allocation *allocation;
    const struct npu_argument *argument; /* NULL if the launcher named none here. */
    const char *name;
    size_t size;
    struct range writable; /* The tensor and the padding that a card's runtime gives it. */
};

/* Returns false for an address that is not near any allocation. The caller holds the lock. */
bool global_memory_find_region(struct global_region *region, const struct npu_launch *launch,
                               const uint8_t *address);

#endif
