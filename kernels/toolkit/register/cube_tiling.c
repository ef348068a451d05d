/*
 * Chooses a matrix product's tiling. The vendor's own choice is not documented, so this one is
 * simply sound: even shares where there are any, and the largest tiles that fit.
 */
#include "kernels/interface/npupool/cube_tiling.h"

#include <glib.h>
#include <math.h>

enum {
    FRACTAL_SIDE = 16,
    FRACTAL_ROW_BITS = 256,
    SUM_BYTES = 4,
    USUAL_BASE_M = 128,
    USUAL_BASE_N = 256,
};

/* Many kernels never call SetTail, so a share that leaves a tail must be much smaller to win. */
static const double UNEVEN_PENALTY = 1.6;

static int64_t pieces(int64_t length, int64_t piece)
{
    return (length + piece - 1) / piece;
}

static int32_t round_up(int64_t length, int64_t multiple)
{
    return (int32_t)(pieces(length, multiple) * multiple);
}

static int32_t given_or(int32_t given, int64_t fallback)
{
    return given > 0 ? given : (int32_t)fallback;
}

static int32_t share_of(int32_t length, int parts, int32_t fixed, int32_t base, int32_t alignment)
{
    int32_t multiple = given_or(alignment, given_or(base, FRACTAL_SIDE));
    return given_or(fixed, MIN(length, round_up(pieces(length, parts), multiple)));
}

static int64_t cores_for(struct npu_axes shape, struct npu_axes single)
{
    return pieces(shape.m, single.m) * pieces(shape.n, single.n) * pieces(shape.k, single.k);
}

static bool is_in_range(const struct npu_tiling_request *request, struct npu_axes single)
{
    struct npu_axes least = request->least_single, largest = request->largest_single;
    return single.m >= least.m && single.m <= given_or(largest.m, INT32_MAX) &&
           single.n >= least.n && single.n <= given_or(largest.n, INT32_MAX) &&
           single.k >= least.k && single.k <= given_or(largest.k, INT32_MAX);
}

/*
 * The work of one core, with a small term to tell equal ones apart. The vendor's examples assume
 * that N is split when the tiles are fixed, and otherwise that shares are square, M split first.
 */
static double cost_of(const struct npu_tiling_request *request, struct npu_axes single)
{
    struct npu_axes shape = request->shape;
    bool is_even = shape.m % single.m == 0 && shape.n % single.n == 0 && shape.k % single.k == 0;
    bool has_fixed_tiles = request->base.m > 0 && request->base.n > 0;
    double edges = single.n + (has_fixed_tiles ? 0 : single.m);
    double work = ((double)single.m * single.n + edges) * single.k;
    return is_in_range(request, single) ? work * (is_even ? 1 : UNEVEN_PENALTY) : INFINITY;
}

static struct npu_axes shares_of(const struct npu_tiling_request *request, struct npu_axes parts)
{
    const struct npu_axes *shape = &request->shape, *fixed = &request->single;
    const struct npu_axes *base = &request->base, *alignment = &request->single_alignment;
    return (struct npu_axes){
        share_of(shape->m, parts.m, fixed->m, base->m, alignment->m),
        share_of(shape->n, parts.n, fixed->n, base->n, alignment->n),
        share_of(shape->k, parts.k, request->splits_k ? fixed->k : 0, base->k, alignment->k)};
}

static struct npu_axes choose_shares(const struct npu_tiling_request *request)
{
    int cores = MAX(request->cores, 1);
    struct npu_axes best = {0};
    for (int down = request->left_is_in_l1 ? 1 : cores; down > 0; down--) {
        for (int across = 1; across <= (request->right_is_in_l1 ? 1 : cores / down); across++) {
            for (int deep = request->splits_k ? cores / down / across : 1; deep > 0; deep--) {
                struct npu_axes single = shares_of(request, (struct npu_axes){down, across, deep});
                if (best.m == 0 || cost_of(request, single) < cost_of(request, best))
                    best = single;
            }
        }
    }
    return best;
}

/* The largest multiple of `step` up to the limit that divides the share, unless that is tiny. */
static int32_t tile_side(int32_t share, int64_t limit, int32_t step)
{
    g_assert(step > 0);
    int32_t largest = (int32_t)MAX(MIN(round_up(share, step), limit / step * step), step);
    for (int32_t side = largest; side >= MAX(largest / 2, step); side -= step)
        if (share % side == 0)
            return side;
    return largest;
}

