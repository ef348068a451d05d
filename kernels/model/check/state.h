/* What the checks remember of one core. */
#ifndef MODEL_CHECK_STATE_H
#define MODEL_CHECK_STATE_H

#include "kernels/model/machine/range_map.h"

struct core_checks {
    struct flags *flags;
    struct hazards *hazards;
    struct data_cache *data_cache;               /* NULL while it is empty. */
    struct range_map contents[NPU_MEMORY_COUNT]; /* Of `enum content`, for the local memories. */
    uint32_t epoch;                              /* The barriers across cores that it has passed. */
    bool may_be_polling;                         /* In this epoch. */
};

#endif
