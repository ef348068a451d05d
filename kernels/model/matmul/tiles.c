/*
 * A tile is a loop over K: chunks of both matrices are staged in L1, where they stay until their
 * slot is needed, and go a base tile at a time through L0 to Mmad. Every buffer is handed on by
 * flags, as a TQue's is, so the time shows how well the tiling lets the pipes overlap.
 */
#include "kernels/model/matmul/tiles.h"

#include "kernels/model/api/cube.h"
#include "kernels/model/api/reach.h"
#include "kernels/model/api/sync.h"
#include "kernels/model/constraints/constraint.h"
#include "kernels/model/launch/issue.h"
#include "kernels/model/machine/fractal.h"
#include "kernels/model/machine/report.h"

enum side {
    LEFT,
    RIGHT,
};

/* One operand as it is stored: `length` along its own axis, M or N, by some of K. */
struct operand_plan {
    const struct npu_matrix *matrix;
    struct npu_tensor source;
    bool k_runs_down;
    uint64_t stored_rows, stored_columns; /* Of the whole matrix. */
    uint32_t first, length;
    uint32_t chunk_k, slots, l1_offset;
    uint64_t chunk_bytes;
};

static uint32_t round_up(uint64_t value, uint64_t multiple)
{
    return divide_up(value, multiple) * multiple;
}

/* The side of the squares in which a type is transposed. */
static uint32_t square_side(const struct npu_matmul *matmul)
{
    return MAX(FRACTAL_ROWS, fractal_width(&matmul->left.tensor));
}

static struct npu_tensor buffer_at(const struct tile_work *work, enum npu_memory memory,
                                   struct npu_tensor like, uint32_t offset, uint32_t bytes)
{
    struct npu_tensor tensor = {.dtype = like.dtype, .element_bits = like.element_bits};
    npu_buffer_locate(work->site, npu_buffer_place(work->site, memory, offset, bytes), &tensor);
    return tensor;
}

/* The turn'th use of a memory, which is cut in two where two buffers fit. */
static struct npu_tensor alternating_buffer(const struct tile_work *work, enum npu_memory memory,
                                            struct npu_tensor like, uint32_t bytes, uint32_t turn)
{
    uint32_t half = work->core->memories[memory].size / 2;
    return buffer_at(work, memory, like, bytes <= half ? turn % 2 * half : 0, bytes);
}

static void hand_over(const struct tile_work *work, const struct npu_tensor *tensor,
                      enum npu_pipe from, enum npu_pipe to)
{
    struct flag flag = {from, to, .buffer = tensor->buffer, .is_internal = true};
    sync_set_flag(work->core, work->site, flag);
    sync_wait_flag(work->core, work->site, flag);
}

static struct flag freeing(const struct npu_tensor *tensor, enum npu_pipe reader,
                           enum npu_pipe writer)
{
    return (struct flag){reader, writer, .buffer = tensor->buffer, .frees_buffer = true,
                         .is_internal = true};
}

static void release(const struct tile_work *work, const struct npu_tensor *tensor,
                    enum npu_pipe reader, enum npu_pipe writer)
{
    sync_set_flag(work->core, work->site, freeing(tensor, reader, writer));
}

static void acquire(const struct tile_work *work, const struct npu_tensor *tensor,
                    enum npu_pipe reader, enum npu_pipe writer)
{
    sync_wait_flag(work->core, work->site, freeing(tensor, reader, writer));
}

static struct operand_plan plan_operand(const struct tile_work *work, enum side side,
                                        struct tile tile)
{
    const struct npu_matmul *matmul = work->matmul;
    const struct npu_cube_tiling *tiling = &matmul->tiling;
    bool is_left = side == LEFT;
    struct operand_plan plan = {.matrix = is_left ? &matmul->left : &matmul->right,
                                .source = is_left ? work->left : work->right,
                                .first = is_left ? tile.top : tile.left,
                                .length = is_left ? tile.rows : tile.columns};
    plan.k_runs_down = plan.matrix->is_transposed == is_left;
    uint64_t whole_length = is_left ? matmul->whole_m : matmul->whole_n;
    uint64_t whole_k = is_left ? matmul->whole_ka : matmul->whole_kb;
    if (plan.matrix->tensor.memory == NPU_L1) {
        whole_length = is_left ? matmul->single.m : matmul->single.n;
        whole_k = matmul->single.k;
    }
    plan.stored_rows = plan.k_runs_down ? whole_k : whole_length;
    plan.stored_columns = plan.k_runs_down ? whole_length : whole_k;

