/* What a flag or a barrier carries from one core to another. */
#ifndef MODEL_MACHINE_SIGNAL_H
#define MODEL_MACHINE_SIGNAL_H

#include <glib.h>

#include "kernels/interface/npupool/core.h"

enum {
    CORE_LIMIT = 128,
};

struct signal {
    uint64_t cycle; /* When it is up. */
    /* How many instructions of each core's pipes are surely over by then. */
    uint32_t finished[CORE_LIMIT][NPU_PIPE_ALL];
    bool follows_polling; /* It may also come after signals that a kernel passed in memory. */
};

/* Makes it come no sooner than the other. */
static inline void signal_join(struct signal *restrict signal, const struct signal *restrict other)
{
    signal->cycle = MAX(signal->cycle, other->cycle);
    for (size_t core = 0; core < CORE_LIMIT; core++)
        for (size_t pipe = 0; pipe < NPU_PIPE_ALL; pipe++)
            signal->finished[core][pipe] =
                MAX(signal->finished[core][pipe], other->finished[core][pipe]);
    signal->follows_polling |= other->follows_polling;
}

#endif
