#include "kernels/model/execute/lanes.h"

bool chunk_next(struct chunk *chunk, const struct instruction *instruction)
{
    struct span *span = &chunk->span;
    chunk->lane += chunk->length;
    if (chunk->lane == span->lane + span->length) {
        if (!span_next(span, instruction->operands, instruction->operand_count))
            return false;
        chunk->row = span->row;
        chunk->lane = span->lane;
    }
    chunk->length = MIN(span->lane + span->length - chunk->lane, CHUNK_LANES);
    return true;
}

#define DEFINE_CHUNK_LOAD(kind, type)                                                              \
    void chunk_load_##kind(type *values, const struct chunk *chunk,                                \
                           const struct instruction *instruction, size_t source)                   \
    {                                                                                              \
        if (source < instruction->operand_count) {                                                 \
            const struct operand *operand = &instruction->operands[source];                        \
            elements_load_##kind(values, chunk_address(chunk, operand), operand->tensor.dtype,     \
                                 chunk->length);                                                   \
        } else if (instruction->has_scalar) {                                                      \
            type scalar;                                                                           \
            elements_load_##kind(&scalar, &instruction->scalar,                                    \
                                 instruction->operands[source - 1].tensor.dtype, 1);               \
            for (size_t i = 0; i < chunk->length; i++)                                             \
                values[i] = scalar;                                                                \
        }                                                                                          \
    }

DEFINE_CHUNK_LOAD(floats, float)
DEFINE_CHUNK_LOAD(integers, wide_integer)

#define DEFINE_COMPUTE(kind, type)                                                                 \
    static void compute_##kind(const struct instruction *instruction, struct formula formula,      \
                               bool saturates)                                                     \
    {                                                                                              \
        const struct operand *destination = &instruction->operands[0];                             \
        type result[CHUNK_LANES], a[CHUNK_LANES], b[CHUNK_LANES];                                  \
        for (struct chunk chunk = {0}; chunk_next(&chunk, instruction);) {                         \
            if (destination->access & ACCESS_READ)                                                 \
                chunk_load_##kind(result, &chunk, instruction, 0);                                 \
            chunk_load_##kind(a, &chunk, instruction, 1);                                          \
            chunk_load_##kind(b, &chunk, instruction, 2);                                          \
            formula.kind(result, a, b, chunk.length);                                              \
            elements_store_##kind(chunk_address(&chunk, destination), destination->tensor.dtype,   \
                                  result, chunk.length, saturates);                                \
        }                                                                                          \
    }

DEFINE_COMPUTE(floats, float)
DEFINE_COMPUTE(integers, wide_integer)

void lanes_compute(const struct core *core, const struct instruction *instruction,
                   struct formula formula)
{
    const struct npu_tensor *destination = &instruction->operands[0].tensor;
    const struct npu_tensor *source = &instruction->operands[1].tensor;
    bool saturates = core->registers.saturates;
    if (elements_are_floats(source->dtype)) {
        compute_floats(instruction, formula, saturates);
        return;
    }
    /* A chip that always saturates float16 still lets integers wrap. */
    bool narrows = destination->element_bits < source->element_bits;
    compute_integers(instruction, formula, narrows || (saturates && !core->soc->family->saturates));
}
