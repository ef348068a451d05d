/* Which cores a kernel runs on. npu-cc reads that from the notes that its code leaves. */
#ifndef ASCENDC_KERNEL_TYPE_H
#define ASCENDC_KERNEL_TYPE_H

#include "../npupool/device.h"
#include "language.h"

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

constexpr npu_kernel_kind kind_of(KernelMetaType type)
{
    if (type == KERNEL_TYPE_AIC_ONLY || type == KERNEL_TYPE_MIX_AIC_1_0)
        return NPU_KERNEL_CUBE;
    if (type == KERNEL_TYPE_MIX_AIC_1_1)
        return NPU_KERNEL_MIX_1_1;
    return type == KERNEL_TYPE_MIX_AIC_1_2 ? NPU_KERNEL_MIX_1_2 : NPU_KERNEL_VECTOR;
}

/* ICPU_RUN_KF sees no kernel's own file. */
[[gnu::visibility("default")]] inline bool program_uses_cube_core;

/* Code that names this instantiates it, and it then runs before other initialisers. */
template <typename Reason>
[[gnu::constructor(101)]] void note_cube_core()
{
    program_uses_cube_core = true;
}

} // namespace npupool

#if defined(NPUPOOL_FRONT_END) && !defined(NPUPOOL_HOST)
#define NPU_NOTE(call) call
#else
#define NPU_NOTE(call) (void)0
#endif

#define NPU_USES_CUBE_CORE(Reason, is_from_vector_core)                                            \
    (void)&::npupool::note_cube_core<Reason>, NPU_NOTE(npu_note_cube_use(is_from_vector_core))

#define NPU_DECLARE_KIND(type, has_key, key)                                                       \
    NPU_NOTE(npu_note_kind(std::integral_constant<int, ::npupool::kind_of(type)>::value, has_key,  \
                           key));
#define KERNEL_TASK_TYPE_DEFAULT(type) NPU_DECLARE_KIND(type, false, 0)
#define KERNEL_TASK_TYPE(key, type) NPU_DECLARE_KIND(type, true, key)

#endif
