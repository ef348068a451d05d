/* Copies, the scalar unit, buffers and flags. */
#include "bench.h"

BREACH(COPY_ROWS)
{
    DataCopy(a, x, DataCopyParams(faulty ? 4096 : 4095, 0, 0, 0)); // error
}

BREACH(COPY_ROW_BYTES)
{
    DataCopyPad(x, a, DataCopyExtParams(1, faulty ? 1 << 21 : 2, 0, 0, 0)); // error
}

BREACH(COPY_WHOLE_ELEMENTS)
{
    DataCopyPad(x, a, DataCopyExtParams(1, faulty ? 7 : 14, 0, 0, 0)); // warning
}

BREACH(PADDING_BYTES)
{
    DataCopyPadExtParams<half> padding(true, 0, faulty ? 17 : 16, 0);
    DataCopyPad(a, x, DataCopyExtParams(1, 2, 0, 0, 0), padding); // error
}

BREACH(PADDING_OF_WIDE_TYPES)
{
    DataCopyPadExtParams<int64_t> padding(true, 0, 3, faulty);
    DataCopyPad(AS(int64_t, a), AS(int64_t, x), DataCopyExtParams(1, 8, 0, 0, 0), padding); // error
}

BREACH(PADDING_VALUE)
{
    DataCopyPadParams padding(true, 0, 15, faulty ? 0x3f800000 : 0x3c00);
    DataCopyPad(a, x, DataCopyParams(1, 2, 0, 0), padding); // warning
}

BREACH(GLOBAL_ALIGNMENT)
{
    DataCopy(AS(float, a), AS(float, x[faulty ? 1 : 2]), 8); // warning
}

BREACH(COPY_REPEAT_SIZE)
{
    Copy(b, a, 128, 1, CopyRepeatParams(1, 1, faulty ? 4096 : 4095, 8)); // error
}

BREACH(ATOMIC_LEFT_ON)
{
    SetAtomicAdd<half>();
    DataCopy(x, a, 16); // warning
    if (!faulty)
        SetAtomicNone();
}

BREACH(SCALAR_MEMORY)
{
    LocalTensor<half> elsewhere(faulty ? TPosition::A1 : TPosition::VECCALC, 0, 16);
    elsewhere.SetValue(0, 1); // error
}

BREACH(STALE_READ)
{
    x.GetValue(0);
    DataCopy(x, a, 16);
    if (!faulty)
        FLUSH(x);
    x.GetValue(1); // error
}

BREACH(STALE_READ_2, blocks = 2)
{
    if (block == 0)
        b.SetValue(0, x.GetPhyAddr()[0]);
    SyncAll();
    if (block == 1)
        DataCopy(x, a, 16);
    SyncAll();
    if (!faulty)
        DataCacheCleanAndInvalid<half, CacheLine::ENTIRE_DATA_CACHE>(x);
    a.SetValue(0, x.GetPhyAddr()[1]); // error
}

BREACH(UNFLUSHED_WRITE)
{
    for (int i = 0; i < 64; i++)
        x.SetValue(i, 7);
    FLUSH(x);
    if (!faulty)
        FLUSH(x[32]);
    DataCopy(a, x, 64); // error
}

BREACH(UNFLUSHED_WRITE_2, blocks = 2)
{
    if (block == 0)
        x.SetValue(0, 7);
    if (!faulty)
        FLUSH(x);
    SyncAll();
    x.GetValue(0); // error
    SyncAll();
}

BREACH(COPY_BESIDE_UNFLUSHED_WRITE)
{
    x.SetValue(0, 7);
    if (!faulty)
        FLUSH(x);
    DataCopy(x[16], a, 16); // warning
}

BREACH(DUMP_BYTES)
{
    auto large = Buffer<int64_t>(32 * 1024);
    DumpTensor(large, 0, faulty ? 3841 : 1); // warning
}

BREACH(DUMP_MEMORY, kind = 2)
{
    TPosition position = faulty ? TPosition::A2 : TPosition::A1;
    if ASCEND_IS_AIC
        DumpTensor(LocalTensor<half>(position, 0, 256), 0, 1); // warning
}

BREACH(BUFFER_COUNT)
{
    TQue<TPosition::VECIN, 1> queue;
    pipe.InitBuffer(queue, faulty ? 62 : 61, 32); // error
}

BREACH(VIEW_SIZE)
{
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 64);
    buffer.Get<float>(faulty ? 64 : 16); // warning
}

BREACH(PLACE_ALIGNMENT)
{
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 64);
    buffer.GetWithOffset<float>(8, faulty ? 8 : 32); // warning
}

BREACH(PLACE_SIZE)
{
    LocalTensor<float> last(TPosition::VECCALC, 191 * 1024, faulty ? 1024 : 256); // warning
}

BREACH(ONE_ALLOCATOR)
{
    LocalMemAllocator<Hardware::UB> first;
    LocalMemAllocator<Hardware::L1> other;
    if (faulty)
        LocalMemAllocator<Hardware::UB> second; // warning
}

BREACH(ONE_PIPE)
{
    if (!faulty)
        pipe.Destroy();
    TPipe second; // warning
}

BREACH(POOL_UNMADE)
{
    TBufPool<TPosition::VECCALC> pool;
    TBuf<> buffer;
    if (!faulty)
        pipe.InitBufPool(pool, 64);
    pool.InitBuffer(buffer, 32); // error
}

