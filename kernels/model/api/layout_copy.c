/* Copies that change the layout. Like the card's own, most are sequences of plain copies. */
#include <glib.h>
#include <string.h>

#include "kernels/model/api/cube.h"
#include "kernels/model/api/handles.h"
#include "kernels/model/launch/issue.h"
#include "kernels/model/machine/scheduler.h"

enum {
    SLICE_RANK_LIMIT = 8,
    /* The 310P converts ND to NZ through the end of UB. */
    RESERVED_BYTES = 8 * 1024,
};

/* The distance between pieces: bursts in the innermost dimension, and single rows in the others. */
static uint64_t slice_step(const struct npu_slice *slices, size_t dimension, uint64_t burst)
{
    return (dimension == 0 ? burst : 1) + slices[dimension].gap;
}

static uint64_t slice_pieces(const struct npu_slice *slices, size_t dimension, uint64_t burst)
{
    const struct npu_slice *slice = &slices[dimension];
    return ((uint64_t)slice->last + 1 - slice->first + slice->gap) /
           slice_step(slices, dimension, burst);
}

/* The element at which the numbered burst starts. */
static uint64_t burst_start(const struct npu_slice *slices, size_t rank, uint64_t burst,
                            uint64_t number)
{
    uint64_t start = 0, scale = 1;
    for (size_t dimension = 0; dimension < rank; dimension++) {
        uint64_t pieces = MAX(slice_pieces(slices, dimension, burst), 1);
        start +=
            (slices[dimension].first + number % pieces * slice_step(slices, dimension, burst)) *
            scale;
        number /= pieces;
        scale *= slices[dimension].length;
    }
    return start;
}

static void require_slices(const struct call *call, const struct npu_slice *slices, size_t rank,
                           uint64_t burst)
{
    for (size_t dimension = 0; dimension < rank; dimension++) {
        const struct npu_slice *slice = &slices[dimension];
        REQUIRE(call, SLICE_ORDER, slice->first <= slice->last, slice->first, slice->last);
        REQUIRE(call, SLICE_ENDS, slice->first < slice->last && slice->last <= slice->length,
                slice->first, slice->last, slice->length);
        REQUIRE(call, SLICE_BURSTS, dimension == 0 || slice->burst_blocks == 1,
                slice->burst_blocks);
        REQUIRE(call, SLICE_PIECES,
                ((uint64_t)slice->last + 1 - slice->first + slice->gap) %
                        slice_step(slices, dimension, burst) ==
                    0,
                dimension);
    }
}

void npu_copy_slices(struct npu_site site, const struct npu_tensor *given_destination,
                     const struct npu_tensor *given_source, const struct npu_slice *given_to,
                     const struct npu_slice *given_from, size_t rank)
{
    struct call call = call_begin(site, "DataCopy");
    handles_check_tensor(&call, given_destination);
    handles_check_tensor(&call, given_source);
    handles_require(&call, rank <= SLICE_RANK_LIMIT && given_source->element_bits >= 8);
    /* The copy may reach the kernel's own variables. */
    const struct npu_tensor destination = *given_destination, source = *given_source;
    struct npu_slice destination_slices[SLICE_RANK_LIMIT] = {0},
                     source_slices[SLICE_RANK_LIMIT] = {0};
    memcpy(destination_slices, given_to, rank * sizeof *given_to);
    memcpy(source_slices, given_from, rank * sizeof *given_from);
    uint64_t burst =
        (uint64_t)source_slices[0].burst_blocks * BLOCK_BYTES / tensor_element_bytes(&source);
    if (burst == 0)
        return;
    REQUIRE(&call, SLICE_BURST_LENGTHS,
            source_slices[0].burst_blocks == destination_slices[0].burst_blocks,
            source_slices[0].burst_blocks, destination_slices[0].burst_blocks);
    require_slices(&call, destination_slices, rank, burst);
    require_slices(&call, source_slices, rank, burst);
    uint64_t burst_count = 1;
    for (size_t dimension = 0; dimension < rank; dimension++)
        burst_count *= slice_pieces(source_slices, dimension, burst);
    for (uint64_t number = 0; number < burst_count; number++) {
        struct npu_tensor to =
            tensor_advanced(&destination, burst_start(destination_slices, rank, burst, number));
        struct npu_tensor from =
            tensor_advanced(&source, burst_start(source_slices, rank, burst, number));
        npu_copy_elements(site, &to, &from, burst);
    }
}