static int choose_tiles(struct npu_cube_tiling *tiling, const struct npu_tiling_request *request,
                        const struct npu_platform *chip)
{
    int64_t area = given_or(request->l0c_bytes, (int64_t)chip->l0c_bytes) / SUM_BYTES;
    if (request->result_is_local && (request->base.m <= 0 || request->base.n <= 0))
        area = MIN(area, given_or(request->ub_bytes, (int64_t)chip->ub_bytes) / 3 /
                             request->result_bytes);
    int32_t step = MAX(FRACTAL_SIDE, FRACTAL_ROW_BITS / (int32_t)request->operand_bits);
    tiling->baseM =
        given_or(request->base.m,
                 tile_side(tiling->singleCoreM,
                           MIN(USUAL_BASE_M, area / given_or(request->base.n, step)), step));
    tiling->baseN =
        given_or(request->base.n,
                 tile_side(tiling->singleCoreN, MIN(USUAL_BASE_N, area / tiling->baseM), step));

    int64_t bytes_per_k = (int64_t)MAX(tiling->baseM, tiling->baseN) * request->operand_bits / 8;
    tiling->baseK =
        given_or(request->base.k,
                 tile_side(tiling->singleCoreK, (int64_t)chip->l0a_bytes / 2 / bytes_per_k, step));
    int64_t left_bytes = (int64_t)tiling->baseM * tiling->baseK * request->operand_bits / 8;
    int64_t right_bytes = (int64_t)tiling->baseN * tiling->baseK * request->operand_bits / 8;
    int64_t tile_area = (int64_t)tiling->baseM * tiling->baseN;
    tiling->dbL0A = 2 * left_bytes <= (int64_t)chip->l0a_bytes ? 2 : 1;
    tiling->dbL0B = 2 * right_bytes <= (int64_t)chip->l0b_bytes ? 2 : 1;
    tiling->dbL0C = 2 * tile_area <= area ? 2 : 1;
    return tile_area <= area && MAX(left_bytes, right_bytes) <= (int64_t)chip->l0a_bytes ? 0 : -1;
}

/* Each matrix gets the same depth of K in L1: all of it if that fits, and else two stages. */
static void choose_depths(struct npu_cube_tiling *tiling, const struct npu_tiling_request *request,
                          const struct npu_platform *chip)
{
    int64_t tile_bytes =
        (int64_t)(tiling->baseM + tiling->baseN) * tiling->baseK * request->operand_bits / 8;
    int64_t room =
        given_or(request->l1_bytes, (int64_t)chip->l1_bytes) - tiling->baseN * 3 * SUM_BYTES;
    int32_t fitting = (int32_t)MAX(room / tile_bytes, 1);
    int32_t all = (int32_t)pieces(tiling->singleCoreK, tiling->baseK);
    tiling->stepM = tiling->stepN = 1;
    /* A power of two keeps each stage's rows on whole lines of the L2. */
    int32_t stage = 1 << (g_bit_storage(MAX(fitting / 2, 1)) - 1);
    tiling->stepKa = tiling->stepKb = all <= fitting ? all : stage;
    tiling->depthA1 = tiling->depthB1 = tiling->stepKa * (2 * tiling->stepKa <= fitting ? 2 : 1);
    tiling->shareL1Size = (int32_t)(tiling->depthA1 * tile_bytes);
    tiling->shareL0CSize = tiling->baseM * tiling->baseN * SUM_BYTES * tiling->dbL0C;
}

int npu_choose_cube_tiling(struct npu_cube_tiling *tiling, const struct npu_tiling_request *request,
                           const struct npu_platform *chip)
{
    struct npu_axes shape = request->shape;
    if (shape.m <= 0 || shape.n <= 0 || shape.k <= 0)
        return -1;
    struct npu_axes single = choose_shares(request);
    if (!is_in_range(request, single))
        return -1;
    tiling->usedCoreNum = (int32_t)MIN(cores_for(shape, single), MAX(request->cores, 1));
    tiling->singleCoreM = single.m;
    tiling->singleCoreN = single.n;
    tiling->singleCoreK = single.k;
    tiling->batchM = tiling->batchN = tiling->singleBatchM = tiling->singleBatchN = 1;
    if (choose_tiles(tiling, request, chip) < 0)
        return -1;
    choose_depths(tiling, request, chip);
    return 0;
}
