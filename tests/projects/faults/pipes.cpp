/* Pipes of one core that nothing orders, and flags that do not pair. */
#include "frame.h"

FAULT(compute_before_the_load_ends)
{
    DataCopy(a, x, N); // cause
    if (!faulty)
        Order<HardEvent::MTE2_V>();
    Muls(b, a, TWO, N); // error missing_sync "HardEvent::MTE2_V"
    Store(y, b);
}

#define LOAD_AND_DOUBLE(between) (DataCopy(a, x, N), between, Muls(b, a, TWO, N))

FAULT(two_calls_in_a_macro)
{
    LOAD_AND_DOUBLE(faulty ? void() : Order<HardEvent::MTE2_V>()); // error missing_sync "MTE2_V"
    Store(y, b);
}

FAULT(one_call_in_a_loop, syncs_manually = True)
{
    Load(b, x);
    for (int turn = 0; turn < 3; turn++) {
        Muls(b, b, half(turn ? 1 : 2), N); // warning missing_sync "PipeBarrier<PIPE_V>"
        if (!faulty)
            PipeBarrier<PIPE_V>();
    }
    Store(y, b);
}

FAULT(store_before_the_result)
{
    Load(a, x);
    Muls(b, a, TWO, N); // cause
    faulty ? PipeBarrier<PIPE_V>() : Order<HardEvent::V_MTE3>();
    DataCopy(y, b, N); // error missing_sync "HardEvent::V_MTE3"
}

FAULT(load_over_a_tile_in_use)
{
    for (uint32_t start = 0; start < N; start += 128) {
        DataCopy(a, x[start], 128); // error missing_sync "HardEvent::V_MTE2"
        Order<HardEvent::MTE2_V>();
        Muls(b[start], a, TWO, 128); // cause
        if (!faulty)
            Order<HardEvent::V_MTE2>();
    }
    Store(y, b);
}

FAULT(result_over_a_tile_being_stored)
{
    Load(a, x);
    for (uint32_t start = 0; start < N; start += 128) {
        Muls(b, a[start], TWO, 128); // error missing_sync "HardEvent::MTE3_V"
        Order<HardEvent::V_MTE3>();
        DataCopy(y[start], b, 128); // cause
        if (!faulty)
            Order<HardEvent::MTE3_V>();
    }
}

FAULT(flag_raised_too_early)
{
    if (faulty)
        SetFlag<HardEvent::MTE2_V>(1);
    DataCopy(a, x, N); // cause
    if (!faulty)
        SetFlag<HardEvent::MTE2_V>(1);
    WaitFlag<HardEvent::MTE2_V>(1);
    Muls(b, a, TWO, N); // error missing_sync "MTE2_V"
    Store(y, b);
}

FAULT(input_queue_feeds_the_store)
{
    LocalTensor<half> tile = in.AllocTensor<half>();
    DataCopy(tile, x, N);
    in.EnQue(tile);
    tile = in.DeQue<half>();
    Muls(tile, tile, TWO, N); // cause
    if (!faulty)
        Order<HardEvent::V_MTE3>();
    DataCopy(y, tile, N); // error missing_sync "V_MTE3"
    in.FreeTensor(tile);
}

FAULT(output_queue_skipped)
{
    Load(a, x);
    LocalTensor<half> tile = out.AllocTensor<half>();
    Muls(tile, a, TWO, N); // cause
    if (!faulty) {
        out.EnQue(tile);
        tile = out.DeQue<half>();
    }
    DataCopy(y, tile, N); // error missing_sync "V_MTE3"
    out.FreeTensor(tile);
}

FAULT(workspace_read_back_too_soon)
{
    Load(a, x);
    DataCopy(workspace, a, N); // cause
    if (!faulty)
        Order<HardEvent::MTE3_MTE2>();
    DataCopy(b, workspace, N); // error missing_sync "MTE3_MTE2"
    Double();
}

FAULT(loads_that_overlap)
{
    DataCopy(a, x, N); // cause
    if (!faulty)
        PipeBarrier<PIPE_MTE2>();
    DataCopy(a[16], x, 16); // warning missing_sync "PipeBarrier<PIPE_MTE2>"
    Double();
}

