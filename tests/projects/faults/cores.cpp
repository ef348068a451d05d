/* Cores that share global memory, and barriers that never open. */
#include "frame.h"

FAULT(scalars_share_a_cache_line, blocks = 32)
{
    uint32_t share = faulty ? 16 : 32;
    for (uint32_t i = block * share; i < (block + 1) * share && i < N; i++)
        y.SetValue(i, 2 * float(x.GetValue(i))); // error core_race "64-byte cache line"
}

FAULT(references_share_a_cache_line, blocks = 2)
{
    for (uint32_t i = 0; i < N; i++)
        if ((faulty ? i : i / 32) % 2 == block)
            y(i) = 2 * float(x(i)); // error core_race "Blocks 1 and 0"
}

FAULT(tail_spills_into_the_next_block, blocks = 2)
{
    uint32_t start = block * 250, count = block ? 262 : 250;
    Load(a, x[start], count);
    Muls(b, a, TWO, N);
    Store(y[start], b, faulty && !block ? 256 : count); // error core_race "500 to 511 of y0"
}

FAULT(output_has_no_block_offset, blocks = 2)
{
    Double(256, block ? 256 : 0);
    Load(a, x[block * 256], 256);
    Muls(b, a, TWO, 256);
    Store(y[faulty ? 0 : block * 256], b, 256); // error core_race "other values"
}

FAULT(every_block_does_all_the_work, blocks = 8)
{
    if (faulty || block == 0)
        Double(); // warning core_race "done twice"
}

FAULT(reads_an_earlier_block, blocks = 2)
{
    if (block == 0) {
        Load(a, x);
        Store(workspace, a); // cause
    }
    if (!faulty)
        SyncAll();
    if (block == 1) {
        Load(a, workspace); // error core_race "Block 1 reads"
        Muls(b, a, TWO, N);
        Store(y, b);
    }
}

FAULT(integers_that_are_only_data, blocks = 2)
{
    if (block == 0) {
        Load(a, x);
        Store(workspace, a); // cause
    }
    if (!faulty)
        SyncAll();
    if (block == 0)
        return;
    auto words = workspace.ReinterpretCast<int32_t>();
    DataCopy(a.ReinterpretCast<int32_t>(), words, N / 2); // error core_race "Block 1 reads"
    PipeBarrier<PIPE_ALL>();
    Muls(b, a, TWO, N);
    Store(y, b);
}

FAULT(overwrites_what_an_earlier_block_reads, blocks = 2)
{
    Load(a, x);
    if (block == 1)
        Store(workspace, a);
    SyncAll();
    if (block == 0)
        Load(a, workspace); // cause
    Muls(b, a, TWO, N);
    if (!faulty)
        SyncAll();
    Store(block ? workspace : y, b); // error core_race "Block 1 overwrites"
}

FAULT(reads_a_later_block, blocks = 2)
{
    if (block == 1) {
        Load(a, x);
        Store(workspace, a); // cause
    }
    if (!faulty)
        SyncAll();
    if (block == 0) {
        Load(a, workspace); // error core_race "Block 0 reads"
        Muls(b, a, TWO, N);
        Store(y, b);
    }
}

FAULT(atomics_race_with_the_clearing, blocks = 2)
{
    Duplicate(b, half(0), N);
    if (block == 1)
        Store(y, b); // error core_race "SyncAll"
    if (!faulty)
        SyncAll();
    Load(a, x);
    SetAtomicAdd<half>();
    Store(y, a); // cause
    SetAtomicNone();
}

FAULT(one_block_skips_the_barrier, blocks = 4)
{
    if (!faulty || block != 3)
        SyncAll(); // error deadlock "only 3"
    Double(block * 128, 128);
}

FAULT(hand_made_barrier, blocks = 2)
{
    GlobalTensor<int32_t> ready = workspace[N].ReinterpretCast<int32_t>();
    if (block == 0) {
        Load(a, x);
        Store(workspace, a);
        ready.SetValue(0, 1);
        DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE>(ready);
    }
    if (!faulty)
        SyncAll();
    if (block == 0)
        return;
    while (ready.GetValue(0) == 0)
        DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE>(ready);
    Load(a, workspace); // warning core_race "SyncAll"
    Muls(b, a, TWO, N);
    Store(y, b);
}

FAULT(overwrites_the_input_of_an_earlier_block, blocks = 2)
{
    if (block == 0)
        Double(); // cause
    if (!faulty)
        SyncAll();
    Duplicate(b, TWO, N);
    if (block == 1)
        Store(x[256], b, 256); // warning core_race "Block 1 overwrites bytes 512 to 1023 of x1"
}

FAULT(moves_the_input_in_place, blocks = 2)
{
    Load(a, x[block ? 0 : 256], block ? 0 : 256); // cause
    if (!faulty)
        SyncAll();
    Muls(b, a, TWO, 256);
    if (block == 0) {
        Store(y[256], b, 256);
        return;
    }
    Double(0, 256);
    Store(x[256], a, 256); // error core_race "Block 1 overwrites bytes 512 to 1023 of x1"
}

FAULT(adds_to_the_input_of_an_earlier_block, blocks = 3)
{
    if (block == 0)
        Double(); // cause
    if (!faulty)
        SyncAll();
    Duplicate(b, TWO, N);
    SetAtomicAdd<half>();
    if (block > 0)
        Store(x, b); // warning core_race "Block 1 overwrites"
    SetAtomicNone();
}

