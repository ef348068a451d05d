/* TPipe and what it gives memory to: queues, plain buffers and pools. */
#ifndef ASCENDC_PIPE_H
#define ASCENDC_PIPE_H

#include "sync.h"

namespace npupool
{

struct QueuePipes {
    npu_pipe producer, consumer;
};

/* Position alone picks the pipes that a queue orders. */
constexpr QueuePipes pipes_between(AscendC::TPosition source, AscendC::TPosition destination)
{
    using AscendC::TPosition;
    if (source == TPosition::GM)
        return {NPU_PIPE_MTE2, memory_at(destination) == NPU_UB ? NPU_PIPE_V : NPU_PIPE_MTE1};
    if (destination == TPosition::TSCM)
        return {NPU_PIPE_MTE3, NPU_PIPE_MTE1};
    if (destination == TPosition::A2 || destination == TPosition::B2 ||
        destination == TPosition::C2)
        return {NPU_PIPE_MTE1, NPU_PIPE_M};
    if (destination == TPosition::C2PIPE2GM)
        return {NPU_PIPE_FIX, NPU_PIPE_FIX};
    if (source == TPosition::CO1)
        return {NPU_PIPE_M, NPUPOOL_AICORE <= 200 ? NPU_PIPE_V : NPU_PIPE_FIX};
    if (destination == TPosition::GM)
        return {NPU_PIPE_V, NPU_PIPE_MTE3};
    return {NPU_PIPE_MTE2, NPU_PIPE_MTE3};
}

constexpr bool is_vector_path(AscendC::TPosition source, AscendC::TPosition destination)
{
    return memory_at(source) <= NPU_UB && memory_at(destination) <= NPU_UB &&
           (memory_at(source) == NPU_UB || memory_at(destination) == NPU_UB);
}

constexpr AscendC::TPosition queue_source(AscendC::TPosition position)
{
    using AscendC::TPosition;
    if (position == TPosition::VECIN || memory_at(position) == NPU_L1)
        return TPosition::GM;
    bool is_fed_from_l1 =
        position == TPosition::A2 || position == TPosition::B2 || position == TPosition::C2;
    return is_fed_from_l1 ? TPosition::A1 : position;
}

constexpr AscendC::TPosition queue_destination(AscendC::TPosition position)
{
    using AscendC::TPosition;
    if (position == TPosition::VECOUT || position == TPosition::CO2)
        return TPosition::GM;
    return position == TPosition::CO1 ? TPosition::CO2 : position;
}

} // namespace npupool

