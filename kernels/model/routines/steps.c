#include "kernels/model/routines/steps.h"

#include "common/dtype.h"
#include "kernels/model/execute/elements.h"
#include "kernels/model/scheduler.h"

struct npu_tensor steps_temporary(struct steps *steps, enum npu_dtype dtype)
{
    size_t size = dtype_traits(dtype)->size;
    uint8_t *address = scheduler_core()->memories[NPU_SCRATCH].base + steps->scratch_used;
    steps->scratch_used += round_up_to_block(steps->count * size);
    return (struct npu_tensor){address, 0, NPU_SCRATCH, dtype, size * 8, 0};
}

static void issue(const struct steps *steps, struct npu_vector_call call)
{
    call.lanes = (struct npu_lanes){NPU_LANES_COUNT, 1, {steps->count, 0}};
    npu_vector(steps->site, &call);
}

void step_unary(const struct steps *steps, enum npu_operation operation,
                struct npu_tensor destination, struct npu_tensor source)
{
    issue(steps, (struct npu_vector_call){operation, .tensors = {&destination, &source}});
}

void step_binary(const struct steps *steps, enum npu_operation operation,
                 struct npu_tensor destination, struct npu_tensor first, struct npu_tensor second)
{
    issue(steps, (struct npu_vector_call){operation, .tensors = {&destination, &first, &second}});
}

void step_scalar(const struct steps *steps, enum npu_operation operation,
                 struct npu_tensor destination, struct npu_tensor source, float scalar)
{
    uint64_t bits;
    elements_store_floats(&bits, source.dtype, &scalar, 1, false);
    issue(steps,
          (struct npu_vector_call){operation, .tensors = {&destination, &source}, .scalar = &bits});
}

void step_fill(const struct steps *steps, struct npu_tensor destination, float value)
{
    uint64_t bits;
    elements_store_floats(&bits, destination.dtype, &value, 1, false);
    issue(steps,
          (struct npu_vector_call){NPU_OP_Duplicate, .tensors = {&destination}, .scalar = &bits});
}