FAULT(overwrites_a_scalar_of_an_earlier_block, blocks = 2)
{
    if (block == 0)
        y.SetValue(0, 2 * float(x.GetValue(0))); // cause
    DataCacheCleanAndInvalid<half, CacheLine::ENTIRE_DATA_CACHE>(y);
    if (!faulty)
        SyncAll();
    if (block == 1) {
        Double(1, N - 1);
        x.SetValue(0, 0); // error core_race "Block 1 overwrites bytes 0 to 1 of x1"
    }
}

FAULT(raced_value_is_only_printed, blocks = 2)
{
    if (faulty && block == 1)
        printf("%f %f\n", y.GetValue(0), x.GetValue(0)); // warning core_race "as a scalar"
    Double(block * 256, 256);
}

/* These have a cube core and two vector cores, which mode 1 joins. */

FAULT(flag_is_set_on_the_wrong_pipe, kind = 3)
{
    if ASCEND_IS_AIC
        return;
    Load(a, x);
    if (block == 0)
        DataCopy(workspace, a, N); // cause
    faulty ? CrossCoreSetFlag<1, PIPE_V>(0) : CrossCoreSetFlag<1, PIPE_MTE3>(0);
    CrossCoreWaitFlag(0);
    Load(a, workspace); // error core_race "Block 1 reads"
    Muls(b, a, TWO, N);
    Store(y, b, block * N);
}

FAULT(store_follows_its_flag, kind = 3)
{
    if ASCEND_IS_AIC
        return;
    Load(a, x);
    for (bool is_early : {true, false}) {
        if (is_early == faulty)
            CrossCoreSetFlag<1, PIPE_MTE3>(0);
        if (is_early && block == 0)
            Store(workspace, a); // cause
    }
    CrossCoreWaitFlag(0);
    Load(a, workspace); // error core_race "Block 1 reads"
    Muls(b, a, TWO, N);
    Store(y, b, block * N);
}

FAULT(flag_joins_only_one_pair, kind = 3, blocks = 2)
{
    if ASCEND_IS_AIC
        return;
    Load(a, x);
    if (block == 0)
        Store(workspace, a); // cause
    faulty ? CrossCoreSetFlag<1, PIPE_MTE3>(0) : CrossCoreSetFlag<0, PIPE_MTE3>(0);
    CrossCoreWaitFlag(0);
    if (block < 3)
        return;
    Load(a, workspace); // error core_race "Block 3 reads"
    Muls(b, a, TWO, N);
    Store(y, b);
}

FAULT(flag_does_not_hold_up_its_sender, kind = 3)
{
    if ASCEND_IS_AIC
        return;
    Double(block * 256, 256);
    DataCopy(workspace[block * N], b, 256); // cause
    CrossCoreSetFlag<1, PIPE_MTE3>(0);
    if (!faulty)
        CrossCoreWaitFlag(0);
    Duplicate(b, TWO, N); // error missing_sync "MTE3_V"
    if (faulty)
        CrossCoreWaitFlag(0);
}

SOUND(order_passes_through_the_cube_core, kind = 3)
{
    if ASCEND_IS_AIC {
        CrossCoreWaitFlag(0);
        CrossCoreSetFlag<2, PIPE_FIX>(1);
        return;
    }
    Load(a, x);
    Store(workspace[block * 256], a[block * 256], 256);
    CrossCoreSetFlag<2, PIPE_MTE3>(0);
    CrossCoreWaitFlag(1);
    Load(a, workspace);
    Muls(b, a, TWO, N);
    Store(y, b, block * N);
}

FAULT(second_barrier_does_not_order_the_first, blocks = 2)
{
    Load(a, x);
    SyncAll();
    if (block == 0)
        Store(workspace, a); // cause
    if (!faulty)
        SyncAll();
    Load(a, workspace); // error core_race "Block 1 reads"
    Muls(b, a, TWO, N);
    Store(y, b, block * N);
    SyncAll();
}

SOUND(blocks_of_one_core_take_turns, blocks = 49)
{
    if (block == 0)
        Store(y, a);
    if (block == 48)
        Double();
}

SOUND(raced_value_is_not_used, blocks = 2)
{
    Load(a, x[block * 256], 256);
    Store(workspace[block * 256], a, 256);
    Load(b, workspace);
    Muls(b, b[block * 256], TWO, 256);
    Store(y[block * 256], b, 256);
}

FAULT(end_of_a_scalar_loop_is_overwritten, blocks = 2)
{
    Load(a, x);
    if (block == 0)
        Store(workspace, a);
    SyncAll();
    for (uint32_t i = 0; block == 0 && i < N; i++)
        b.SetValue(i, 2 * float(workspace.GetValue(i))); // cause
    if (!faulty)
        SyncAll();
    if (block == 0)
        Store(y, b);
    else
        Store(workspace[256], a, 256); // error core_race "Block 1 overwrites"
}

/* Block 0 reads some of what the host left in the output, and block 1 clears a part of that. */
#define IN_PLACE(name, ...)                                                                        \
    KERNEL(name)                                                                                   \
    {                                                                                              \
        LocalTensor<half> tile(TPosition::VECCALC, 0, N);                                          \
        auto y = global<half>(arguments[0]);                                                       \
        Duplicate(tile, half(0), N);                                                               \
        PipeBarrier<PIPE_ALL>();                                                                   \
        if (GetBlockIdx() == 0)                                                                    \
            __VA_ARGS__;                                                                           \
        if (arguments[1])                                                                          \
            SyncAll();                                                                             \
        if (GetBlockIdx() == 1)                                                                    \
            DataCopy(y[128], tile, 64);                                                            \
    }

IN_PLACE(rows_in_place, DataCopy(tile, y, DataCopyParams(4, 4, 4, 0)))
IN_PLACE(scalars_in_place, for (int i = 0; i < 65; i++) y.GetValue(i ? 127 + i : 0))
