/* Copies and fills, which move bytes without computing on them. */
#include <string.h>

#include "kernels/model/execute/lanes.h"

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
    for (uint64_t row = 0; row < operand_rows(data); row++) {
        uint8_t *start = operand_address(data, row, 0), *end = start + data->row_length * size;
        const struct range sides[] = {{start - instruction->padding.before, start},
                                      {end, end + instruction->padding.after}};
        const void *filler = instruction->padding.filler == PAD_WITH_FIRST_ELEMENT
                                 ? (const void *)start
                                 : &instruction->scalar;
        for (const struct range *side = sides; side < sides + 2; side++)
            if (instruction->padding.filler == PAD_WITH_GARBAGE)
                core_fill_with_garbage(core, data->tensor.memory, *side);
            else
                range_fill(*side, filler, size);
    }
}

void execute_spoil(struct core *core, const struct instruction *instruction)
{
    const struct operand *space = &instruction->operands[0];
    core_fill_with_garbage(core, space->tensor.memory, operand_extent(space));
}

void execute_fill(struct core *core, const struct instruction *instruction)
{
    (void)core;
    const struct operand *destination = &instruction->operands[0];
    for (struct span span = {0}; span_next(&span, destination, 1);)
        range_fill(operand_range(destination, &span), &instruction->scalar,
                   tensor_element_bytes(&destination->tensor));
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
