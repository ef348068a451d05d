/* Runs a formula over the lanes of an instruction, rounding each result to its type. */
#ifndef MODEL_EXECUTE_LANES_H
#define MODEL_EXECUTE_LANES_H

#include "kernels/model/execute/elements.h"
#include "kernels/model/execute/execute.h"

enum {
    CHUNK_LANES = 512,
};

/* Like `span_next`, in pieces of at most CHUNK_LANES, which fit on the stack. */
struct chunk {
    struct span span;
    uint64_t row, lane;
    size_t length;
};

bool chunk_next(struct chunk *chunk, const struct instruction *instruction);

static inline uint8_t *chunk_address(const struct chunk *chunk, const struct operand *operand)
{
    return operand_address(operand, chunk->row, chunk->lane);
}

/* Loads the chunk of a source. The source after the last one is the instruction's scalar. */
void chunk_load_floats(float *values, const struct chunk *chunk,
                       const struct instruction *instruction, size_t source);
void chunk_load_integers(wide_integer *values, const struct chunk *chunk,
                         const struct instruction *instruction, size_t source);

/* `result` comes in holding the destination, if the instruction reads it. */
struct formula {
    void (*floats)(float *restrict result, const float *a, const float *b, size_t count);
    void (*integers)(wide_integer *restrict result, const wide_integer *a, const wide_integer *b,
                     size_t count);
};

void lanes_compute(const struct core *core, const struct instruction *instruction,
                   struct formula formula);

#endif
