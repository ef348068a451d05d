/* What a kernel can ask about the block that it is. */
#include "kernels/model/machine/scheduler.h"
#include "kernels/model/time/timing.h"

int64_t npu_get(enum npu_property property)
{
    const struct core *core = scheduler_core();
    switch (property) {
    case NPU_BLOCK_INDEX:
        return core_block_index(core);
    case NPU_BLOCK_COUNT:
        return core->launch->blocks;
    case NPU_SUB_BLOCK_INDEX:
        return core->sub_block;
    case NPU_SUB_BLOCK_COUNT:
        return core_sub_block_count(core);
    case NPU_IS_CUBE_CORE:
        return core->is_cube;
    case NPU_IS_VECTOR_CORE:
        return core->is_vector;
    case NPU_TILING_KEY:
        return (int64_t)core->launch->tiling_key;
    case NPU_SYSTEM_WORKSPACE:
        /* Matmul kernels give up without one, though the model's Matmul never uses it. */
        if (!core->launch->system_workspace && core->launch->kind != NPU_KERNEL_VECTOR)
            return (intptr_t)core->memories[NPU_SCRATCH].base;
        return (intptr_t)core->launch->system_workspace;
    case NPU_USER_WORKSPACE:
        return (intptr_t)core->launch->user_workspace;
    case NPU_OPEN_PIPE:
        return (intptr_t)core->open_pipe;
    case NPU_SYSTEM_CYCLE:
        return timing_system_ticks(core);
    case NPU_MASK_COUNT:
        return core->registers.mask_counts ? (int64_t)core->registers.mask[0] : 0;
    }
    g_assert_not_reached();
}

bool npu_in_kernel(void)
{
    return running_core;
}
