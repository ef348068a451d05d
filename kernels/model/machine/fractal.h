/* Where the cube core keeps each element of a matrix. */
#ifndef MODEL_MACHINE_FRACTAL_H
#define MODEL_MACHINE_FRACTAL_H

#include "kernels/model/machine/core.h"

enum {
    FRACTAL_ROWS = 16,
    FRACTAL_BYTES = FRACTAL_ROWS * BLOCK_BYTES,
};

/* A matrix cut into fractals of 16 rows and `width` columns. Strides count elements. */
struct fractal_layout {
    uint64_t width;
    uint64_t down_stride, across_stride;
    uint64_t elements; /* That it spans. */
};

static inline uint64_t fractal_width(const struct npu_tensor *tensor)
{
    return BLOCK_BYTES * 8 / tensor->element_bits;
}

/* Tells whether the cube unit takes this tensor's type as an input. */
static inline bool fractal_is_multiplied(const struct npu_tensor *tensor)
{
    return elements_are_floats(tensor->dtype) || tensor->dtype == NPU_INT8 ||
           tensor->dtype == NPU_UINT8;
}

/* Fractals follow each other down the matrix. L0C is so, and L0B with the matrix transposed. */
static inline struct fractal_layout fractal_layout_by_strips(uint64_t rows, uint64_t columns,
                                                             uint64_t width)
{
    uint64_t strip = divide_up(rows, FRACTAL_ROWS) * FRACTAL_ROWS * width;
    return (struct fractal_layout){width, FRACTAL_ROWS * width, strip,
                                   strip * divide_up(columns, width)};
}

/* In L0A they follow each other across it, except on the 950. */
static inline struct fractal_layout fractal_layout_of_left(const struct core *core, uint64_t rows,
                                                           uint64_t columns, uint64_t width)
{
    struct fractal_layout layout = fractal_layout_by_strips(rows, columns, width);
    if (core->soc->family->core != SOC_CORE_950) {
        layout.across_stride = FRACTAL_ROWS * width;
        layout.down_stride = layout.across_stride * divide_up(columns, width);
    }
    return layout;
}

static inline uint64_t fractal_index(const struct fractal_layout *layout, uint64_t row,
                                     uint64_t column)
{
    return row / FRACTAL_ROWS * layout->down_stride + row % FRACTAL_ROWS * layout->width +
           column / layout->width * layout->across_stride + column % layout->width;
}

/* The layouts of a product's three matrices. The right one is that of its transpose. */
struct product_layouts {
    struct fractal_layout left, right, result;
};

static inline struct product_layouts
fractal_product_layouts(const struct core *core, const struct npu_product *product, uint64_t width)
{
    uint64_t k = product->k,
             padded_k = product->pads_k_to_16 ? divide_up(k, FRACTAL_ROWS) * FRACTAL_ROWS : k;
    struct fractal_layout plain_row = {width, 0, width, k};
    return (struct product_layouts){
        product->left_is_vector ? plain_row
                                : fractal_layout_of_left(core, product->m, padded_k, width),
        fractal_layout_by_strips(product->n, k, width),
        fractal_layout_by_strips(product->m, product->n, FRACTAL_ROWS),
    };
}

/* The layout that loading an image gives: of its matrix, or of the transpose if that is stored. */
static inline struct fractal_layout fractal_image_layout(const struct core *core,
                                                         const struct npu_image_call *call,
                                                         const struct npu_tensor *destination)
{
    uint64_t width = fractal_width(destination);
    if (!call->transposes)
        return fractal_layout_of_left(core, call->rows, call->columns, width);
    uint64_t rows = divide_up(call->rows, FRACTAL_ROWS) * FRACTAL_ROWS;
    return destination->memory == NPU_L0B
               ? fractal_layout_by_strips(call->columns, call->rows, width)
               : fractal_layout_of_left(core, call->columns, rows, width);
}

/* The columns in each strip of a drained result. One-byte types join two strips of L0C. */
static inline uint64_t fractal_drained_width(const struct npu_drain_shape *drain,
                                             const struct npu_tensor *destination)
{
    switch (drain->layout) {
    case NPU_DRAIN_ROWS:
        return drain->columns;
    case NPU_DRAIN_COLUMNS:
        return 1;
    case NPU_DRAIN_NARROW_STRIPS:
        return FRACTAL_ROWS / 2;
    default:
        return MAX(FRACTAL_ROWS, fractal_width(destination));
    }
}

static inline uint8_t *fractal_drained_address(const struct npu_drain_shape *drain,
                                               const struct operand *destination, uint64_t row,
                                               uint64_t column)
{
    uint64_t width = fractal_drained_width(drain, &destination->tensor);
    return drain->layout == NPU_DRAIN_ROWS
               ? operand_address(destination, row, column)
               : operand_address(destination, column / width, row * width + column % width);
}

#endif
