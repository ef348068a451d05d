/* Mmad. The operands are widened to rows of float, and the product is added into L0C. */
#include <string.h>

#include "common/float16.h"
#include "kernels/model/execute/blas.h"
#include "kernels/model/execute/elements.h"
#include "kernels/model/execute/execute.h"
#include "kernels/model/machine/fractal.h"

enum {
    /* This many products of bytes add up exactly in a float. */
    EXACT_INTEGER_TERMS = 256,
    HF32_DROPPED_BITS = 12,
    FRACTAL_ELEMENT_LIMIT = 2 * FRACTAL_BYTES,
};

static void round_to_hf32(float *values, size_t count, bool ties_away)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = float_to_bits(values[i]);
        bits += (1U << (HF32_DROPPED_BITS - 1)) - (!ties_away && !(bits >> HF32_DROPPED_BITS & 1));
        values[i] = float_from_bits(bits >> HF32_DROPPED_BITS << HF32_DROPPED_BITS);
    }
}

static void load_floats(float *values, struct npu_tensor tensor, size_t count)
{
    if (tensor.element_bits > 4)
        elements_load_floats(values, tensor.address, tensor.dtype, count);
    else
        for (size_t i = 0; i < count; i++)
            values[i] = nibble_load(tensor.address, i);
}

/* Returns `rows` rows of `stride` floats, for g_free. */
static float *widen(const struct core *core, const struct npu_tensor *tensor,
                    const struct fractal_layout *layout, size_t rows, size_t stride)
{
    float *matrix = g_new(float, rows *stride);
    size_t width = layout->width;
    for (size_t top = 0; top < rows; top += FRACTAL_ROWS) {
        size_t height = MIN(FRACTAL_ROWS, rows - top);
        for (size_t left = 0; left < stride; left += width) {
            float fractal[FRACTAL_ELEMENT_LIMIT];
            load_floats(fractal, tensor_advanced(tensor, fractal_index(layout, top, left)),
                        height * width);
            for (size_t row = 0; row < height; row++)
                for (size_t done = 0; done < width; done += 8)
                    memcpy(matrix + (top + row) * stride + left + done,
                           fractal + row * width + done, 8 * sizeof(float));
        }
    }
    if (tensor->dtype == NPU_FLOAT32 && core->registers.cube.uses_hf32)
        round_to_hf32(matrix, rows * stride, core->registers.cube.hf32_ties_away);
    return matrix;
}

static void start_result(const struct instruction *instruction, const struct fractal_layout *layout)
{
    const struct npu_product *product = &instruction->product;
    const struct npu_tensor *result = &instruction->operands[0].tensor;
    size_t size = tensor_element_bytes(result);
    if (product->start != NPU_START_AT_RESULT)
        memset(result->address, 0, layout->elements * size);
    for (size_t column = 0; product->start == NPU_START_AT_BIAS && column < product->n;
         column += FRACTAL_ROWS)
        for (size_t row = 0; row < product->m; row++)
            memcpy(result->address + fractal_index(layout, row, column) * size,
                   instruction->operands[3].tensor.address + column * size,
                   MIN(FRACTAL_ROWS, product->n - column) * size);
}

static void add_run(uint8_t *restrict place, enum npu_dtype dtype, const float *restrict terms,
                    size_t count)
{
    if (dtype == NPU_FLOAT32) {
        for (size_t i = 0; i < count; i++)
            ((float *)place)[i] += terms[i];
    } else if (dtype == NPU_FLOAT16) {
        for (size_t i = 0; i < count; i++)
            ((uint16_t *)place)[i] =
                float16_from_float(float16_to_float(((uint16_t *)place)[i]) + terms[i]);
    } else {
        for (size_t i = 0; i < count; i++)
            ((uint32_t *)place)[i] += (uint32_t)(int32_t)terms[i];
    }
}

static void add_to_result(const struct npu_tensor *result, const struct fractal_layout *layout,
                          const float *terms, size_t m, size_t n)
{
    size_t row_bytes = FRACTAL_ROWS * tensor_element_bytes(result);
    for (size_t column = 0; column < n; column += FRACTAL_ROWS) {
        uint8_t *place = tensor_advanced(result, fractal_index(layout, 0, column)).address;
        for (size_t row = 0; row < m; row++, place += row_bytes)
            add_run(place, result->dtype, terms + row * n + column, MIN(FRACTAL_ROWS, n - column));
    }
}

void execute_multiply_matrices(struct core *core, const struct instruction *instruction)
{
    const struct npu_product *product = &instruction->product;
    const struct operand *operands = instruction->operands;
    size_t width = fractal_width(&operands[1].tensor),
           stride = divide_up(product->k, width) * width;
    struct product_layouts layouts = fractal_product_layouts(core, product, width);
    g_autofree float *left = widen(core, &operands[1].tensor, &layouts.left, product->m, stride);
    g_autofree float *right = widen(core, &operands[2].tensor, &layouts.right, product->n, stride);
    g_autofree float *terms = g_new(float, (size_t)product->m * product->n);

    start_result(instruction, &layouts.result);
    size_t step = elements_are_floats(operands[0].tensor.dtype) ? product->k : EXACT_INTEGER_TERMS;
    for (size_t done = 0; done < product->k; done += step) {
        blas_multiply(terms, left + done, right + done, (int)product->m, (int)product->n,
                      (int)MIN(step, product->k - done), (int)stride);
        add_to_result(&operands[0].tensor, &layouts.result, terms, product->m, product->n);
    }
}
