/* An instruction with what every check needs to know of its operands, worked out once. */
#ifndef MODEL_CHECK_STEP_H
#define MODEL_CHECK_STEP_H

#include "kernels/model/check/tensors.h"
#include "kernels/model/machine/core.h"

struct footprint {
    const struct operand *operand;
    struct range extent;
    /* The global tensor or the buffer that it should stay in, or failing those its own extent. */
    struct range bounds;
    struct global_tensor *tensor; /* NULL unless it lies in memory that the device allocated. */
    const struct buffer *buffer;
    bool is_dense;
};

struct step {
    struct core *core;
    const struct instruction *instruction;
    struct footprint footprints[OPERAND_LIMIT];
    size_t count;
};

static inline bool step_is_atomic(const struct step *step)
{
    enum npu_operation operation = step->instruction->operation;
    return operation == NPU_OP_SetAtomicAdd || operation == NPU_OP_SetAtomicMax ||
           operation == NPU_OP_SetAtomicMin ||
           (operation == NPU_OP_Fixpipe && step->instruction->operands[0].access & ACCESS_READ);
}

/* It reads and may write: `*p += 1`, a scalar atomic, or in `cpu` mode any `tensor(i)`. */
static inline bool step_is_subscript(const struct step *step)
{
    return step->instruction->operation == NPU_OP_Subscript;
}

static inline bool step_surely_writes(const struct step *step, const struct footprint *footprint)
{
    return footprint->operand->access & ACCESS_WRITE &&
           (!step_is_subscript(step) || core_is_confined(step->core));
}

/* The call as the user wrote it. */
static inline const char *step_name(const struct step *step)
{
    if (step_is_atomic(step))
        return "DataCopy";
    if (step_is_subscript(step) && step->instruction->route == ROUTE_UNCACHED)
        return "Atomic";
    return step_is_subscript(step) && step->instruction->route != ROUTE_POINTER
               ? "tensor(i)"
               : instruction_name(step->instruction);
}

#endif
