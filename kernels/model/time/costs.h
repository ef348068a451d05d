/* What one instruction costs a core that has the chip to itself. */
#ifndef MODEL_TIME_COSTS_H
#define MODEL_TIME_COSTS_H

#include "kernels/model/time/cache.h"

struct cost {
    uint64_t cycles;          /* Until the pipe can start its next instruction. */
    uint64_t latency;         /* From then until the result is there. */
    uint64_t conflict_cycles; /* The part of `cycles` that is lost to bank conflicts. */
    /* The side of a copy that lies in global memory, or NULL. */
    const struct operand *global;
};

/* For an instruction that computes or copies, on any pipe but the scalar one. */
struct cost cost_of(const struct core *core, const struct instruction *instruction,
                    struct cache *cache);

#endif
