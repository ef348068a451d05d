/* How blocks signal each other through global memory. */
#ifndef ASCENDC_BLOCK_SIGNALS_H
#define ASCENDC_BLOCK_SIGNALS_H

#include "sync.h"
#include "system.h"

#define NPU_BLOCK_SIGNAL(name, waits)                                                              \
    template <bool isAIVOnly = true>                                                               \
    void name(const GlobalTensor<int32_t> &global, const LocalTensor<int32_t> &local,              \
              int32_t block, int32_t event, NPU_SITE)                                              \
    {                                                                                              \
        const npu_signal_spaces spaces = {&global.place, &local.place};                            \
        npu_signal_block(site, &spaces, block, event, waits);                                      \
    }

#define NPU_TURN_STEP(name, step)                                                                  \
    inline void name(GlobalTensor<int32_t> &global, LocalTensor<int32_t> &local, NPU_SITE)         \
    {                                                                                              \
        const npu_signal_spaces spaces = {&global.place, &local.place};                            \
        npu_take_turns(site, &spaces, step);                                                       \
    }

namespace AscendC
{

NPU_BLOCK_SIGNAL(IBSet, false)
NPU_BLOCK_SIGNAL(IBWait, true)
NPU_TURN_STEP(InitDetermineComputeWorkspace, NPU_TURNS_BEGIN)
NPU_TURN_STEP(WaitPreBlock, NPU_TURN_AWAIT)
NPU_TURN_STEP(NotifyNextBlock, NPU_TURN_PASS)

/* These let the kernels of one SuperKernel overlap, and the model runs one after another. */
template <pipe_t vectorPipe = PIPE_MTE3, pipe_t cubePipe = PIPE_FIX, bool force = false>
void SetNextTaskStart()
{
    static_assert(
        vectorPipe != PIPE_M && vectorPipe != PIPE_MTE1 && vectorPipe < PIPE_FIX &&
            cubePipe > PIPE_V && cubePipe != PIPE_ALL,
        "SetNextTaskStart takes a pipe of a vector core and one of a cube core; SetNextTaskStart 的两个模板参数应分别为 Vector 核和 Cube 核的流水");
}

template <bool force = false>
void WaitPreTaskEnd()
{
}

enum class MemDsbT {
    ALL,
    DDR,
    UB,
    SEQ
};

/* The model's scalar accesses take effect in order. */
template <MemDsbT kind>
void DataSyncBarrier()
{
}

template <typename T>
T ReadGmByPassDCache(const __gm__ T *address, NPU_SITE)
{
    npu_bypass_cache(site, NPU_OP_GetValue, (uint64_t)address, sizeof(T));
    return *address;
}

template <typename T>
void WriteGmByPassDCache(__gm__ T *address, std::common_type_t<T> value, NPU_SITE)
{
    npu_bypass_cache(site, NPU_OP_SetValue, (uint64_t)address, sizeof(T));
    *address = value;
}

/* Each returns the old value. Cores take turns, so nothing comes between the read and the write. */
#define NPU_SCALAR_ATOMIC(name, result, ...)                                                       \
    template <typename T>                                                                          \
    T name(__gm__ T *address, __VA_ARGS__, NPU_SITE)                                               \
    {                                                                                              \
        static_assert(sizeof(T) > 0 && NPU_FOR_THIS_CHIP(false, false, false, false, true),        \
                      #name " exists only on Ascend 950; 只有 Ascend 950 支持 " #name);            \
        npu_bypass_cache(site, NPU_OP_Subscript, (uint64_t)address, sizeof(T));                    \
        const T old = *address;                                                                    \
        *address = result;                                                                         \
        return old;                                                                                \
    }

NPU_SCALAR_ATOMIC(AtomicAdd, old + value, T value)
NPU_SCALAR_ATOMIC(AtomicMax, ::max(old, value), T value)
NPU_SCALAR_ATOMIC(AtomicMin, ::min(old, value), T value)
NPU_SCALAR_ATOMIC(AtomicExch, value, T value)
NPU_SCALAR_ATOMIC(AtomicCas, old == expected ? value : old, T expected, T value)

} // namespace AscendC

#endif
