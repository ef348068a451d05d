/* Compare and Select, which write and read one bit for each lane. */
#include <string.h>

#include "kernels/model/execute/lanes.h"

/* NaN is none of these, so on a card even "not equal" is false for it. */
enum order {
    LESS = 1,
    EQUAL = 2,
    GREATER = 4,
};

#define ORDER_OF(a, b) (((a) < (b)) * LESS + ((a) == (b)) * EQUAL + ((a) > (b)) * GREATER)

static const uint8_t ACCEPTED_ORDERS[] = {
    [NPU_COMPARE_LT] = LESS,
    [NPU_COMPARE_GT] = GREATER,
    [NPU_COMPARE_EQ] = EQUAL,
    [NPU_COMPARE_LE] = LESS | EQUAL,
    [NPU_COMPARE_GE] = GREATER | EQUAL,
    [NPU_COMPARE_NE] = LESS | GREATER,
};

static void find_orders(uint8_t *orders, const struct chunk *chunk,
                        const struct instruction *instruction)
{
    if (elements_are_floats(instruction->operands[1].tensor.dtype)) {
        float a[CHUNK_LANES], b[CHUNK_LANES];
        chunk_load_floats(a, chunk, instruction, 1);
        chunk_load_floats(b, chunk, instruction, 2);
        for (size_t i = 0; i < chunk->length; i++)
            orders[i] = ORDER_OF(a[i], b[i]);
    } else {
        wide_integer a[CHUNK_LANES], b[CHUNK_LANES];
        chunk_load_integers(a, chunk, instruction, 1);
        chunk_load_integers(b, chunk, instruction, 2);
        for (size_t i = 0; i < chunk->length; i++)
            orders[i] = ORDER_OF(a[i], b[i]);
    }
}

void execute_compare(struct core *core, const struct instruction *instruction)
{
    (void)core;
    uint8_t accepted = ACCEPTED_ORDERS[instruction->mode];
    for (struct chunk chunk = {0}; chunk_next(&chunk, instruction);) {
        uint8_t orders[CHUNK_LANES];
        find_orders(orders, &chunk, instruction);
        uint8_t *bits = chunk_address(&chunk, &instruction->operands[0]);
        for (size_t i = 0, bit = chunk.lane % 8; i < chunk.length; i++, bit++) {
            uint8_t position = 1U << bit % 8;
            bits[bit / 8] = (bits[bit / 8] & ~position) | (orders[i] & accepted ? position : 0);
        }
    }
}

void execute_select(struct core *core, const struct instruction *instruction)
{
    (void)core;
    const struct operand *operands = instruction->operands;
    size_t size = tensor_element_bytes(&operands[0].tensor);
    for (struct chunk chunk = {0}; chunk_next(&chunk, instruction);) {
        const uint8_t *bits = chunk_address(&chunk, &operands[instruction->operand_count - 1]);
        const uint8_t *if_set = chunk_address(&chunk, &operands[1]);
        const uint8_t *if_clear = instruction->has_scalar ? (const uint8_t *)&instruction->scalar
                                                          : chunk_address(&chunk, &operands[2]);
        size_t clear_step = instruction->has_scalar ? 0 : size;
        /* The destination may be the selector's own buffer. */
        uint8_t results[CHUNK_LANES * sizeof(uint64_t)];
        for (size_t i = 0, bit = chunk.lane % 8; i < chunk.length; i++, bit++)
            memcpy(results + i * size,
                   bits[bit / 8] >> bit % 8 & 1 ? if_set + i * size : if_clear + i * clear_step,
                   size);
        memcpy(chunk_address(&chunk, &operands[0]), results, chunk.length * size);
    }
}