namespace AscendC
{

using TBufHandle = uint8_t *;

#define NPU_REQUIRE_DEPTH(call)                                                                    \
    static_assert(depth != 0,                                                                      \
                  #call " needs a queue whose depth is not 0; " #call " 要求队列的深度不为 0")
#define NPU_REQUIRE_NO_DEPTH(call)                                                                 \
    static_assert(depth == 0,                                                                      \
                  #call "(tensor) needs a queue of depth 0, so assign the result of " #call        \
                        "<T>() instead; " #call "(tensor) 要求队列的深度为 0，请改用 " #call       \
                        "<T>() 的返回值")
#define NPU_REQUIRE_VECTOR_PATH(from, to)                                                          \
    static_assert(                                                                                 \
        npupool::is_vector_path(from, to),                                                         \
        "A path that EnQue or DeQue names lies between GM and UB; EnQue 和 DeQue 指定的通路只能在 GM 与 UB 之间")

template <TPosition source, TPosition destination, int32_t depth, auto mask = 0>
class TQueBind
{
public:
    static constexpr TPosition position =
        destination == TPosition::GM || source == TPosition::CO1 ? source : destination;

    template <typename T>
    LocalTensor<T> AllocTensor(NPU_SITE)
    {
        NPU_REQUIRE_DEPTH(AllocTensor);
        return {site, position, npu_queue_alloc(site, &state)};
    }

    template <typename T>
    void AllocTensor(LocalTensor<T> &tensor, NPU_SITE)
    {
        NPU_REQUIRE_NO_DEPTH(AllocTensor);
        tensor = {site, position, npu_queue_alloc(site, &state)};
    }

    template <TPosition from, TPosition to, typename T>
    bool EnQue(const LocalTensor<T> &tensor, NPU_SITE)
    {
        NPU_REQUIRE_DEPTH(EnQue);
        NPU_REQUIRE_VECTOR_PATH(from, to);
        return push<from, to>(site, tensor.place.buffer);
    }

    template <typename T>
    bool EnQue(const LocalTensor<T> &tensor, NPU_SITE)
    {
        return push<source, destination>(site, tensor.place.buffer);
    }

    template <typename T>
    LocalTensor<T> DeQue(NPU_SITE)
    {
        NPU_REQUIRE_DEPTH(DeQue);
        return {site, position, npu_queue_pop(site, &state)};
    }

    /* For a kernel that has kept the tensor, and only waits for it. */
    TBufHandle DeQue(NPU_SITE) { return DeQue<uint8_t>(site).place.address; }

    template <TPosition from, TPosition to, typename T>
    LocalTensor<T> DeQue(NPU_SITE)
    {
        NPU_REQUIRE_VECTOR_PATH(from, to);
        return DeQue<T>(site);
    }

    template <typename T>
    void DeQue(LocalTensor<T> &tensor, NPU_SITE)
    {
        NPU_REQUIRE_NO_DEPTH(DeQue);
        tensor = {site, position, npu_queue_pop(site, &state)};
    }

    template <typename T>
    void FreeTensor(LocalTensor<T> &tensor, NPU_SITE)
    {
        npu_queue_free(site, &state, tensor.place.buffer);
    }

    bool VacantInQue() const { return GetTensorCountInQue() < state.depth; }
    bool HasTensorInQue() const { return GetTensorCountInQue() > 0; }

    int32_t GetTensorCountInQue() const
    {
        NPU_REQUIRE_DEPTH(GetTensorCountInQue);
        return state.length;
    }

    bool HasIdleBuffer(NPU_SITE) const
    {
        NPU_REQUIRE_DEPTH(HasIdleBuffer);
        return npu_queue_has_idle_buffer(site, &state);
    }

    void FreeAllEvent(NPU_SITE)
    {
        NPU_REQUIRE_DEPTH(FreeAllEvent);
        npu_queue_free_events(site, &state);
    }

    /* A kernel's own pool calls these. */
    void InitStartBufHandle(TBufHandle, uint8_t, uint32_t)
    {
        state.buffer_count = state.next_buffer = 0;
    }
    void InitBufHandle(void *, uint32_t, TBufHandle, uint32_t address, uint32_t bytes, NPU_SITE)
    {
        npu_queue_place(site, &state, npupool::memory_at(position), address, bytes);
    }

    /* A depth of 0 asks for the in-place calls, and limits nothing. */
    npu_queue state = {npupool::pipes_between(source, destination).producer,
                       npupool::pipes_between(source, destination).consumer,
                       depth > 0 && depth < NPU_QUEUE_CAPACITY ? depth : NPU_QUEUE_CAPACITY};

private:
    template <TPosition from, TPosition to>
    bool push(npupool::Site site, uint16_t buffer)
    {
        constexpr npupool::QueuePipes between = npupool::pipes_between(from, to);
        npu_queue_push(site, &state, buffer, between.producer, between.consumer);
        return true;
    }
};

template <TPosition position, int32_t depth, auto mask = 0>
class TQue : public TQueBind<npupool::queue_source(position), npupool::queue_destination(position),
                             depth, mask>
{
};

/* A queue in L1 whose tensors are given to a Matmul. */
template <TPosition source, int32_t depth = 1, auto mask = 0>
using TSCM = TQueBind<source, TPosition::TSCM, depth, mask>;

template <TPosition position = TPosition::LCM>
class TBuf
{
public:
    template <typename T>
    LocalTensor<T> Get(NPU_SITE)
    {
        return {site, position, buffer};
    }

    template <typename T>
    LocalTensor<T> Get(uint32_t count, NPU_SITE)
    {
        return GetWithOffset<T>(count, 0, site);
    }

    template <typename T>
    LocalTensor<T> GetWithOffset(uint32_t count, uint32_t offset_bytes, NPU_SITE)
    {
        npu_buffer_check_view(site, buffer, offset_bytes, npupool::bytes_of<T>(count));
        LocalTensor<T> tensor = Get<T>(site);
        tensor.view(tensor, offset_bytes);
        tensor.SetSize(count);
        return tensor;
    }

    /* A TBuf accepts a queue's calls, and they do nothing more than Get. */
    template <typename T>
    LocalTensor<T> AllocTensor(NPU_SITE)
    {
        return Get<T>(site);
    }

    template <typename T>
    void FreeTensor(LocalTensor<T> &)
    {
    }

    void InitStartBufHandle(TBufHandle, uint8_t, uint32_t) {}
    void InitBufHandle(void *, uint32_t, TBufHandle, uint32_t address, uint32_t bytes, NPU_SITE)
    {
        buffer = npu_buffer_place(site, npupool::memory_at(position), address, bytes);
    }

    uint16_t buffer = 0;
};

} // namespace AscendC

namespace npupool
{

/* What TPipe and TBufPool share. */
class Pool
{
public:
    /* Without this, clang refuses the default argument of InitBufPool. */
    Pool() noexcept {}

    template <typename Queue, typename = decltype(Queue::position)>
    bool InitBuffer(Queue &queue, uint8_t count, uint32_t bytes, NPU_SITE)
    {
        npu_queue_init(site, &queue.state, pool, memory_at(Queue::position), count, bytes);
        return true;
    }

