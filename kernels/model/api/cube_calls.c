/*
 * The cube unit's calls as a kernel makes them. Each takes a copy of its arguments, which its own
 * stores could otherwise reach, and checks its constraints. A vector core skips them.
 */
#include <math.h>
#include <string.h>

#include "common/dtype.h"
#include "kernels/model/api/cube.h"
#include "kernels/model/api/handles.h"
#include "kernels/model/machine/fractal.h"
#include "kernels/model/machine/scheduler.h"

enum {
    RESULT_ALIGNMENT = 1024,
    TABLE_ALIGNMENT = 64,
    FIXPIPE_TABLE_ALIGNMENT = 128,
    LEAST_BOUNDARY_BYTES = 1024,
};

/* A call that moves data, with its tensors. */
struct move {
    struct call call;
    struct npu_tensor to, from;
};

static struct npu_tensor checked_tensor(const struct call *call, const struct npu_tensor *given)
{
    handles_check_tensor(call, given);
    handles_require(call, given->element_bits >= 4 && given->element_bits <= 64);
    return *given;
}

static struct move begin_move(struct npu_site site, const char *name,
                              const struct npu_tensor *destination, const struct npu_tensor *source)
{
    struct call call = call_begin(site, name);
    return (struct move){call, checked_tensor(&call, destination), checked_tensor(&call, source)};
}

static uint32_t misalignment(const struct npu_tensor *tensor, uint32_t alignment)
{
    return (uintptr_t)tensor->address % alignment;
}

static bool is_operand_buffer(const struct npu_tensor *tensor)
{
    return tensor->memory == NPU_L0A || tensor->memory == NPU_L0B;
}

/* Returns false if this core skips the load. */
static bool require_load_path(const struct move *load, bool may_read_global)
{
    if (!load->call.core->is_cube)
        return false;
    bool reads_global = load->from.memory == NPU_GLOBAL;
    handles_require(&load->call, load->to.element_bits == load->from.element_bits);
    REQUIRE(&load->call, LOAD_PATH,
            reads_global
                ? may_read_global && (is_operand_buffer(&load->to) || load->to.memory == NPU_L1)
                : load->from.memory == NPU_L1 && is_operand_buffer(&load->to),
            0);
    REQUIRE(&load->call, LOAD_FROM_GLOBAL, !reads_global || load->to.memory == NPU_L1, 0);
    REQUIRE(&load->call, LOAD_NIBBLES, !reads_global || load->from.element_bits > 4, 0);
    return true;
}

static void require_possible_run(const struct call *call, struct npu_fractal_run run)
{
    int64_t reach = 4 * (UINT16_MAX + 1);
    handles_require(call, run.count <= UINT8_MAX && run.destination_start == 0 &&
                              run.source_start >= 0 && run.source_start <= reach &&
                              run.source_stride >= -reach && run.source_stride <= reach &&
                              run.destination_stride > 0 && run.destination_stride <= reach);
}

void npu_load_fractals(struct npu_site site, const struct npu_tensor *destination,
                       const struct npu_tensor *source, struct npu_fractal_run run, bool transposes)
{
    struct move load = begin_move(site, "LoadData", destination, source);
    if (!require_load_path(&load, true))
        return;
    require_possible_run(&load.call, run);
    bool can_transpose = load.from.memory == NPU_L1 && load.from.element_bits == 16;
    REQUIRE(&load.call, LOAD_TRANSPOSE, !transposes || can_transpose, 0);
    REQUIRE(&load.call, LOAD_GAP, run.destination_stride == 1, 0);
    if (transposes && can_transpose)
        cube_load_squares(site, &load.to, &load.from, run, 0, 0);
    else
        cube_load_fractals(site, &load.to, &load.from, run, 1);
}

void npu_load_squares(struct npu_site site, const struct npu_tensor *destination,
                      const struct npu_tensor *source, struct npu_fractal_run run,
                      uint16_t fractal_gap)
{
    struct move load = begin_move(site, "LoadDataWithTranspose", destination, source);
    if (!require_load_path(&load, false))
        return;
    require_possible_run(&load.call, run);
    int64_t second = fractal_gap + 1;
    REQUIRE(&load.call, TRANSPOSED_NIBBLES, load.from.element_bits > 4 || load.to.memory == NPU_L0B,
            0);
    REQUIRE(&load.call, TRANSPOSED_SIDE, load.to.memory == NPU_L0B, 0);
    REQUIRE(&load.call, TRANSPOSED_OVERLAP,
            load.from.element_bits == 16 || second % run.destination_stride != 0 ||
                second / run.destination_stride >= run.count,
            0);
    cube_load_squares(site, &load.to, &load.from, run, 1, second);
}