    bool takes_steps = matmul->loads_in_steps && !plan.matrix->copy_tile &&
                       tiling->baseK % square_side(matmul) == 0;
    int32_t step = takes_steps ? MAX(is_left ? tiling->stepKa : tiling->stepKb, 1) : 1;
    plan.slots =
        CLAMP((is_left ? tiling->depthA1 : tiling->depthB1) / step, 1, NPU_STAGED_CHUNK_LIMIT);
    plan.chunk_k = step * tiling->baseK;
    uint32_t padded_length = round_up(is_left ? tiling->baseM : tiling->baseN, square_side(matmul));
    uint32_t padded_k = round_up(plan.chunk_k, square_side(matmul));
    plan.chunk_bytes = (uint64_t)padded_length * padded_k * plan.source.element_bits / 8;
    return plan;
}

/* Of the chunk that holds this k. */
static uint32_t chunk_depth(const struct tile_work *work, const struct operand_plan *plan,
                            uint32_t k)
{
    return MIN(plan->chunk_k, work->matmul->single.k - k / plan->chunk_k * plan->chunk_k);
}

/* The height of that chunk's strips in L1, which is what a kernel's own copy gives them. */
static uint32_t chunk_strip_rows(const struct tile_work *work, const struct operand_plan *plan,
                                 uint32_t k)
{
    return plan->k_runs_down ? round_up(chunk_depth(work, plan, k), square_side(work->matmul))
                             : round_up(plan->length, FRACTAL_ROWS);
}

/* L1 is taken from its end, out of the way of the kernel's own buffers. */
static void place_in_l1(const struct tile_work *work, struct operand_plan plans[2])
{
    uint32_t room = work->core->memories[NPU_L1].size;
    uint64_t needed = (uint64_t)plans[LEFT].slots * plans[LEFT].chunk_bytes +
                      (uint64_t)plans[RIGHT].slots * plans[RIGHT].chunk_bytes;
    if (needed > room)
        REPORT_AND_STOP(
            work->core, work->site, FINDING_LOCAL_MEMORY_FULL,
            "This Matmul's tiling needs %lu bytes of L1, which has %u. Lower depthA1, depthB1 or the base sizes.",
            "该 Matmul 的 Tiling 需要 %lu 字节的 L1，而它只有 %u 字节。请减小 depthA1、depthB1 或 base 块的大小。",
            (unsigned long)needed, room);
    uint64_t taken = work->core->memories[NPU_L1].allocated;
    /* A card stages no input that is in L1 already. */
    if (plans[LEFT].matrix->tensor.memory != NPU_L1 && plans[RIGHT].matrix->tensor.memory != NPU_L1)
        REQUIRE((&(struct call){work->core, work->site, "Matmul"}), MATMUL_L1,
                needed + taken <= room, needed, taken);
    plans[LEFT].l1_offset = room - needed;
    plans[RIGHT].l1_offset = plans[LEFT].l1_offset + plans[LEFT].slots * plans[LEFT].chunk_bytes;
}

