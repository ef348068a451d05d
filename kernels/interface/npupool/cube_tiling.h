/* How a matrix product is cut up among cores and into tiles. */
#ifndef NPUPOOL_CUBE_TILING_H
#define NPUPOOL_CUBE_TILING_H

#include <stdbool.h>
#include <stdint.h>

#include "platform.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

struct __attribute__((aligned(8))) npu_cube_tiling {
#define NPU_FIELD(name) int32_t name;
#include "cube_tiling.def"
#undef NPU_FIELD
};

/* Sizes along M, N and K. One that is not positive is left to the tiling. */
struct npu_axes {
    int32_t m, n, k;
};

struct npu_tiling_request {
    struct npu_axes shape, single, base, single_alignment, least_single, largest_single;
    int32_t cores;
    bool splits_k;
    uint32_t operand_bits, result_bytes; /* Of one element. */
    bool result_is_local;
    int32_t l1_bytes, l0c_bytes, ub_bytes;
    bool left_is_in_l1, right_is_in_l1; /* Such a matrix is whole there, and is not shared out. */
};

/* Fills in the cores' shares, the tiles and the depths. Returns -1 if nothing fits. */
int npu_choose_cube_tiling(struct npu_cube_tiling *tiling, const struct npu_tiling_request *request,
                           const struct npu_platform *chip);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
