/* What ICPU_RUN_KF comes down to, and the names that the host code of any direct launch may use. */
#ifndef NPUPOOL_LAUNCH_H
#define NPUPOOL_LAUNCH_H

#include "../ascendc/element_types.h"
#include "../ascendc/kernel_type.h"
#include "direct.h"

namespace npupool
{

#ifdef NPUPOOL_BUILT_FOR
__attribute__((constructor)) static void require_the_chip_built_for()
{
    npu_require_soc(NPUPOOL_BUILT_FOR);
}
#endif

template <typename T>
void *if_pointer(const T &argument)
{
    if constexpr (std::is_pointer_v<T>)
        return (void *)argument;
    else
        return nullptr;
}

template <typename Function, typename... Arguments>
void launch(const npu_kernel &kernel, uint32_t blocks, Function function, Arguments... arguments)
{
    auto run_block = [&] { function(arguments...); };
    auto entry = [](void *context) { (*static_cast<decltype(run_block) *>(context))(); };
    void *const pointers[] = {if_pointer(arguments)..., nullptr};
    const npu_kernel_call call = {blocks, entry, &run_block, pointers, sizeof...(arguments)};
    npu_kernel_launch(&kernel, &call);
}

} // namespace npupool

#endif
