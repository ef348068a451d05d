/* What the checks remember of one core. */
#ifndef MODEL_CHECK_STATE_H
#define MODEL_CHECK_STATE_H

#include "kernels/model/machine/range_map.h"
#include "kernels/model/machine/signal.h"

/* On the 950, the signals that a pipe comes after although the scalar unit may not. */
struct pipe_view {
    struct signal known;
    uint64_t unseen[NPU_PIPE_ALL]; /* Each other pipe's first wait that is not among them, or 0. */
};

struct core_checks {
    struct flags *flags;
    struct hazards *hazards;
    struct data_cache *data_cache;               /* NULL while it is empty. */
    struct range_map contents[NPU_MEMORY_COUNT]; /* Of `enum content`, for the local memories. */
    struct signal known;                         /* All the signals that it has waited for. */
    uint32_t waits;                              /* How many those are. */
    struct pipe_view *views;                 /* By pipe. NULL until a wait holds a single one. */
    const struct pipe_view *view;            /* The latest instruction's. May be NULL. */
    uint32_t issued_at_signal[NPU_PIPE_ALL]; /* See `union visit`. */
};

#endif