void npu_load_window(struct npu_site site, const struct npu_tensor *destination,
                     const struct npu_tensor *source, const struct npu_fractal_window *given)
{
    struct move load = begin_move(site, "LoadData", destination, source);
    struct npu_fractal_window window = *given;
    if (!require_load_path(&load, true))
        return;
    REQUIRE_RANGE(&load.call, LOAD_M_STEP, window.rows);
    REQUIRE_RANGE(&load.call, LOAD_K_STEP, window.strips);
    REQUIRE(&load.call, LOAD_TRANSPOSE, !window.transposes || load.from.memory == NPU_L1, 0);
    window.transposes = window.transposes && load.from.memory == NPU_L1;
    unsigned bits = load.from.element_bits;
    if (window.transposes)
        REQUIRE(&load.call, LOAD_WHOLE_SQUARES,
                window.rows % MAX(16 / bits, 1) == 0 && window.strips % MAX(bits / 16, 1) == 0,
                window.rows, window.strips);
    cube_load_window(site, &load.to, &load.from, &window);
}

static void require_filter(const struct call *call, struct npu_filter_axis axis)
{
    REQUIRE_RANGE(call, IMAGE_STRIDE, axis.stride);
    handles_require(call, axis.size <= 2 * UINT8_MAX + 1 && axis.dilation <= UINT8_MAX);
}

static int64_t places_along(struct npu_filter_axis axis, int64_t length)
{
    return (length - (int64_t)axis.dilation * (axis.size - 1) - 1) / MAX(axis.stride, 1) + 1;
}

static void require_image_part(const struct move *load, const struct npu_image_call *part)
{
    const struct call *call = &load->call;
    const struct npu_image *image = &part->image;
    uint32_t width = fractal_width(&load->from), rest = part->channels % width;
    uint64_t columns = (uint64_t)part->channels * part->across.size * part->down.size;
    int64_t rows =
        places_along(part->across, image->width + image->padding[0] + image->padding[1]) *
        places_along(part->down, image->height + image->padding[2] + image->padding[3]);
    REQUIRE(call, IMAGE_CHANNELS, rest == 0 || (rest >= 4 && (rest & (rest - 1)) == 0),
            part->channels);
    REQUIRE(call, IMAGE_COLUMNS,
            part->first_column % width == 0 &&
                (part->columns % width == 0 ||
                 divide_up(part->first_column + part->columns, width) >= divide_up(columns, width)),
            part->first_column, part->columns, width);
    REQUIRE(call, IMAGE_ROWS,
            part->rows % FRACTAL_ROWS == 0 || load->from.element_bits == 32 ||
                part->first_row + part->rows > (rows - 1) / FRACTAL_ROWS * FRACTAL_ROWS,
            part->rows);
}

void npu_load_image(struct npu_site site, const struct npu_tensor *destination,
                    const struct npu_tensor *source, const struct npu_image_call *given)
{
    struct move load = begin_move(site, "LoadData", destination, source);
    struct npu_image_call part = *given;
    if (!require_load_path(&load, false))
        return;
    const struct call *call = &load.call;
    handles_require(call, MAX(MAX(part.channels, part.first_column),
                              MAX(part.rows, part.columns)) <= UINT16_MAX);
    REQUIRE_RANGE(call, IMAGE_HEIGHT, part.image.height);
    REQUIRE_RANGE(call, IMAGE_WIDTH, part.image.width);
    REQUIRE_RANGE(call, IMAGE_FIRST_ROW, part.first_row);
    require_filter(call, part.across);
    require_filter(call, part.down);
    REQUIRE(call, IMAGE_BYTES_TRANSPOSED,
            load.from.element_bits > 8 || (load.to.memory == NPU_L0A && !part.transposes), 0);
    uint32_t boundary = call->core->registers.cube.image_boundary_bytes;
    REQUIRE(call, IMAGE_BOUNDARY,
            boundary == 0 ||
                (boundary >= LEAST_BOUNDARY_BYTES && npu_local_offset(&load.from) < boundary),
            boundary);
    require_image_part(&load, &part);
    cube_load_image(site, &load.to, &load.from, &part);
}

