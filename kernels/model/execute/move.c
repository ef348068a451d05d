/* Copies and fills, which move bytes without computing on them. */
#include <string.h>

#include "kernels/model/execute/lanes.h"

static void fill_bytes(uint8_t *start, size_t bytes, const void *pattern, size_t pattern_bytes)
{
    size_t done = MIN(bytes, pattern_bytes);
    memmove(start, pattern, done);
    for (; done < bytes; done *= 2)
        memcpy(start + done, start, MIN(done, bytes - done));
}

void execute_copy(struct core *core, const struct instruction *instruction)
{
    (void)core;
    const struct operand *operands = instruction->operands;
    for (struct span span = {0}; span_next(&span, operands, 2);) {
        struct range destination = operand_range(&operands[0], &span);
        memmove(destination.start, operand_address(&operands[1], span.row, span.lane),
                destination.end - destination.start);
    }
}

void execute_padded_copy(struct core *core, const struct instruction *instruction)
{
    execute_copy(core, instruction);
    const struct operand *data = &instruction->operands[0];
    size_t size = tensor_element_bytes(&data->tensor);
    uint64_t value = instruction->scalar;
    if (instruction->padding.filler == PAD_WITH_GARBAGE)
        memset(&value, GARBAGE_BYTE, sizeof value);
    for (uint64_t row = 0; row < operand_rows(data); row++) {
        uint8_t *start = operand_address(data, row, 0);
        const void *filler =
            instruction->padding.filler == PAD_WITH_FIRST_ELEMENT ? (void *)start : &value;
        fill_bytes(start - instruction->padding.before, instruction->padding.before, filler, size);
        fill_bytes(start + data->row_length * size, instruction->padding.after, filler, size);
    }
}

void execute_fill(struct core *core, const struct instruction *instruction)
{
    (void)core;
    const struct operand *destination = &instruction->operands[0];
    for (struct span span = {0}; span_next(&span, destination, 1);) {
        struct range range = operand_range(destination, &span);
        fill_bytes(range.start, range.end - range.start, &instruction->scalar,
                   tensor_element_bytes(&destination->tensor));
    }
}

void execute_fill_with_index(struct core *core, const struct instruction *instruction)
{
    const struct operand *destination = &instruction->operands[0];
    enum npu_dtype dtype = destination->tensor.dtype;
    uint64_t repeat_lanes = REPEAT_BYTES / tensor_element_bytes(&destination->tensor);
    for (struct chunk chunk = {0}; chunk_next(&chunk, instruction);) {
        uint8_t *memory = chunk_address(&chunk, destination);
        uint64_t first = chunk.row * repeat_lanes + chunk.lane;
        if (elements_are_floats(dtype)) {
            float values[CHUNK_LANES];
            chunk_load_floats(values, &chunk, instruction, 1);
            for (size_t i = 0; i < chunk.length; i++)
                values[i] += (float)(first + i);
            elements_store_floats(memory, dtype, values, chunk.length, core->registers.saturates);
        } else {
            wide_integer values[CHUNK_LANES];
            chunk_load_integers(values, &chunk, instruction, 1);
            for (size_t i = 0; i < chunk.length; i++)
                values[i] += first + i;
            elements_store_integers(memory, dtype, values, chunk.length, false);
        }
    }
}
