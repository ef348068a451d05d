#include "kernels/model/matmul/order.h"

#include <glib.h>

#include "kernels/model/machine/operand.h"

/* In tiles. */
struct grid {
    uint32_t down, across, deep;
};

static struct grid grid_of(const struct npu_matmul *matmul)
{
    const struct npu_cube_tiling *tiling = &matmul->tiling;
    return (struct grid){
        divide_up(MAX(matmul->single.m, 0), tiling->baseM),
        divide_up(MAX(matmul->single.n, 0), tiling->baseN),
        matmul->outputs_parts ? divide_up(MAX(matmul->single.k, 0), tiling->baseK) : 1,
    };
}

/* Tiles go in bands `step` wide. Each band is crossed, then followed for `length` tiles. */
static void walk_bands(uint32_t number, uint32_t length, uint32_t width, int32_t step,
                       uint32_t *along, uint32_t *aside)
{
    uint32_t band_width = CLAMP(step, 1, (int32_t)width), band_size = band_width * length;
    uint32_t start = number / band_size * band_width;
    band_width = MIN(band_width, width - start);
    *along = number % band_size / band_width;
    *aside = start + number % band_size % band_width;
}

struct tile order_locate(const struct npu_matmul *matmul, int32_t number)
{
    const struct npu_cube_tiling *tiling = &matmul->tiling;
    struct grid grid = grid_of(matmul);
    uint32_t row, column;
    if (tiling->iterateOrder == 1)
        walk_bands(number / grid.deep, grid.across, grid.down, tiling->stepM, &column, &row);
    else
        walk_bands(number / grid.deep, grid.down, grid.across, tiling->stepN, &row, &column);
    struct tile tile = {row * tiling->baseM, column * tiling->baseN,
                        .first_k = number % grid.deep * tiling->baseK, .end_k = matmul->single.k};
    tile.rows = MIN((uint32_t)tiling->baseM, matmul->single.m - tile.top);
    tile.columns = MIN((uint32_t)tiling->baseN, matmul->single.n - tile.left);
    if (matmul->outputs_parts)
        tile.end_k = MIN(tile.end_k, tile.first_k + tiling->baseK);
    return tile;
}

static bool is_computed(const struct npu_matmul *matmul, struct tile tile)
{
    uint32_t row = tile.top / matmul->tiling.baseM, column = tile.left / matmul->tiling.baseN;
    return matmul->computed_tiles == NPU_ALL_TILES ||
           (matmul->computed_tiles == NPU_UPPER_TILES ? row <= column : row >= column);
}

int32_t order_next(const struct npu_matmul *matmul, int32_t number)
{
    struct grid grid = grid_of(matmul);
    for (; (uint32_t)number < grid.down * grid.across * grid.deep; number++)
        if (is_computed(matmul, order_locate(matmul, number)))
            return number;
    return -1;
}
