/* How blocks signal each other through global memory. The model needs none of the workspaces. */
#ifndef ASCENDC_BLOCK_SIGNALS_H
#define ASCENDC_BLOCK_SIGNALS_H

#include "sync.h"
#include "system.h"

#define NPU_SIGNAL_SPACES const GlobalTensor<int32_t> &, const LocalTensor<int32_t> &

namespace npupool
{

/* The event that passes the turn from block to block. A kernel's own are not negative. */
constexpr int32_t TURN_EVENT = -1;

} // namespace npupool

namespace AscendC
{

template <bool isAIVOnly = true>
void IBSet(NPU_SIGNAL_SPACES, int32_t block, int32_t event, NPU_SITE)
{
    npu_send_signal(site, block, event);
}

template <bool isAIVOnly = true>
void IBWait(NPU_SIGNAL_SPACES, int32_t block, int32_t event, NPU_SITE)
{
    npu_await_signal(site, block, event);
}

inline void InitDetermineComputeWorkspace(NPU_SIGNAL_SPACES, NPU_SITE)
{
    if (GetBlockIdx() == 0)
        npu_send_signal(site, 0, npupool::TURN_EVENT);
}

inline void WaitPreBlock(NPU_SIGNAL_SPACES, NPU_SITE)
{
    npu_await_signal(site, GetBlockIdx(), npupool::TURN_EVENT);
}

inline void NotifyNextBlock(NPU_SIGNAL_SPACES, NPU_SITE)
{
    npu_send_signal(site, (GetBlockIdx() + 1) % (GetBlockNum() * GetSubBlockNum()),
                    npupool::TURN_EVENT);
}

/* These let the kernels of one SuperKernel overlap, and the model runs one after another. */
template <pipe_t vectorPipe = PIPE_MTE3, pipe_t cubePipe = PIPE_FIX, bool force = false>
void SetNextTaskStart()
{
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
    npu_bypass_cache(site);
    return *address;
}

template <typename T>
void WriteGmByPassDCache(__gm__ T *address, std::common_type_t<T> value, NPU_SITE)
{
    npu_bypass_cache(site);
    *address = value;
}

/* Each returns the old value. Cores take turns, so nothing comes between the read and the write. */
#define NPU_SCALAR_ATOMIC(name, result, ...)                                                       \
    template <typename T>                                                                          \
    T name(__gm__ T *address, __VA_ARGS__, NPU_SITE)                                               \
    {                                                                                              \
        static_assert(sizeof(T) > 0 && NPU_FOR_THIS_CHIP(false, false, false, false, true),        \
                      #name " exists only on Ascend 950; 只有 Ascend 950 支持 " #name);            \
        const T old = ReadGmByPassDCache(address, site);                                           \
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
