/* What is constrained on the 310P. */
#include "bench.h"

BREACH(RESERVED_SPACE_2)
{
    Buffer((faulty ? 249 : 248) * 1024 - 3 * BYTES);
    Brcb(b, a, 1, {}); // warning
}

BREACH(REDUCE_ORDER)
{
    ReduceOrder order = faulty ? ReduceOrder::ORDER_ONLY_INDEX : ReduceOrder::ORDER_INDEX_VALUE;
    WholeReduceMax(b, a, 128, 1, 1, 1, 8, order); // warning
}

BREACH(PROPOSAL_MERGES)
{
    const uint16_t lengths[] = {4, 4, 0, 0};
    MrgSort4(c, {a, b, a, a}, {lengths, false, 3, !faulty}); // error
}

BREACH(PROPOSAL_FIELD)
{
    ProposalConcat(b, a, 1, faulty ? 6 : 5); // error
}

BREACH(ATOMIC_PATH)
{
    LocalTensor<half> staged(TPosition::A1, 0, 16);
    DataCopy(staged, a, 16);
    PipeBarrier<PIPE_ALL>();
    SetAtomicAdd<half>();
    DataCopy(x, faulty ? staged : a, 16); // error
    SetAtomicNone();
}

BREACH(ELEMENT_TYPE)
{
    if (faulty)
        a.place.dtype = b.place.dtype = NPU_BFLOAT16;
    Abs(b, a, 8); // error
}

BREACH(HAS_PADDED_COPY)
{
    faulty ? DataCopyPad(x, a, DataCopyExtParams(1, 32, 0, 0, 0)) : DataCopy(x, a, 16); // error
}

BREACH(STORE_BESIDE_COPY)
{
    DataCopy(x, a, 16);
    if (!faulty)
        PipeBarrier<PIPE_ALL>();
    x.SetValue(16, 7); // error
}