BREACH(POOL_MEMORY)
{
    TBufPool<TPosition::VECCALC> pool;
    TBuf<TPosition::A1> foreign;
    TBuf<TPosition::VECIN> own;
    pipe.InitBufPool(pool, 64);
    faulty ? pool.InitBuffer(foreign, 32) : pool.InitBuffer(own, 32); // error
}

BREACH(POOL_BUFFERS)
{
    TBufPool<TPosition::VECCALC> pool;
    TQue<TPosition::VECIN, 1> queue;
    pipe.InitBufPool(pool, 256);
    pool.InitBuffer(queue, faulty ? 5 : 4, 32); // warning
}

BREACH(POOL_SHARED_SIZE)
{
    TBufPool<TPosition::VECCALC> first, second;
    pipe.InitBufPool(first, 64);
    pipe.InitBufPool(second, faulty ? 96 : 64, first); // warning
}

BREACH(EVENT_ID)
{
    SetFlag<HardEvent::V_MTE3>(faulty ? 8 : 7); // error
    WaitFlag<HardEvent::V_MTE3>(7);
}

BREACH(EVENT_OF_A_QUEUE)
{
    TQue<TPosition::VECIN, 1> queue;
    pipe.InitBuffer(queue, 1, 32);
    queue.EnQue(queue.AllocTensor<half>());
    int id = faulty ? 0 : pipe.FetchEventID(HardEvent::MTE2_V);
    SetFlag<HardEvent::MTE2_V>(id); // warning
    WaitFlag<HardEvent::MTE2_V>(id);
    queue.DeQue<half>();
}

BREACH(EVENT_RELEASE)
{
    TEventID id =
        faulty ? pipe.FetchEventID<HardEvent::V_S>() : pipe.AllocEventID<HardEvent::V_S>();
    pipe.ReleaseEventID<HardEvent::V_S>(id); // warning
}

BREACH(SCALAR_BARRIER)
{
    faulty ? PipeBarrier<PIPE_S>() : PipeBarrier<PIPE_V>(); // error
}

BREACH(CORE_FLAG_ID)
{
    CrossCoreSetFlag<0, PIPE_V>(faulty ? 16 : 0); // warning
    CrossCoreWaitFlag(0);
}

BREACH(CORE_FLAG_MODE)
{
    faulty ? CrossCoreSetFlag<4, PIPE_V>(0) : CrossCoreSetFlag<0, PIPE_V>(0); // error
    CrossCoreWaitFlag(0);
}

BREACH(CORE_FLAG_KERNEL)
{
    faulty ? CrossCoreSetFlag<1, PIPE_V>(0) : CrossCoreSetFlag<0, PIPE_V>(0); // warning
    CrossCoreWaitFlag(0);
}

BREACH(CORE_FLAG_PIPE)
{
    faulty ? CrossCoreSetFlag<0, PIPE_S>(0) : CrossCoreSetFlag<0, PIPE_V>(0); // warning
    CrossCoreWaitFlag(0);
}

BREACH(CORE_FLAG_COUNT)
{
    for (int i = 0; i < 15 + faulty; i++)
        CrossCoreSetFlag<0, PIPE_V>(0); // error
    for (int i = 0; i < 15 + faulty; i++)
        CrossCoreWaitFlag(0);
}

BREACH(CORE_FLAG_SWITCH, kind = 3)
{
    if ASCEND_IS_AIC
        return;
    CrossCoreSetFlag<0, PIPE_V>(0);
    CrossCoreSetFlag<1, PIPE_V>(faulty ? 0 : 1); // warning
    CrossCoreWaitFlag(0);
    CrossCoreWaitFlag(faulty ? 0 : 1);
}

BREACH(CORE_FLAG_TAKEN)
{
    SyncAll();
    CrossCoreSetFlag<0, PIPE_V>(faulty ? 11 : 10); // warning
    CrossCoreWaitFlag(faulty ? 11 : 10);
}

BREACH(CORE_FLAG_LEFT)
{
    CrossCoreSetFlag<0, PIPE_V>(3); // warning
    if (!faulty)
        CrossCoreWaitFlag(3);
}

BREACH(BARRIER_WITH_CUBES)
{
    faulty ? SyncAll<false>() : SyncAll<true>(); // error
}

BREACH(BARRIER_CORES, blocks = 2)
{
    SyncAll(zeros, AS(int32_t, a), faulty ? 3 : 2); // error
}

BREACH(SIGNAL_GLOBAL_SPACE, blocks = 4)
{
    SyncAll(zeros[faulty ? 248 : 224], AS(int32_t, a)); // error
}

BREACH(SIGNAL_LOCAL_SPACE, blocks = 4)
{
    SyncAll(zeros, Buffer<int32_t>(faulty ? 32 : 128)); // warning
}

BREACH(SIGNAL_SPACE_CLEARED, blocks = 2)
{
    SyncAll(faulty ? AS(int32_t, x) : zeros, AS(int32_t, a)); // error
}

BREACH(SIGNAL_BLOCK)
{
    IBSet(zeros, AS(int32_t, a), faulty, 0); // error
    IBWait(zeros, AS(int32_t, a), 0, 0);
}

BREACH(SIGNAL_CORES, blocks = 49)
{
    if (faulty && block == 0)
        IBSet(zeros, AS(int32_t, a), 0, 0); // error
}

BREACH(TURNS_PAIRED)
{
    LocalTensor<int32_t> space = AS(int32_t, a);
    InitDetermineComputeWorkspace(zeros, space);
    if (!faulty)
        WaitPreBlock(zeros, space);
    NotifyNextBlock(zeros, space); // warning
}
