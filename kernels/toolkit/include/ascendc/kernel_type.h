/*
 * Which cores a kernel runs on. That must be known before the kernel starts, so bisheng reads a
 * declared type from the source. Otherwise the file's own code tells, when it is loaded.
 */
#ifndef ASCENDC_KERNEL_TYPE_H
#define ASCENDC_KERNEL_TYPE_H

#include "../npupool/device.h"

enum KernelMetaType {
    KERNEL_TYPE_AIV_ONLY,
    KERNEL_TYPE_AIC_ONLY,
    KERNEL_TYPE_MIX_AIV_1_0,
    KERNEL_TYPE_MIX_AIC_1_0,
    KERNEL_TYPE_MIX_AIC_1_1,
    KERNEL_TYPE_MIX_AIC_1_2,
    KERNEL_TYPE_AICORE,
    KERNEL_TYPE_VECTORCORE,
    KERNEL_TYPE_MIX_AICORE,
    KERNEL_TYPE_MIX_VECTOR_CORE,
    KERNEL_TYPE_MAX,
};

namespace npupool
{

/* ICPU_RUN_KF sees no kernel's own file. */
[[gnu::visibility("default")]] inline bool program_uses_cube_core;

namespace
{

KernelMetaType declared_type = KERNEL_TYPE_MAX;
bool uses_cube_core = false;

/* Code that names one of these instantiates it, and it then runs before other initialisers. */
template <KernelMetaType type>
[[gnu::constructor(101)]] void declare_type()
{
    declared_type = type;
}

template <typename Reason>
[[gnu::constructor(101)]] void note_cube_core()
{
    uses_cube_core = program_uses_cube_core = true;
}

inline npu_kernel_kind inferred_kernel_kind()
{
    return uses_cube_core ? NPU_KERNEL_MIX_1_2 : NPU_KERNEL_VECTOR;
}

/* For a file with one kernel. */
inline npu_kernel_kind kernel_kind_of_file()
{
    if (declared_type == KERNEL_TYPE_AIC_ONLY || declared_type == KERNEL_TYPE_MIX_AIC_1_0)
        return NPU_KERNEL_CUBE;
    if (declared_type == KERNEL_TYPE_MIX_AIC_1_1)
        return NPU_KERNEL_MIX_1_1;
    return declared_type == KERNEL_TYPE_MIX_AIC_1_2 ? NPU_KERNEL_MIX_1_2 : inferred_kernel_kind();
}

} // namespace
} // namespace npupool

#define NPU_USES_CUBE_CORE(Reason) (void)&::npupool::note_cube_core<Reason>

#define KERNEL_TASK_TYPE_DEFAULT(type) (void)&::npupool::declare_type<type>;
#define KERNEL_TASK_TYPE(key, type) KERNEL_TASK_TYPE_DEFAULT(type)

#define __cube__
#define __mix__(cube_cores, vector_cores)
#define __kfc_workspace__

#endif
