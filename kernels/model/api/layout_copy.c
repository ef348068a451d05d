/* Copies that change the layout. Like the card's own, most are sequences of plain copies. */
#include <glib.h>

#include "kernels/model/scheduler.h"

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

void npu_copy_slices(struct npu_site site, const struct npu_tensor *destination,
                     const struct npu_tensor *source, const struct npu_slice *destination_slices,
                     const struct npu_slice *source_slices, size_t rank)
{
    uint64_t burst =
        (uint64_t)source_slices[0].burst_blocks * BLOCK_BYTES / tensor_element_bytes(source);
    uint64_t burst_count = burst > 0;
    for (size_t dimension = 0; burst_count > 0 && dimension < rank; dimension++)
        burst_count *= slice_pieces(source_slices, dimension, burst);
    for (uint64_t number = 0; number < burst_count; number++) {
        struct npu_tensor to =
            tensor_advanced(destination, burst_start(destination_slices, rank, burst, number));
        struct npu_tensor from =
            tensor_advanced(source, burst_start(source_slices, rank, burst, number));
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

void npu_copy_fractals(struct npu_site site, const struct npu_tensor *destination,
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
