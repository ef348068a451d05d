/* The global tensors of the running launch, and what has happened to their bytes. */
#ifndef MODEL_CHECK_TENSORS_H
#define MODEL_CHECK_TENSORS_H

#include <glib.h>

#include "kernels/model/machine/global_memory.h"

enum {
    FILLER_BYTES = 8,
};

/* What a byte holds. */
enum content {
    CONTENT_BLANK, /* Nothing has written it. */
    CONTENT_SOUND,
    CONTENT_FIRST_ORIGIN, /* This and the numbers above it name origins. */
};

struct global_tensor {
    struct global_region region;
    struct range range; /* Without the padding. */
    unsigned number;    /* In the order of their first use. */
    enum npu_argument_role role;
    bool holds_others; /* It is a whole allocation, in which arguments of the launch lie. */
    /* What its blank bytes hold, repeated: the host's poison, or the zeros of new memory. */
    uint8_t filler[FILLER_BYTES];
    bool is_poisoned;
    bool is_watched; /* The model sees every access to it, which in `cpu` mode it does not. */
    bool is_read_by_scalars;
    uint64_t early_reads;           /* Short ones, before anything wrote to it. */
    struct range_map contents;      /* Of `enum content`. */
    struct range_map dropped;       /* The origins of what truncated stores left out. */
    struct range_map writers;       /* Of `union visit`. Kept by races.c. */
    struct range_map cache_writers; /* The same, for scalar writes, in whole cache lines. */
    struct range_map readers;       /* The same, for reads. */
    struct npu_site last_write;
    uint32_t last_writing_block;
};

void tensors_begin_launch(const struct npu_launch *launch);
void tensors_end_launch(void);
/* Returns NULL for an address that is not near any allocation. */
struct global_tensor *tensors_find(const uint8_t *address);
/* The outputs, and every other tensor that the kernel has touched. */
GPtrArray *tensors_all(void);

/* Whether these bytes are as the launch found them. If not, a raw pointer has written there. */
bool tensor_holds_filler(const struct global_tensor *tensor, struct range range);

#endif
