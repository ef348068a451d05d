/* A pool that a kernel writes itself, which places each buffer at an address of its choice. */
#ifndef ASCENDC_OWN_POOL_H
#define ASCENDC_OWN_POOL_H

#include "pipe.h"

namespace npupool
{

struct OwnPool {
    uint32_t start = 0, next = 0;
    uint8_t buffer_count = 0;
};

} // namespace npupool

/* The model keeps each buffer's state itself, so a handle leads nowhere. */
#define EXTERN_IMPL_BUFPOOL(Class, position, bufIDSize)                                            \
public:                                                                                            \
    static constexpr npu_memory memory = ::npupool::memory_at(position);                           \
    static constexpr uint32_t buffer_limit = bufIDSize;                                            \
    ::npupool::OwnPool own_pool;                                                                   \
    __aicore__ void Init()                                                                         \
    {                                                                                              \
        own_pool = {};                                                                             \
    }                                                                                              \
    __aicore__ void Reset(NPU_SITE)                                                                \
    {                                                                                              \
        npu_pipe_barrier(site, NPU_PIPE_ALL);                                                      \
        own_pool = {own_pool.start, own_pool.start};                                               \
    }                                                                                              \
    __aicore__ ::AscendC::TBufHandle GetBufHandle(uint8_t)                                         \
    {                                                                                              \
        return nullptr;                                                                            \
    }                                                                                              \
    __aicore__ uint32_t GetCurAddr()                                                               \
    {                                                                                              \
        return own_pool.next;                                                                      \
    }                                                                                              \
    __aicore__ void SetCurAddr(uint32_t address)                                                   \
    {                                                                                              \
        own_pool.next = address;                                                                   \
    }                                                                                              \
    __aicore__ uint8_t GetCurBufSize()                                                             \
    {                                                                                              \
        return own_pool.buffer_count;                                                              \
    }                                                                                              \
    __aicore__ void SetCurBufSize(uint8_t count)                                                   \
    {                                                                                              \
        own_pool.buffer_count = count;                                                             \
    }

#endif
