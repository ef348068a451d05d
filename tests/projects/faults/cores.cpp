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
