/* What the checks remember of one core. */
#ifndef MODEL_CHECK_STATE_H
#define MODEL_CHECK_STATE_H

#include "kernels/model/machine/range_map.h"
#include "kernels/model/machine/signal.h"

struct core_checks {
    struct flags *flags;
    struct hazards *hazards;
    struct data_cache *data_cache;               /* NULL while it is empty. */
    struct range_map contents[NPU_MEMORY_COUNT]; /* Of `enum content`, for the local memories. */
    struct signal known;                         /* All the signals that it has waited for. */
    uint32_t waits;                              /* How many those are. */
    uint32_t issued_at_signal[NPU_PIPE_ALL];     /* See `union visit`. */
};

#endif
