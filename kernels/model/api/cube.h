/* The cube unit's instructions with no constraints checked, for cube_calls.c and for Matmul. */
#ifndef MODEL_API_CUBE_H
#define MODEL_API_CUBE_H

#include "kernels/model/machine/instruction.h"

/* Each step moves `length` adjacent fractals. */
void cube_load_fractals(struct npu_site site, const struct npu_tensor *destination,
                        const struct npu_tensor *source, struct npu_fractal_run run,
                        uint32_t length);
/*
 * Each step transposes a square, which is one fractal of a 16-bit type, four of a 4-bit one and two
 * of the others. The two gaps lead from a square's first fractal to its second.
 */
void cube_load_squares(struct npu_site site, const struct npu_tensor *destination,
                       const struct npu_tensor *source, struct npu_fractal_run run,
                       int64_t source_second, int64_t destination_second);
void cube_load_window(struct npu_site site, const struct npu_tensor *destination,
                      const struct npu_tensor *source, const struct npu_fractal_window *window);
void cube_load_image(struct npu_site site, const struct npu_tensor *destination,
                     const struct npu_tensor *source, const struct npu_image_call *call);
void cube_fill(struct npu_site site, const struct npu_tensor *destination,
               const struct npu_copy_shape *shape, const void *value);
void cube_copy_blocks(struct npu_site site, const struct npu_tensor *destination,
                      const struct npu_tensor *source, const struct npu_copy_shape *shape,
                      enum npu_copy_unit unit);
void cube_multiply(struct npu_site site, const struct npu_tensor *result,
                   const struct npu_tensor *left, const struct npu_tensor *right,
                   const struct npu_tensor *bias, const struct npu_product *product);
void cube_drain(struct npu_site site, const struct npu_tensor *destination,
                const struct npu_tensor *source, const struct npu_drain_shape *drain);
void cube_copy_fractals(struct npu_site site, const struct npu_tensor *destination,
                        const struct npu_tensor *source, const struct npu_fractal_shape *shape);

#endif
