/* One tile of a Matmul's result, computed on the running core, which has a cube unit. */
#ifndef MODEL_MATMUL_TILES_H
#define MODEL_MATMUL_TILES_H

#include "kernels/model/machine/core.h"
#include "kernels/model/matmul/order.h"

struct tile_work {
    struct npu_site site;
    struct core *core;
    struct npu_matmul *matmul;
    struct npu_tile_request *request; /* In the kernel's memory, for its copy callbacks. */
    /* The matmul's inputs, where the cube core can load them. */
    struct npu_tensor left, right, bias;
};

/* Leaves the tile's sum in `sum`, or with NULL where `tiles_drain` will find it. */
void tiles_multiply(const struct tile_work *work, struct tile tile, bool accumulates,
                    const struct npu_tensor *sum);
/* `stride` is in elements, between the destination's rows or strips. */
void tiles_drain(const struct tile_work *work, struct tile tile,
                 const struct npu_tensor *destination, uint64_t stride);

#endif