static void load_strip(struct npu_site site, struct npu_tensor strip, struct npu_tensor rows,
                       const struct npu_fractal_shape *shape, uint32_t columns)
{
    int64_t size = (int64_t)tensor_element_bytes(&rows);
    struct npu_copy_shape copy = {shape->matrices.rows, columns * size,
                                  ((int64_t)shape->plain_row_stride - columns) * size,
                                  ((int64_t)shape->strip_row_stride - shape->strip_columns) * size};
    if (columns == shape->strip_columns)
        npu_copy_rows(site, &strip, &rows, &copy);
    else
        npu_copy_padded(site, &strip, &rows, &copy,
                        &(struct npu_padding){0, shape->strip_columns - columns, &(uint64_t){0}});
}

static void store_strip(struct npu_site site, struct npu_tensor rows, struct npu_tensor strip,
                        const struct npu_fractal_shape *shape, uint32_t columns)
{
    int64_t size = (int64_t)tensor_element_bytes(&rows);
    npu_copy_rows(site, &rows, &strip,
                  &(struct npu_copy_shape){shape->matrices.rows, columns * size,
                                           ((int64_t)shape->strip_row_stride - columns) * size,
                                           ((int64_t)shape->plain_row_stride - columns) * size});
}

/* On the way to L1 the hardware makes all the strips in one instruction. */
static void load_matrix(struct npu_site site, struct npu_tensor strips, struct npu_tensor rows,
                        const struct npu_fractal_shape *shape)
{
    struct core *core = scheduler_core();
    size_t size = tensor_element_bytes(&rows);
    struct npu_matrices matrix = shape->matrices;
    struct instruction instruction = {NPU_OP_Nd2Nz, NPU_PIPE_MTE2, site, .operand_count = 2};
    instruction.operands[0] = operand_of_rows(
        &strips, ACCESS_WRITE, divide_up(matrix.columns, shape->strip_columns),
        (uint64_t)matrix.rows * shape->strip_columns, (int64_t)(shape->strip_stride * size));
    instruction.operands[0].block_stride = shape->strip_row_stride * size;
    instruction.operands[1] = operand_of_rows(&rows, ACCESS_READ, matrix.rows, matrix.columns,
                                              (int64_t)(shape->plain_row_stride * size));
    if (core->is_cube || core->drives_cube)
        instruction_issue(core, &instruction);
}

void cube_copy_fractals(struct npu_site site, const struct npu_tensor *destination,
                        const struct npu_tensor *source, const struct npu_fractal_shape *shape)
{
    /* The shape counts pairs of int4b_t. */
    struct npu_tensor whole_to = *destination, whole_from = *source;
    whole_to.element_bits = whole_from.element_bits = MAX(source->element_bits, 8);
    destination = &whole_to;
    source = &whole_from;
    for (uint64_t matrix = 0; matrix < shape->matrices.count; matrix++) {
        if (destination->memory == NPU_L1 && source->memory == NPU_GLOBAL) {
            load_matrix(site, tensor_advanced(destination, matrix * shape->fractal_matrix_stride),
                        tensor_advanced(source, matrix * shape->plain_matrix_stride), shape);
            continue;
        }
        for (uint32_t column = 0; column < shape->matrices.columns;
             column += shape->strip_columns) {
            uint32_t columns = MIN(shape->strip_columns, shape->matrices.columns - column);
            uint64_t plain = matrix * shape->plain_matrix_stride + column;
            uint64_t fractal = matrix * shape->fractal_matrix_stride +
                               column / shape->strip_columns * shape->strip_stride;
            if (destination->memory == NPU_GLOBAL)
                store_strip(site, tensor_advanced(destination, plain),
                            tensor_advanced(source, fractal), shape, columns);
            else
                load_strip(site, tensor_advanced(destination, fractal),
                           tensor_advanced(source, plain), shape, columns);
        }
    }
}

/* A stride that leads nowhere, such as the one between the rows of a single row, may be anything.
 */
