/* Copies that change the layout. Like the card's own, they are sequences of plain copies. */
#include <glib.h>

#include "kernels/model/operand.h"

static struct npu_tensor advanced(const struct npu_tensor *tensor, uint64_t elements)
{
    struct npu_tensor rest = *tensor;
    rest.address += elements * tensor->element_bits / 8;
    return rest;
}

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
            advanced(destination, burst_start(destination_slices, rank, burst, number));
        struct npu_tensor from = advanced(source, burst_start(source_slices, rank, burst, number));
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

void npu_copy_fractals(struct npu_site site, const struct npu_tensor *destination,
                       const struct npu_tensor *source, const struct npu_fractal_shape *shape)
{
    for (uint64_t matrix = 0; matrix < shape->matrices.count; matrix++) {
        for (uint32_t column = 0; column < shape->matrices.columns;
             column += shape->strip_columns) {
            uint32_t columns = MIN(shape->strip_columns, shape->matrices.columns - column);
            uint64_t plain = matrix * shape->plain_matrix_stride + column;
            uint64_t fractal = matrix * shape->fractal_matrix_stride +
                               column / shape->strip_columns * shape->strip_stride;
            if (destination->memory == NPU_GLOBAL)
                store_strip(site, advanced(destination, plain), advanced(source, fractal), shape,
                            columns);
            else
                load_strip(site, advanced(destination, fractal), advanced(source, plain), shape,
                           columns);
        }
    }
}
