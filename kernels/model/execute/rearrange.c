/* Moves elements to other lanes. */
#include "kernels/model/execute/rearrange.h"
#include "kernels/model/execute/execute.h"
#include "kernels/model/machine/pattern.h"

#include <glib.h>
#include <string.h>

void execute_fill_blocks(struct core *core, const struct instruction *instruction)
{
    (void)core;
    const struct operand *destination = &instruction->operands[0],
                         *source = &instruction->operands[1];
    size_t size = tensor_element_bytes(&source->tensor);
    uint8_t repeat[8 * sizeof(uint64_t)];
    for (uint64_t i = 0; i < source->elements; i++) {
        /* A card reads a repeat before it writes. */
        if (i % 8 == 0)
            memcpy(repeat, source->tensor.address + i * size, 8 * size);
        uint8_t *block = operand_address(destination, i / 8, i % 8 * BLOCK_BYTES / size);
        for (size_t offset = 0; offset < BLOCK_BYTES; offset += size)
            memcpy(block + offset, repeat + i % 8 * size, size);
    }
}

void execute_by_offsets(struct core *core, const struct instruction *instruction)
{
    (void)core;
    bool scatters = instruction->operation == NPU_OP_Scatter;
    const struct operand lanes[] = {instruction->operands[scatters], instruction->operands[2]};
    size_t size = tensor_element_bytes(&lanes[0].tensor);
    /* A card reads a repeat before it writes, so kernels gather within one tensor. */
    const struct operand *read = &instruction->operands[1];
    struct range extent = operand_extent(read);
    g_autofree uint8_t *before = g_memdup2(extent.start, extent.end - extent.start);

    for (struct span span = {0}; span_next(&span, lanes, 2);) {
        uint8_t *ordered = operand_address(&lanes[0], span.row, span.lane);
        const uint32_t *offsets = (const uint32_t *)operand_address(&lanes[1], span.row, span.lane);
        for (size_t i = 0; i < span.length; i++, ordered += size) {
            uint8_t *indexed = instruction->offset_origin + offsets[i];
            memcpy(scatters ? indexed : ordered,
                   before + ((scatters ? ordered : indexed) - extent.start), size);
        }
    }
}

/* With no destination, only counts. */
static uint64_t compact(const struct instruction *instruction, uint8_t *destination, uint64_t limit)
{
    const struct operand *source = &instruction->operands[1];
    size_t size = tensor_element_bytes(&source->tensor);
    uint64_t kept = 0;
    for (uint64_t i = 0; i < source->elements && kept < limit; i++) {
        uint64_t row = i / source->row_length, lane = i % source->row_length;
        if (!pattern_keeps(instruction, row, lane))
            continue;
        if (destination)
            memmove(destination + kept * size, operand_address(source, row, lane), size);
        kept++;
    }
    return kept;
}

uint64_t rearrange_count_kept(const struct instruction *instruction)
{
    return compact(instruction, NULL, UINT64_MAX);
}

void execute_compact(struct core *core, const struct instruction *instruction)
{
    (void)core;
    compact(instruction, instruction->operands[0].tensor.address,
            instruction->operands[0].elements);
}

void execute_transpose(struct core *core, const struct instruction *instruction)
{
    (void)core;
    const struct operand *source = &instruction->operands[1];
    size_t size = tensor_element_bytes(&source->tensor);
    size_t rows = instruction->matrices.rows, columns = instruction->matrices.columns;
    g_autofree uint8_t *before = g_memdup2(source->tensor.address, source->elements * size);
    uint8_t *next = instruction->operands[0].tensor.address;
    for (size_t first = 0; first < source->elements; first += rows * columns)
        for (size_t column = 0; column < columns; column++)
            for (size_t row = 0; row < rows; row++, next += size)
                memcpy(next, before + (first + row * columns + column) * size, size);
}
