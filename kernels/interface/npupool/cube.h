/*
 * The cube core as a kernel sees it. Matrices reach it in fractals of 512 bytes: 16 rows of one
 * block each.
 */
#ifndef NPUPOOL_CUBE_H
#define NPUPOOL_CUBE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* An image in L1, as NC1HWC0. The padding is left, right, top and bottom. */
struct npu_image {
    uint16_t height, width;
    uint8_t padding[4];
};

struct npu_matmul;

/* The registers that the Set calls write and later instructions read. */
struct npu_cube_settings {
    struct npu_image images[2];
    uint64_t image_pad_value;
    uint32_t image_boundary_bytes;
    uint16_t image_repeats, image_repeat_stride;
    bool image_repeats_across;
    bool uses_hf32, hf32_ties_away;
    uint64_t quantization;
    struct npu_tensor quantizations;
    uint16_t drained_matrices, drained_source_stride;
    uint32_t drained_destination_stride;
    bool has_drained_shape, has_image_repeat_stride;
    /* Of unit flags: whether any Mmad has had one, and the latest one's result if it had. */
    bool has_flagged_product;
    const void *flagged_result;
};

struct npu_cube_settings *npu_cube_registers(void);

/* Loading. */

/* Strides are in fractals, from start to start. */
struct npu_fractal_run {
    uint32_t count;
    int64_t source_start, source_stride, destination_start, destination_stride;
};

void npu_load_fractals(struct npu_site site, const struct npu_tensor *destination,
                       const struct npu_tensor *source, struct npu_fractal_run run,
                       bool transposes);
/* Each step transposes a square. In the destination, `fractal_gap` lies between its fractals. */
void npu_load_squares(struct npu_site site, const struct npu_tensor *destination,
                      const struct npu_tensor *source, struct npu_fractal_run run,
                      uint16_t fractal_gap);

/* A part of an NZ matrix, in fractals. Strides lead from one strip of columns to the next. */
struct npu_fractal_window {
    uint32_t first_row, first_strip, rows, strips;
    int32_t source_stride, destination_stride;
    bool transposes;
};

void npu_load_window(struct npu_site site, const struct npu_tensor *destination,
                     const struct npu_tensor *source, const struct npu_fractal_window *window);

struct npu_filter_axis {
    uint32_t size, stride, dilation;
};

/* Loads a part of the matrix that has a row for each place of the filter on the image. */
struct npu_image_call {
    struct npu_image image;
    uint32_t channels;
    struct npu_filter_axis across, down;
    uint32_t first_row, first_column, rows, columns;
    bool transposes;
    uint64_t pad_value;
};

void npu_load_image(struct npu_site site, const struct npu_tensor *destination,
                    const struct npu_tensor *source, const struct npu_image_call *call);
/* The shape counts blocks in L1, and fractals in L0. */
void npu_fill_cube_memory(struct npu_site site, const struct npu_tensor *destination,
                          const struct npu_copy_shape *shape, const void *value);

enum npu_copy_unit {
    NPU_UNIT_BLOCK, /* Of 32 bytes, or the larger one of the bias and Fixpipe tables. */
    NPU_UNIT_FRACTAL,
    NPU_UNIT_FRACTAL_ROW,
};

/* A copy between local memories whose shape counts units and not bytes. It may convert floats. */
void npu_copy_local_blocks(struct npu_site site, const struct npu_tensor *destination,
                           const struct npu_tensor *source, const struct npu_copy_shape *shape,
                           enum npu_copy_unit unit);

/* Multiplying. */

struct npu_product {
    uint32_t m, n, k;
    enum npu_product_start {
        NPU_START_AT_ZERO,
        NPU_START_AT_RESULT,
        NPU_START_AT_BIAS,
    } start;
    bool left_is_vector;  /* One row, stored plainly. */
    bool pads_k_to_16;    /* Where a fractal holds 8. */
    bool waits_for_drain; /* The unit flag. */
};

/* `bias` may be NULL, for the start of the bias table. */
void npu_multiply(struct npu_site site, const struct npu_tensor *result,
                  const struct npu_tensor *left, const struct npu_tensor *right,
                  const struct npu_tensor *bias, const struct npu_product *product);

/* Storing. */

/* Moves a result out of L0C, converting it to the destination's type. */
struct npu_drain_shape {
    uint32_t rows, columns;
    uint32_t source_rows; /* Of each strip in L0C. */
    enum npu_drain_layout {
        NPU_DRAIN_STRIPS,
        NPU_DRAIN_NARROW_STRIPS, /* Of 8 columns. */
        NPU_DRAIN_ROWS,
        NPU_DRAIN_COLUMNS,
    } layout;
    uint64_t stride; /* In elements, between the destination's strips, rows or columns. */
    uint32_t matrices;
    uint64_t source_matrix_stride, matrix_stride; /* In elements. */
    enum npu_scaling {
        NPU_SCALE_NONE,
        NPU_SCALE_ALL,
        NPU_SCALE_COLUMNS,
    } scaling;
    uint64_t quantization; /* The scale, shift, offset and sign, packed. */
    const struct npu_tensor *quantizations;
    bool relu;
    bool waits_for_product; /* The unit flag. */
};

void npu_drain(struct npu_site site, const struct npu_tensor *destination,
               const struct npu_tensor *source, const struct npu_drain_shape *drain);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