void npu_fill_cube_memory(struct npu_site site, const struct npu_tensor *destination,
                          const struct npu_copy_shape *given, const void *value)
{
    struct call call = call_begin(site, "InitConstValue");
    struct npu_tensor to = checked_tensor(&call, destination);
    struct npu_copy_shape shape = *given;
    if (!call.core->is_cube)
        return;
    handles_require(&call, to.element_bits >= 8);
    REQUIRE(&call, CUBE_FILL_MEMORY, to.memory == NPU_L1 || is_operand_buffer(&to), 0);
    REQUIRE(&call, CUBE_FILL_L1, to.memory == NPU_L1, 0);
    REQUIRE_RANGE(&call, CUBE_FILL_REPEATS, shape.rows);
    REQUIRE_RANGE(&call, CUBE_FILL_BLOCKS, (int64_t)shape.row_bytes);
    REQUIRE_RANGE(&call, CUBE_FILL_GAP, shape.destination_gap);
    /* The older chips fill one fractal in each repeat. */
    if (call.core->soc->family->core & (SOC_CORE_910A | SOC_CORE_310P))
        shape = (struct npu_copy_shape){shape.rows,
                                        .row_bytes = to.memory == NPU_L1 ? FRACTAL_ROWS : 1};
    cube_fill(site, &to, &shape, value);
}

static void require_table_copy(const struct move *copy, const struct npu_copy_shape *shape)
{
    bool is_bias = copy->to.memory == NPU_BIAS_TABLE;
    uint32_t alignment = is_bias ? TABLE_ALIGNMENT : FIXPIPE_TABLE_ALIGNMENT;
    REQUIRE(&copy->call, TABLE_SOURCE, copy->from.memory == NPU_L1, 0);
    REQUIRE(&copy->call, TABLE_ALIGNMENT, misalignment(&copy->to, alignment) == 0, alignment);
    if (is_bias)
        REQUIRE(&copy->call, BIAS_TABLE_BLOCKS, shape->row_bytes % 2 == 0, shape->row_bytes);
    else
        REQUIRE(&copy->call, FIXPIPE_TABLE_EMPTY, shape->rows > 0 && shape->row_bytes > 0, 0);
}

void npu_copy_local_blocks(struct npu_site site, const struct npu_tensor *destination,
                           const struct npu_tensor *source, const struct npu_copy_shape *given,
                           enum npu_copy_unit unit)
{
    struct call call = call_begin(site, "DataCopy");
    handles_check_tensor(&call, destination);
    handles_check_tensor(&call, source);
    struct move copy = {call, *destination, *source};
    struct npu_copy_shape shape = *given;
    handles_require(&call,
                    (shape.row_bytes | shape.source_gap | shape.destination_gap) <= UINT16_MAX &&
                        (copy.to.dtype == copy.from.dtype ||
                         MIN(copy.to.element_bits, copy.from.element_bits) >= 8));
    REQUIRE_RANGE(&call, LOCAL_BLOCK_COUNT, shape.rows);
    if (call.core->is_cube &&
        (copy.to.memory == NPU_BIAS_TABLE || copy.to.memory == NPU_FIXPIPE_TABLE))
        require_table_copy(&copy, &shape);
    cube_copy_blocks(site, &copy.to, &copy.from, &shape, unit);
}

void npu_multiply(struct npu_site site, const struct npu_tensor *result,
                  const struct npu_tensor *left, const struct npu_tensor *right,
                  const struct npu_tensor *bias, const struct npu_product *given)
{
    struct call call = call_begin(site, "Mmad");
    struct npu_tensor c = checked_tensor(&call, result), a = checked_tensor(&call, left),
                      b = checked_tensor(&call, right),
                      table = bias ? checked_tensor(&call, bias) : c;
    struct npu_product product = *given;
    if (!call.core->is_cube)
        return;
    handles_require(&call, fractal_is_multiplied(&a) && fractal_is_multiplied(&b) &&
                               a.element_bits == b.element_bits && c.element_bits >= 16 &&
                               product.start <= NPU_START_AT_BIAS);
    REQUIRE_RANGE(&call, MMAD_M, product.m);
    REQUIRE_RANGE(&call, MMAD_N, product.n);
    REQUIRE_RANGE(&call, MMAD_K, product.k);
    REQUIRE(&call, MMAD_MEMORIES, c.memory == NPU_L0C && a.memory == NPU_L0A && b.memory == NPU_L0B,
            0);
    REQUIRE(&call, MMAD_ALIGNMENT, c.element_bits < 32 || misalignment(&c, RESULT_ALIGNMENT) == 0,
            misalignment(&c, RESULT_ALIGNMENT));
    REQUIRE(&call, MMAD_K_ALIGN, !product.pads_k_to_16, 0);
    REQUIRE(&call, MMAD_BIAS_TABLE, product.start != NPU_START_AT_BIAS, 0);
    struct npu_cube_settings *settings = &call.core->registers.cube;
    settings->has_flagged_product |= product.waits_for_drain;
    settings->flagged_result = product.waits_for_drain ? c.address : NULL;
    cube_multiply(site, &c, &a, &b, bias ? &table : NULL, &product);
}

