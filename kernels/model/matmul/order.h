/* The tiles of a core's share of a Matmul, in the order in which Iterate gives them. */
#ifndef MODEL_MATMUL_ORDER_H
#define MODEL_MATMUL_ORDER_H

#include "kernels/interface/npupool/matmul.h"

/* In elements of the core's share. */
struct tile {
    uint32_t top, left, rows, columns;
    uint32_t first_k, end_k;
};

struct tile order_locate(const struct npu_matmul *matmul, int32_t number);
/* Returns the first tile from `number` on that is to be computed, or -1 if there is none. */
int32_t order_next(const struct npu_matmul *matmul, int32_t number);

#endif
