/* Ordering between the pipes of a core, and between cores. */
#ifndef ASCENDC_SYNC_H
#define ASCENDC_SYNC_H

#include "tensor.h"

enum pipe_t {
    PIPE_S = NPU_PIPE_S,
    PIPE_V = NPU_PIPE_V,
    PIPE_M = NPU_PIPE_M,
    PIPE_MTE1 = NPU_PIPE_MTE1,
    PIPE_MTE2 = NPU_PIPE_MTE2,
    PIPE_MTE3 = NPU_PIPE_MTE3,
    PIPE_FIX = NPU_PIPE_FIX,
    PIPE_ALL = NPU_PIPE_ALL,
};

enum event_t {
    EVENT_ID0,
    EVENT_ID1,
    EVENT_ID2,
    EVENT_ID3,
    EVENT_ID4,
    EVENT_ID5,
    EVENT_ID6,
    EVENT_ID7
};

inline void pipe_barrier(pipe_t pipe, NPU_SITE)
{
    npu_pipe_barrier(site, npu_pipe(pipe));
}

inline void set_flag(pipe_t from, pipe_t to, int id, NPU_SITE)
{
    npu_set_flag(site, npu_pipe(from), npu_pipe(to), id);
}

inline void wait_flag(pipe_t from, pipe_t to, int id, NPU_SITE)
{
    npu_wait_flag(site, npu_pipe(from), npu_pipe(to), id);
}

namespace AscendC
{

using TEventID = int8_t;

#define NPU_EVENT(from, to) from##_##to = NPU_PIPE_##from * 8 + NPU_PIPE_##to
#define NPU_EVENTS_BETWEEN(a, b) NPU_EVENT(a, b), NPU_EVENT(b, a)

enum class HardEvent : uint8_t {
    NPU_EVENTS_BETWEEN(MTE2, MTE1),
    NPU_EVENTS_BETWEEN(MTE1, M),
    NPU_EVENTS_BETWEEN(MTE2, V),
    NPU_EVENTS_BETWEEN(MTE3, V),
    NPU_EVENTS_BETWEEN(M, V),
    NPU_EVENTS_BETWEEN(MTE3, MTE1),
    NPU_EVENTS_BETWEEN(MTE1, V),
    NPU_EVENTS_BETWEEN(MTE2, M),
    NPU_EVENTS_BETWEEN(M, FIX),
    NPU_EVENTS_BETWEEN(MTE3, MTE2),
    NPU_EVENTS_BETWEEN(S, V),
    NPU_EVENTS_BETWEEN(S, MTE2),
    NPU_EVENTS_BETWEEN(S, MTE3),
    NPU_EVENTS_BETWEEN(S, M),
    NPU_EVENTS_BETWEEN(S, FIX),
    NPU_EVENTS_BETWEEN(MTE1, FIX),
    NPU_EVENTS_BETWEEN(MTE2, FIX),
    NPU_EVENTS_BETWEEN(MTE3, FIX),
    NPU_EVENTS_BETWEEN(V, FIX),
    NPU_EVENT(V, V),
    NPU_EVENT(FIX, FIX),
};

} // namespace AscendC

namespace npupool
{

constexpr npu_pipe pipe_setting(AscendC::HardEvent event)
{
    return npu_pipe(static_cast<int>(event) / 8);
}

constexpr npu_pipe pipe_waiting(AscendC::HardEvent event)
{
    return npu_pipe(static_cast<int>(event) % 8);
}

} // namespace npupool

namespace AscendC
{

template <HardEvent event>
void SetFlag(int32_t id, NPU_SITE)
{
    npu_set_flag(site, npupool::pipe_setting(event), npupool::pipe_waiting(event), id);
}

template <HardEvent event>
void WaitFlag(int32_t id, NPU_SITE)
{
    npu_wait_flag(site, npupool::pipe_setting(event), npupool::pipe_waiting(event), id);
}

template <pipe_t from, pipe_t to>
struct TQueSync {
    void SetFlag(TEventID id, NPU_SITE) { set_flag(from, to, id, site); }
    void WaitFlag(TEventID id, NPU_SITE) { wait_flag(from, to, id, site); }
};

template <pipe_t pipe>
void PipeBarrier(NPU_SITE)
{
    pipe_barrier(pipe, site);
}

template <uint8_t mode, pipe_t pipe>
void CrossCoreSetFlag(uint16_t id, NPU_SITE)
{
    npu_set_core_flag(site, mode, npu_pipe(pipe), id);
}

template <uint8_t mode = 0, pipe_t pipe = PIPE_S>
void CrossCoreWaitFlag(uint16_t id, NPU_SITE)
{
    npu_wait_core_flag(site, npu_pipe(pipe), id);
}

inline void WaitEvent(uint16_t id, NPU_SITE)
{
    CrossCoreWaitFlag(id, site);
}

/* The model's flags between cores need no address. */
inline void SetSyncBaseAddr(uint64_t) {}

template <bool isAIVOnly = true>
void SyncAll(NPU_SITE)
{
    npu_sync_all(site, isAIVOnly, nullptr, 0);
}

template <bool isAIVOnly = true>
void SyncAll(const GlobalTensor<int32_t> &global, const LocalTensor<int32_t> &local,
             int32_t usedCores = 0, NPU_SITE)
{
    const npu_signal_spaces spaces = {&global.place, &local.place};
    npu_sync_all(site, isAIVOnly, &spaces, usedCores);
}

} // namespace AscendC

#endif