static void load_chunk(const struct tile_work *work, const struct operand_plan *plan,
                       const struct npu_tensor *slot, uint32_t first_k)
{
    uint32_t depth = chunk_depth(work, plan, first_k);
    uint32_t strip_rows = chunk_strip_rows(work, plan, first_k);
    uint64_t top = plan->k_runs_down ? first_k : plan->first,
             left = plan->k_runs_down ? plan->first : first_k;
    uint32_t rows = plan->k_runs_down ? depth : plan->length,
             columns = plan->k_runs_down ? plan->length : depth;
    uint64_t width = fractal_width(slot);
    if (plan->matrix->format == NPU_MATRIX_STRIPS) {
        uint64_t source_rows = round_up(plan->stored_rows, FRACTAL_ROWS);
        struct npu_tensor start = tensor_advanced(&plan->source, left * source_rows + top * width);
        npu_copy_rows(work->site, slot, &start,
                      &(struct npu_copy_shape){divide_up(columns, width),
                                               (uint64_t)rows * BLOCK_BYTES,
                                               (int64_t)(source_rows - rows) * BLOCK_BYTES,
                                               (int64_t)(strip_rows - rows) * BLOCK_BYTES});
        return;
    }
    struct npu_tensor start = tensor_advanced(&plan->source, top * plan->stored_columns + left);
    uint32_t packed = slot->element_bits == 4 ? 2 : 1;
    cube_copy_fractals(
        work->site, slot, &start,
        &(struct npu_fractal_shape){{1, rows, divide_up(columns, packed)},
                                    width / packed,
                                    .plain_row_stride = plan->stored_columns / packed,
                                    .strip_stride = strip_rows * width / packed,
                                    .strip_row_stride = width / packed});
}

static void have_kernel_load(const struct tile_work *work, const struct operand_plan *plan,
                             enum side side, const struct npu_tensor *slot, uint32_t k)
{
    const struct npu_matmul *matmul = work->matmul;
    int number = (int)plan->first / (side == LEFT ? matmul->tiling.baseM : matmul->tiling.baseN);
    int step = (int)(k / plan->chunk_k), depth = (int)chunk_depth(work, plan, k);
    *work->request =
        (struct npu_tile_request){work->site,
                                  slot->buffer,
                                  plan->source.address,
                                  .row = side == LEFT ? number : step,
                                  .column = side == LEFT ? step : number,
                                  .rows = side == LEFT ? (int)plan->length : depth,
                                  .columns = side == LEFT ? depth : (int)plan->length,
                                  .user_words = {matmul->user_words[0], matmul->user_words[1]}};
    reach_check_callback((void (*)(void))plan->matrix->copy_tile);
    plan->matrix->copy_tile(work->request);
}

/* Returns the slot of L1 with the chunk of this k, loading it over the oldest if need be. */
static struct npu_tensor stage(const struct tile_work *work, const struct operand_plan *plan,
                               enum side side, uint32_t k)
{
    g_assert(plan->slots > 0);
    struct npu_staging *staging = &work->matmul->staged[side];
    int64_t chunk = 1 + ((int64_t)plan->first << 32 | k / plan->chunk_k);
    uint32_t slot = 0;
    while (slot < plan->slots && staging->chunks[slot] != chunk)
        slot++;
    bool is_staged = slot < plan->slots;
    if (!is_staged)
        slot = staging->next_slot++ % plan->slots;
    struct npu_tensor tensor = buffer_at(
        work, NPU_L1, plan->source, plan->l1_offset + slot * plan->chunk_bytes, plan->chunk_bytes);
    if (!is_staged) {
        staging->chunks[slot] = chunk;
        acquire(work, &tensor, NPU_PIPE_MTE1, NPU_PIPE_MTE2);
        if (plan->matrix->copy_tile)
            have_kernel_load(work, plan, side, &tensor, k);
        else
            load_chunk(work, plan, &tensor, k / plan->chunk_k * plan->chunk_k);
        hand_over(work, &tensor, NPU_PIPE_MTE2, NPU_PIPE_MTE1);
    }
    return tensor;
}