    template <AscendC::TPosition position>
    bool InitBuffer(AscendC::TBuf<position> &buffer, uint32_t bytes, NPU_SITE)
    {
        buffer.buffer = npu_buffer_create(site, pool, memory_at(position), bytes);
        return true;
    }

    template <AscendC::TPosition position>
    bool InitBuffer(AscendC::TBuf<position> &buffer, uint8_t count, uint32_t bytes, NPU_SITE)
    {
        /* Get gives the first of them, and the others only take up room. */
        InitBuffer(buffer, bytes, site);
        for (int i = 1; i < count; i++)
            npu_buffer_create(site, pool, memory_at(position), bytes);
        return true;
    }

    template <typename Child>
    bool InitBufPool(Child &child, uint32_t bytes, const Pool &shared = Pool(), NPU_SITE)
    {
        uint16_t created =
            npu_pool_create(site, pool, Child::memory, bytes, Child::buffer_limit, shared.pool);
        if constexpr (std::is_base_of_v<Pool, Child>)
            child.pool = created;
        else
            child.own_pool = {npu_buffer_offset(created), npu_buffer_offset(created)};
        return true;
    }

    void Reset(NPU_SITE) { npu_pool_reset(site, pool); }

    uint16_t pool = 0;
};

} // namespace npupool

namespace AscendC
{

template <TPosition position, uint32_t bufIDSize = 4>
struct TBufPool : npupool::Pool {
    static constexpr npu_memory memory = npupool::memory_at(position);
    static constexpr uint32_t buffer_limit = bufIDSize;

    TBufPool() { pool = NPU_UNMADE_POOL; }
};

class TPipe : public npupool::Pool
{
public:
    TPipe(NPU_SITE) : declared(site) { Init(site); }
    ~TPipe() { Destroy(declared); }

    void Init(NPU_SITE) { npu_pipe_open(site, this); }
    void Destroy(NPU_SITE) { npu_pipe_close(site, this, true); }
    void DestroyWithoutPipeAll(NPU_SITE) { npu_pipe_close(site, this, false); }

    TEventID FetchEventID(HardEvent event, NPU_SITE)
    {
        return npu_event_take(site, npupool::pipe_setting(event), npupool::pipe_waiting(event),
                              false);
    }

    template <HardEvent event>
    TEventID FetchEventID(NPU_SITE)
    {
        return FetchEventID(event, site);
    }

    template <HardEvent event>
    TEventID AllocEventID(NPU_SITE)
    {
        return npu_event_take(site, npupool::pipe_setting(event), npupool::pipe_waiting(event),
                              true);
    }

    template <HardEvent event>
    void ReleaseEventID(TEventID id, NPU_SITE)
    {
        npu_event_release(site, npupool::pipe_setting(event), npupool::pipe_waiting(event), id);
    }

private:
    npupool::Site declared;
};

template <typename T, TPosition position>
bool PopStackBuffer(LocalTensor<T> &tensor, NPU_SITE)
{
    tensor = {site, position, npu_buffer_spare(site, npupool::memory_at(position))};
    return tensor.GetSize() > 0;
}

enum class Hardware : uint8_t {
    GM,
    UB,
    L1,
    L0A,
    L0B,
    L0C,
    BIAS,
    FIXBUF
};

template <Hardware hardware = Hardware::UB>
class LocalMemAllocator
{
public:
    LocalMemAllocator(NPU_SITE) { npu_allocator_open(site, npu_memory(hardware)); }

    template <TPosition position, typename T>
    LocalTensor<T> Alloc(uint32_t count, NPU_SITE)
    {
        LocalTensor<T> tensor(position, next, count, site);
        next += (count * sizeof(T) + ONE_BLK_SIZE - 1) / ONE_BLK_SIZE * ONE_BLK_SIZE;
        return tensor;
    }

    template <TPosition position, typename T, uint32_t count>
    LocalTensor<T> Alloc(NPU_SITE)
    {
        return Alloc<position, T>(count, site);
    }

    template <typename T>
    LocalTensor<T> Alloc(uint32_t count, NPU_SITE)
    {
        constexpr TPosition usual[] = {TPosition::GM, TPosition::VECCALC,  TPosition::A1,
                                       TPosition::A2, TPosition::B2,       TPosition::CO1,
                                       TPosition::C2, TPosition::C2PIPE2GM};
        return Alloc<usual[static_cast<int>(hardware)], T>(count, site);
    }

    template <typename T, uint32_t count>
    LocalTensor<T> Alloc(NPU_SITE)
    {
        return Alloc<T>(count, site);
    }

    uint32_t GetCurAddr() const { return next; }

private:
    uint32_t next = 0;
};

} // namespace AscendC

inline AscendC::TPipe *GetTPipePtr()
{
    return reinterpret_cast<AscendC::TPipe *>(npu_get(NPU_OPEN_PIPE));
}

namespace AscendC
{
using ::GetTPipePtr;
}

#endif