/* Its scale is a float in the low 32 bits. */
static bool is_usable_quantization(uint64_t quantization)
{
    float scale;
    memcpy(&scale, &(uint32_t){(uint32_t)quantization}, sizeof scale);
    return scale == 0 || isnormal(scale);
}

static void require_drained_shape(const struct move *store, const struct npu_drain_shape *drain)
{
    const struct call *call = &store->call;
    bool is_strips = drain->layout == NPU_DRAIN_STRIPS || drain->layout == NPU_DRAIN_NARROW_STRIPS;
    uint32_t step = drain->layout == NPU_DRAIN_STRIPS ? FRACTAL_ROWS : FRACTAL_ROWS / 2;
    uint64_t width = fractal_drained_width(drain, &store->to);
    REQUIRE_RANGE(call, FIXPIPE_N, drain->columns);
    REQUIRE(call, FIXPIPE_NO_MATRICES, drain->matrices > 0, 0);
    if (drain->layout == NPU_DRAIN_ROWS) {
        REQUIRE_RANGE(call, FIXPIPE_M, drain->rows);
        REQUIRE(call, FIXPIPE_OVERLAP, drain->rows <= 1 || drain->stride >= width, drain->stride,
                width);
    } else {
        REQUIRE(call, FIXPIPE_OVERLAP,
                drain->columns <= width || drain->stride >= drain->rows * width, drain->stride,
                drain->rows * width);
    }
    if (drain->matrices > 1) {
        REQUIRE_RANGE(call, FIXPIPE_SOURCE_MATRICES,
                      drain->source_matrix_stride / FRACTAL_ROWS / FRACTAL_ROWS);
        REQUIRE(call, FIXPIPE_OVERLAP, drain->matrix_stride > 0, 0, width);
    }
    if (is_strips)
        REQUIRE(call, FIXPIPE_STRIPS,
                drain->columns % step == 0 && misalignment(&store->to, BLOCK_BYTES) == 0,
                drain->columns, step);
    if (store->to.memory == NPU_L1) {
        REQUIRE(call, FIXPIPE_L1_LAYOUT, is_strips, 0);
        uint32_t length = drain->layout == NPU_DRAIN_ROWS ? drain->columns : drain->rows;
        REQUIRE(call, FIXPIPE_L1_ROWS,
                is_strips || length * tensor_element_bytes(&store->to) % BLOCK_BYTES == 0, length);
        REQUIRE(call, FIXPIPE_L1_TYPE,
                store->to.dtype != store->from.dtype || drain->scaling != NPU_SCALE_NONE, 0);
    }
}

void npu_drain(struct npu_site site, const struct npu_tensor *destination,
               const struct npu_tensor *source, const struct npu_drain_shape *given)
{
    struct move store = begin_move(site, "Fixpipe", destination, source);
    struct npu_drain_shape drain = *given;
    const struct call *call = &store.call;
    if (!call->core->is_cube || drain.rows == 0 || drain.columns == 0)
        return;
    handles_require(call, store.to.element_bits >= 8 && dtype_traits(store.to.dtype) &&
                              store.from.element_bits == 32 && drain.layout <= NPU_DRAIN_COLUMNS &&
                              drain.scaling <= NPU_SCALE_COLUMNS && drain.stride >> 40 == 0 &&
                              (drain.rows | drain.source_rows | drain.matrices) <= UINT16_MAX);
    REQUIRE(call, FIXPIPE_PATH,
            store.from.memory == NPU_L0C &&
                (store.to.memory == NPU_GLOBAL || store.to.memory == NPU_L1 ||
                 store.to.memory == NPU_UB),
            0);
    REQUIRE(call, FIXPIPE_ALIGNMENT, misalignment(&store.from, TABLE_ALIGNMENT) == 0, 0);
    require_drained_shape(&store, &drain);
    struct npu_tensor quantizations;
    if (drain.scaling == NPU_SCALE_COLUMNS) {
        quantizations = checked_tensor(call, drain.quantizations);
        handles_require(call, quantizations.element_bits == 64);
        drain.quantizations = &quantizations;
    }
    REQUIRE(call, FIXPIPE_SCALE,
            drain.scaling != NPU_SCALE_ALL || is_usable_quantization(drain.quantization), 0);
    const struct npu_cube_settings *settings = &call->core->registers.cube;
    REQUIRE(call, FIXPIPE_UNIT_FLAG, !drain.waits_for_product || settings->has_flagged_product, 0);
    REQUIRE(call, MMAD_UNIT_FLAG_ALONE,
            drain.waits_for_product || settings->flagged_result != store.from.address, 0);
    cube_drain(site, &store.to, &store.from, &drain);
}