/* Both sides reach L0 with K running across. */
static void load_to_l0(const struct tile_work *work, const struct operand_plan *plan,
                       const struct npu_tensor *l0, const struct fractal_layout *layout,
                       const struct npu_tensor *slot, uint32_t start_k, uint32_t depth)
{
    uint32_t first_k = start_k % plan->chunk_k;
    int64_t width = (int64_t)layout->width, fractal = FRACTAL_ROWS * width,
            strip = chunk_strip_rows(work, plan, start_k) / FRACTAL_ROWS;
    int64_t down = (int64_t)layout->down_stride / fractal,
            across = (int64_t)layout->across_stride / fractal;
    uint32_t height = divide_up(plan->length, FRACTAL_ROWS), strips = divide_up(depth, width);
    if (!plan->k_runs_down) {
        uint32_t at_once = down == 1 ? height : 1;
        for (uint32_t row = 0; row < height; row += at_once)
            cube_load_fractals(work->site, l0, slot,
                               (struct npu_fractal_run){strips, first_k / width * strip + row,
                                                        strip, row * down, across},
                               at_once);
        return;
    }
    /* Each step takes the next square along the operand's own axis. */
    int64_t side = MAX(FRACTAL_ROWS, width), tall = side / FRACTAL_ROWS, wide = side / width;
    for (int64_t k = 0; k < depth; k += side) {
        struct npu_fractal_run run = {divide_up(plan->length, side), (first_k + k) / FRACTAL_ROWS,
                                      wide * strip, k / width * across, tall * down};
        cube_load_squares(work->site, l0, slot, run, wide == 2 ? strip : 1,
                          wide == 2 ? across : down);
    }
}

static struct npu_tensor feed(const struct tile_work *work, const struct operand_plan *plan,
                              enum side side, const struct npu_tensor *slot,
                              const struct fractal_layout *layout, uint32_t k, uint32_t depth)
{
    const struct npu_cube_tiling *tiling = &work->matmul->tiling;
    uint32_t square = square_side(work->matmul);
    uint32_t bytes = round_up(side == LEFT ? tiling->baseM : tiling->baseN, square) *
                     round_up(tiling->baseK, square) * slot->element_bits / 8;
    struct npu_tensor l0 = alternating_buffer(work, side == LEFT ? NPU_L0A : NPU_L0B, *slot, bytes,
                                              work->matmul->products);
    acquire(work, &l0, NPU_PIPE_M, NPU_PIPE_MTE1);
    load_to_l0(work, plan, &l0, layout, slot, k, depth);
    hand_over(work, &l0, NPU_PIPE_MTE1, NPU_PIPE_M);
    return l0;
}

/* Both slots are filled before either is read, so with a depth of 1 loading overlaps nothing. */
static void feed_both(const struct tile_work *work, const struct operand_plan plans[2],
                      const struct npu_product *product, uint32_t k, struct npu_tensor inputs[2])
{
    struct product_layouts layouts =
        fractal_product_layouts(work->core, product, fractal_width(&work->left));
    struct npu_tensor left = stage(work, &plans[LEFT], LEFT, k);
    struct npu_tensor right = stage(work, &plans[RIGHT], RIGHT, k);
    inputs[LEFT] = feed(work, &plans[LEFT], LEFT, &left, &layouts.left, k, product->k);
    inputs[RIGHT] = feed(work, &plans[RIGHT], RIGHT, &right, &layouts.right, k, product->k);
    release(work, &left, NPU_PIPE_MTE1, NPU_PIPE_MTE2);
    release(work, &right, NPU_PIPE_MTE1, NPU_PIPE_MTE2);
}

static struct npu_tensor sum_type(const struct npu_matmul *matmul)
{
    bool is_integer = matmul->left.tensor.element_bits <= 8;
    return (struct npu_tensor){.dtype = is_integer ? NPU_INT32 : NPU_FLOAT32, .element_bits = 32};
}

/* A card takes the bias through L1. The model saves that step, which is too small to time. */
static struct npu_tensor load_bias(const struct tile_work *work, struct tile tile)
{
    struct npu_tensor table = buffer_at(work, NPU_BIAS_TABLE, sum_type(work->matmul), 0,
                                        work->core->memories[NPU_BIAS_TABLE].size);
    struct npu_tensor values = tensor_advanced(&work->bias, tile.left);
    acquire(work, &table, NPU_PIPE_M, NPU_PIPE_MTE1);
    instruction_issue(work->core,
                      &(struct instruction){
                          values.dtype == table.dtype ? NPU_OP_DataCopy : NPU_OP_Cast,
                          NPU_PIPE_MTE1, work->site, .operand_count = 2,
                          .operands = {operand_of_elements(&table, ACCESS_WRITE, tile.columns),
                                       operand_of_elements(&values, ACCESS_READ, tile.columns)}});
    hand_over(work, &table, NPU_PIPE_MTE1, NPU_PIPE_M);
    return table;
}