static void require_to_strips(const struct call *call, const struct npu_tensor *destination,
                              const struct npu_tensor *source,
                              const struct npu_fractal_shape *shape)
{
    struct npu_matrices size = shape->matrices;
    uint64_t strips = divide_up(size.columns, shape->strip_columns);
    uint64_t strip_stride = shape->strip_stride / shape->strip_columns;
    uint64_t row_stride = shape->strip_row_stride / shape->strip_columns;
    const struct local_memory *buffer = &call->core->memories[NPU_UB];
    uint64_t left = buffer->size - MIN(buffer->allocated, buffer->size);
    REQUIRE_RANGE(call, ND2NZ_ROWS, size.rows);
    if (source->memory == NPU_UB)
        REQUIRE(call, ND2NZ_LOCAL_COUNTS, size.count == 1 && size.rows > 0 && strips > 0,
                size.count);
    if (size.count == 0 || size.rows == 0 || strips == 0)
        return;
    if (size.rows > 1) {
        REQUIRE_RANGE(call, ND2NZ_SOURCE_ROWS, shape->plain_row_stride);
        REQUIRE_RANGE(call, ND2NZ_ROW_STRIDE, row_stride);
    }
    if (strips > 1)
        REQUIRE_RANGE(call, ND2NZ_STRIP_STRIDE, strip_stride);
    if (size.count > 1 && destination->memory == NPU_L1)
        REQUIRE_RANGE(call, ND2NZ_MATRIX_STRIDE, shape->fractal_matrix_stride);
    REQUIRE(call, ND2NZ_OVERLAP,
            (size.count == 1 || shape->fractal_matrix_stride > 0) &&
                (strips == 1 || row_stride != 1 || strip_stride >= size.rows),
            strip_stride, size.rows);
    uint64_t converted =
        ((strips - 1) * strip_stride + (size.rows - 1) * row_stride + 1) * BLOCK_BYTES;
    if (source->memory == NPU_UB)
        REQUIRE(call, ND2NZ_LOCAL_ROOM, converted <= left, converted, left);
    else
        REQUIRE(call, ND2NZ_RESERVE, left >= RESERVED_BYTES, left);
}

static void require_to_rows(const struct call *call, const struct npu_fractal_shape *shape)
{
    struct npu_matrices size = shape->matrices;
    REQUIRE_RANGE(call, NZ2ND_ROWS, size.rows);
    REQUIRE_RANGE(call, NZ2ND_COLUMNS, size.columns);
    REQUIRE_RANGE(call, NZ2ND_STRIP_STRIDE, shape->strip_stride / shape->strip_columns);
    if (size.rows > 1)
        REQUIRE_RANGE(call, NZ2ND_ROW_STRIDE, shape->plain_row_stride);
    if (size.count > 1) {
        REQUIRE_RANGE(call, NZ2ND_SOURCE_MATRICES,
                      shape->fractal_matrix_stride / shape->strip_columns / shape->strip_columns);
        REQUIRE_RANGE(call, NZ2ND_MATRIX_STRIDE, shape->plain_matrix_stride);
    }
}

void npu_copy_fractals(struct npu_site site, const struct npu_tensor *given_destination,
                       const struct npu_tensor *given_source, const struct npu_fractal_shape *given)
{
    struct call call = call_begin(site, "DataCopy");
    handles_check_tensor(&call, given_destination);
    handles_check_tensor(&call, given_source);
    const struct npu_tensor destination = *given_destination, source = *given_source;
    const struct npu_fractal_shape shape = *given;
    handles_require(&call, shape.strip_columns > 0 && shape.strip_columns <= BLOCK_BYTES &&
                               (shape.matrices.columns | shape.plain_row_stride) <= UINT16_MAX &&
                               (shape.strip_stride | shape.strip_row_stride) <=
                                   (uint64_t)UINT16_MAX * BLOCK_BYTES);
    REQUIRE_RANGE(&call, FRACTAL_MATRICES, shape.matrices.count);
    if (destination.memory == NPU_GLOBAL) {
        require_to_rows(&call, &shape);
    } else {
        handles_require(&call,
                        shape.strip_columns * MAX(source.element_bits, 8) == BLOCK_BYTES * 8);
        require_to_strips(&call, &destination, &source, &shape);
    }
    cube_copy_fractals(site, &destination, &source, &shape);
}