FAULT(scalar_without_auto_sync, syncs_manually = True)
{
    DataCopy(a, x, N); // cause
    if (!faulty)
        Order<HardEvent::MTE2_S>();
    a.GetValue(0); // error missing_sync "MTE2_S"
    Double();
}

FAULT(vectors_without_auto_sync, syncs_manually = True)
{
    Duplicate(b, TWO, N); // cause
    if (!faulty)
        PipeBarrier<PIPE_V>();
    Add(a, b, b, N); // warning missing_sync "PipeBarrier<PIPE_V>"
    Double();
}

FAULT(cube_pipes, kind = 2)
{
    if ASCEND_IS_AIV
        return Double();
    LocalTensor<half> l1(TPosition::A1, 0, N), l0(TPosition::A2, 0, N);
    DataCopy(l1, x, N); // cause
    if (!faulty)
        Order<HardEvent::MTE2_MTE1>();
    DataCopy(l0, l1, N); // error missing_sync "MTE2_MTE1"
}

FAULT(wait_with_another_id)
{
    SetFlag<HardEvent::MTE2_V>(0);
    WaitFlag<HardEvent::MTE2_V>(faulty ? 1 : 0); // error deadlock "MTE2_V>(1)"
    Double();
}

FAULT(scalar_waits_for_nothing)
{
    if (!faulty)
        SetFlag<HardEvent::V_S>(0);
    WaitFlag<HardEvent::V_S>(0); // error deadlock "V_S"
    Double();
}

FAULT(first_turn_has_no_flag)
{
    if (!faulty)
        SetFlag<HardEvent::V_MTE2>(0);
    for (uint32_t start = 0; start < N; start += 128) {
        WaitFlag<HardEvent::V_MTE2>(0); // error deadlock "before the loop"
        DataCopy(a, x[start], 128);
        Order<HardEvent::MTE2_V>();
        Muls(b[start], a, TWO, 128);
        SetFlag<HardEvent::V_MTE2>(0);
    }
    if (!faulty)
        WaitFlag<HardEvent::V_MTE2>(0);
    Store(y, b);
}

FAULT(flag_left_raised)
{
    SetFlag<HardEvent::MTE3_V>(2); // warning missing_sync "Nothing waits"
    if (!faulty)
        WaitFlag<HardEvent::MTE3_V>(2);
    Double();
}

FAULT(flag_raised_twice)
{
    SetFlag<HardEvent::MTE2_V>(0);              // cause
    SetFlag<HardEvent::MTE2_V>(faulty ? 0 : 1); // warning deadlock "one bit"
    WaitFlag<HardEvent::MTE2_V>(0);
    WaitFlag<HardEvent::MTE2_V>(faulty ? 0 : 1);
    Double();
}

SOUND(wait_is_issued_before_its_set)
{
    DataCopy(a, x, N);
    WaitFlag<HardEvent::MTE2_V>(0);
    Muls(b, a, TWO, N);
    SetFlag<HardEvent::MTE2_V>(0);
    Store(y, b);
}

SOUND(compilers_flags_order_what_follows)
{
    DataCopy(a, x, N);
    a.GetValue(0);
    Muls(b, a, TWO, N);
    b.GetValue(0);
    DataCopy(y, b, N);
}

SOUND(order_is_transitive)
{
    DataCopy(a, x, N);
    Order<HardEvent::MTE2_V>();
    Order<HardEvent::V_MTE3>();
    DataCopy(workspace, a, N);
    Double();
}

SOUND(strided_rows_interleave)
{
    DataCopy(a, x, DataCopyParams(16, 1, 1, 1));
    Duplicate(a[16], TWO, 128, 2, 2, 16);
    Double();
}

SOUND(a_million_instructions)
{
    for (uint32_t turn = 0; turn < 100000; turn++) {
        Double(turn * 37 % 32 * 16, 16);
        Order<HardEvent::MTE3_V>();
        a.SetValue(turn * 37 % N, x.GetValue(turn % N));
    }
}