static struct npu_tensor own_sum(const struct tile_work *work)
{
    const struct npu_matmul *matmul = work->matmul;
    uint32_t square = square_side(matmul);
    uint32_t bytes = round_up(matmul->tiling.baseM, square) *
                     round_up(matmul->tiling.baseN, square) * sizeof(float);
    return alternating_buffer(work, NPU_L0C, sum_type(matmul), bytes,
                              matmul->tiling.dbL0C == 2 ? matmul->results : 0);
}

void tiles_multiply(const struct tile_work *work, struct tile tile, bool accumulates,
                    const struct npu_tensor *sum)
{
    struct npu_matmul *matmul = work->matmul;
    struct operand_plan plans[] = {plan_operand(work, LEFT, tile), plan_operand(work, RIGHT, tile)};
    place_in_l1(work, plans);
    matmul->results += !accumulates;
    struct npu_tensor result = sum ? *sum : own_sum(work);
    if (!sum)
        acquire(work, &result, NPU_PIPE_FIX, NPU_PIPE_M);

    struct npu_tensor bias = {0};
    struct npu_product product = {
        round_up(tile.rows, square_side(matmul)), round_up(tile.columns, square_side(matmul)),
        .start = accumulates ? NPU_START_AT_RESULT : NPU_START_AT_ZERO, .pads_k_to_16 = true};
    for (uint32_t k = tile.first_k; k < tile.end_k; k += matmul->tiling.baseK, matmul->products++) {
        product.k = MIN((uint32_t)matmul->tiling.baseK, matmul->single.k - k);
        struct npu_tensor inputs[2];
        feed_both(work, plans, &product, k, inputs);
        if (product.start == NPU_START_AT_ZERO && k == 0 && work->bias.address) {
            bias = load_bias(work, tile);
            product.start = NPU_START_AT_BIAS;
        }
        instruction_check(
            work->core, &(struct instruction){NPU_OP_PipeBarrier, NPU_PIPE_M, .site = work->site});
        cube_multiply(work->site, &result, &inputs[LEFT], &inputs[RIGHT], &bias, &product);
        release(work, &inputs[LEFT], NPU_PIPE_M, NPU_PIPE_MTE1);
        release(work, &inputs[RIGHT], NPU_PIPE_M, NPU_PIPE_MTE1);
        if (product.start == NPU_START_AT_BIAS)
            release(work, &bias, NPU_PIPE_M, NPU_PIPE_MTE1);
        product.start = NPU_START_AT_RESULT;
    }
}

void tiles_drain(const struct tile_work *work, struct tile tile,
                 const struct npu_tensor *destination, uint64_t stride)
{
    const struct npu_matmul *matmul = work->matmul;
    struct npu_tensor sum = own_sum(work),
                      quantizations = tensor_advanced(&matmul->quantizations, tile.left);
    struct npu_drain_shape drain = {tile.rows,
                                    tile.columns,
                                    round_up(tile.rows, square_side(matmul)),
                                    NPU_DRAIN_ROWS,
                                    stride,
                                    .matrices = 1,
                                    .scaling = matmul->quantizations.address ? NPU_SCALE_COLUMNS
                                               : matmul->scales              ? NPU_SCALE_ALL
                                                                             : NPU_SCALE_NONE,
                                    .quantization = matmul->quantization,
                                    .quantizations = &quantizations,
                                    .relu = matmul->relu};
    if (matmul->result.format == NPU_MATRIX_STRIPS)
        drain.layout = matmul->splits_channels ? NPU_DRAIN_NARROW_STRIPS : NPU_DRAIN_STRIPS;
    hand_over(work, &sum, NPU_PIPE_M, NPU_PIPE_FIX);
    cube_drain(work->site, destination, &sum, &drain);
    release(work, &sum, NPU_PIPE_FIX, NPU_PIPE_M);
}
