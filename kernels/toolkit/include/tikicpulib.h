/* How a program built in `cpu` mode allocates global memory and runs its kernels. */
#ifndef TIKICPULIB_H
#define TIKICPULIB_H

#include "ascendc/cpu_mode.h"
#include "ascendc/kernel_type.h"
#include "npupool/launch.h"
#include "securec.h"

enum class KernelMode {
    MIX_MODE,
    AIC_MODE,
    AIV_MODE,
};

namespace npupool
{

/* What the program has chosen for its next launches. */
inline npu_kernel_kind cpu_kernel_kind =
    program_uses_cube_core ? NPU_KERNEL_MIX_1_2 : NPU_KERNEL_VECTOR;
inline uint64_t cpu_tiling_key;

inline npu_kernel cpu_kernel(const char *name, const char *arguments)
{
    return {name, arguments, cpu_kernel_kind, cpu_tiling_key};
}

} // namespace npupool

namespace AscendC
{

using ::KernelMode;

/* The host fills this memory behind the model's back, so all of it counts as written. */
inline void *GmAlloc(size_t size)
{
    void *address = npu_global_alloc(size);
    if (address)
        npu_global_written(std::memset(address, 0, size), size);
    return address;
}

inline void GmFree(void *address)
{
    npu_global_free(address);
}

inline void SetKernelMode(KernelMode mode)
{
    npupool::cpu_kernel_kind = mode == KernelMode::AIV_MODE   ? NPU_KERNEL_VECTOR
                               : mode == KernelMode::AIC_MODE ? NPU_KERNEL_CUBE
                                                              : NPU_KERNEL_MIX_1_2;
}

} // namespace AscendC

#define ICPU_SET_TILING_KEY(key) void(::npupool::cpu_tiling_key = (key))

#define ICPU_RUN_KF(kernel, blocks, ...)                                                           \
    ::npupool::launch(                                                                             \
        ::npupool::cpu_kernel(#kernel, #__VA_ARGS__), blocks,                                      \
        [&](auto... npupool_arguments) { kernel(npupool_arguments...); }, ##__VA_ARGS__)

#endif
