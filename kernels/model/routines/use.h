/* What every high-level call does first: it checks its tensors, and takes its temporary space. */
#ifndef MODEL_ROUTINES_USE_H
#define MODEL_ROUTINES_USE_H

#include "kernels/model/constraints/constraint.h"
#include "kernels/model/machine/scheduler.h"
#include "kernels/model/routines/steps.h"

enum {
    USE_TENSOR_LIMIT = 5,
    LARGEST_HALF = 65504,
};

/* The start of a tensor. One that the call lacks is NULL. */
struct part {
    const struct npu_tensor *tensor;
    uint64_t count;
};

/* Which results may lie where a source does. */
enum sharing {
    SHARES_NOTHING,
    SHARES_FIRST, /* The first result, with the first source. */
    SHARES_ALL,
};

struct use {
    enum npu_routine routine;
    const struct npu_tensor *typed; /* The tensor whose type is the call's. */
    uint32_t count;                 /* For the steps. In a call by rows, that is a row's stride. */
    struct part results[USE_TENSOR_LIMIT], sources[USE_TENSOR_LIMIT];
    enum sharing sharing;
    /* Needs that routine_rooms.def cannot state. isReuseSource and the 950 lift only the first. */
    uint64_t room_bytes, fixed_room_bytes;
    uint32_t rows;           /* For which the 950 keeps something in the temporary space. */
    bool may_work_in_source; /* It has read that part of the source before it writes there. */
    bool overwrites_room_itself;
};

/* Returns false on a cube core, which skips the call. */
bool use_begin(struct steps *steps, struct npu_site site, struct npu_routine_options options,
               const struct use *use);
/* With isReuseSource, some calls leave their workings in the first source. */
void use_end(const struct steps *steps, struct npu_routine_options options, const struct use *use);

uint64_t use_shared_bytes(struct part a, struct part b);
/* Requires rows that fill whole blocks, and are no longer than their stride. */
void use_require_rows(const struct steps *steps, const struct npu_tensor *tensor,
                      struct npu_rows rows);

static inline uint64_t rows_elements(struct npu_rows rows)
{
    return (uint64_t)rows.count * rows.stride;
}

/* The shape that isBasicBlock promises. */
static inline bool use_is_basic_block(struct npu_rows rows)
{
    return rows.count % 8 == 0 && rows.stride % 64 == 0 && rows.stride < 2048;
}

/* The call that these steps are of, for REQUIRE. */
#define CALL_OF(steps) (&(struct call){scheduler_core(), (steps)->site, (steps)->routine})

#endif
