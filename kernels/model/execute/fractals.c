/* Moves matrices into the layouts of the cube core. */
#include <string.h>

#include "kernels/model/execute/execute.h"
#include "kernels/model/machine/fractal.h"

void execute_make_strips(struct core *core, const struct instruction *instruction)
{
    (void)core;
    const struct operand *strips = &instruction->operands[0], *rows = &instruction->operands[1];
    size_t row_bytes = rows->row_length * tensor_element_bytes(&rows->tensor);
    size_t whole_bytes = row_bytes / BLOCK_BYTES * BLOCK_BYTES;
    for (uint64_t row = 0, row_count = operand_rows(rows); row < row_count; row++) {
        const uint8_t *from = operand_address(rows, row, 0);
        uint8_t *to = strips->tensor.address + row * strips->block_stride;
        for (size_t done = 0; done < whole_bytes; done += BLOCK_BYTES, to += strips->row_stride)
            memcpy(to, from + done, BLOCK_BYTES);
        if (whole_bytes < row_bytes)
            memcpy(memset(to, 0, BLOCK_BYTES), from + whole_bytes, row_bytes - whole_bytes);
    }
}

/* A square of one-byte elements has its fractals one above the other, and of four-byte side by
 * side. */
#define DEFINE_TRANSPOSE(type, side, place)                                                        \
    static void transpose_##type(uint8_t *const to[2], uint8_t *const from[2])                     \
    {                                                                                              \
        for (size_t row = 0; row < (side); row++)                                                  \
            for (size_t column = 0; column < (side); column++)                                     \
                place(type, to, row, column) = place(type, from, column, row);                     \
    }
#define STACKED(type, fractals, row, column)                                                       \
    ((type *)(fractals)[(row) / FRACTAL_ROWS])[(row) % FRACTAL_ROWS * BLOCK_BYTES / sizeof(type) + \
                                               (column)]
#define ABREAST(type, fractals, row, column)                                                       \
    ((type *)(fractals)[(column) / 8])[(row)*8 + (column) % 8]

DEFINE_TRANSPOSE(uint8_t, BLOCK_BYTES, STACKED)
DEFINE_TRANSPOSE(uint16_t, FRACTAL_ROWS, STACKED)
DEFINE_TRANSPOSE(uint32_t, FRACTAL_ROWS, ABREAST)

/* The operands' rows are the four fractals of one square. */
static void transpose_nibbles(const struct operand *to, const struct operand *from)
{
    size_t side = fractal_width(&to->tensor);
    for (size_t row = 0; row < side; row++)
        for (size_t column = 0; column < side; column++)
            nibble_store(operand_address(to, row / FRACTAL_ROWS, row % FRACTAL_ROWS * side), column,
                         nibble_load(from->tensor.address, column * side + row));
}

void execute_transpose_fractals(struct core *core, const struct instruction *instruction)
{
    (void)core;
    if (instruction->operands[0].tensor.element_bits == 4) {
        transpose_nibbles(&instruction->operands[0], &instruction->operands[1]);
        return;
    }
    const struct operand *first = instruction->operands,
                         *last = first + instruction->operand_count - 2;
    size_t size = tensor_element_bytes(&first->tensor);
    for (uint64_t square = 0, count = operand_rows(first); square < count; square++) {
        uint8_t *to[] = {operand_address(first, square, 0), operand_address(last, square, 0)};
        uint8_t *from[] = {operand_address(first + 1, square, 0),
                           operand_address(last + 1, square, 0)};
        (size == 1   ? transpose_uint8_t
         : size == 2 ? transpose_uint16_t
                     : transpose_uint32_t)(to, from);
    }
}

static int64_t filter_places(int64_t padded_length, struct npu_filter_axis axis)
{
    int64_t reach = (int64_t)axis.dilation * (axis.size - 1) + 1;
    return MAX((padded_length - reach) / MAX(axis.stride, 1) + 1, 1);
}

/* The block of channels that a place in the matrix shows, or -1 for padding. */
static int64_t image_block(const struct npu_image_call *call, int64_t row, int64_t strip)
{
    const struct npu_image *image = &call->image;
    int64_t across =
        filter_places(image->width + image->padding[0] + image->padding[1], call->across);
    int64_t taps = (int64_t)call->across.size * call->down.size, tap = strip % taps;
    int64_t x = row % across * call->across.stride +
                tap % call->across.size * call->across.dilation - image->padding[0];
    int64_t y = row / across * call->down.stride + tap / call->across.size * call->down.dilation -
                image->padding[2];
    if (x < 0 || x >= image->width || y < 0 || y >= image->height)
        return -1;
    return (strip / taps * image->height + y) * image->width + x;
}

void execute_image_to_columns(struct core *core, const struct instruction *instruction)
{
    const struct npu_image_call *call = instruction->image;
    const struct operand *destination = &instruction->operands[0],
                         *source = &instruction->operands[1];
    struct fractal_layout layout = fractal_image_layout(core, call, &destination->tensor);
    size_t size = tensor_element_bytes(&source->tensor), width = layout.width;
    int64_t blocks = (int64_t)(source->elements / width);
    bool wraps = core->registers.cube.image_boundary_bytes > 0;
    for (uint64_t row = 0; row < call->rows; row++) {
        for (uint64_t column = 0; column < call->columns; column += width) {
            int64_t block = image_block(call, (int64_t)(call->first_row + row),
                                        (int64_t)((call->first_column + column) / width));
            bool is_padding = block < 0 || blocks == 0 || (block >= blocks && !wraps);
            const uint8_t *from = is_padding
                                      ? (const uint8_t *)&call->pad_value
                                      : source->tensor.address + block % blocks * BLOCK_BYTES;
            for (size_t i = 0; i < MIN(width, call->columns - column); i++) {
                uint64_t index = call->transposes ? fractal_index(&layout, column + i, row)
                                                  : fractal_index(&layout, row, column + i);
                memcpy(destination->tensor.address + index * size,
                       from + (is_padding ? 0 : i * size), size);
            }
        }
    }
}
