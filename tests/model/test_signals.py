"""Blocks that wait for each other, a kernel's own pool, and the 950's packed copies."""

import numpy as np
import pytest

from support.model import Kernels

SOURCE = """
struct Spaces {
    GlobalTensor<int32_t> global;
    LocalTensor<int32_t> local{TPosition::VECCALC, 1024, 64};
};
void double_and_add_block(GM_ADDR address)
{
    LocalTensor<int32_t> tile(TPosition::VECCALC, 0, 8);
    DataCopy(tile, global<int32_t>(address), 8);
    PipeBarrier<PIPE_ALL>();
    Muls(tile, tile, 2, 8);
    Adds(tile, tile, int32_t(GetBlockIdx()), 8);
    PipeBarrier<PIPE_ALL>();
    DataCopy(global<int32_t>(address), tile, 8);
}
KERNEL(backwards)
{
    Spaces spaces{global<int32_t>(arguments[0])};
    if (GetBlockIdx() + 1 < GetBlockNum())
        IBWait(spaces.global, spaces.local, GetBlockIdx() + 1, 3);
    double_and_add_block(arguments[1]);
    IBSet(spaces.global, spaces.local, GetBlockIdx(), 3);
}
KERNEL(wrong_event)
{
    Spaces spaces{global<int32_t>(arguments[0])};
    IBSet(spaces.global, spaces.local, 0, 1);
    IBWait(spaces.global, spaces.local, 0, 2); // Never set.
}
KERNEL(in_turn)
{
    Spaces spaces{global<int32_t>(arguments[0])};
    InitDetermineComputeWorkspace(spaces.global, spaces.local);
    for (int round = 0; round < 2; round++) {
        WaitPreBlock(spaces.global, spaces.local);
        double_and_add_block(arguments[1]);
        NotifyNextBlock(spaces.global, spaces.local);
    }
}
KERNEL(polling)
{
    __gm__ int32_t *words = (__gm__ int32_t *)arguments[0];
    while (ReadGmByPassDCache(words) != GetBlockNum() - 1 - GetBlockIdx())
        continue;
    WriteGmByPassDCache(words + 1, words[1] * 2 + GetBlockIdx());
    DataSyncBarrier<MemDsbT::DDR>();
    AtomicAdd(words, 1);
}
KERNEL(atomics)
{
    __gm__ int32_t *words = (__gm__ int32_t *)arguments[0];
    words[5] = AtomicMax(words, 9) + AtomicMin(words + 1, -9) + AtomicExch(words + 2, 9) +
               AtomicCas(words + 3, 4, 9) + AtomicCas(words + 4, 4, 9);
}
struct Downwards {
    EXTERN_IMPL_BUFPOOL(Downwards, TPosition::VECCALC, 4);
};
KERNEL(own_pool)
{
    TPipe pipe;
    TBuf<> first, own;
    TQue<TPosition::VECIN, 2> queue;
    Downwards pool;
    pipe.InitBuffer(first, 64);
    pipe.InitBufPool(pool, 256);
    queue.InitStartBufHandle(pool.GetBufHandle(0), 2, 32);
    for (int i = 0; i < 2; i++)
        queue.InitBufHandle(&pool, i, nullptr, pool.GetCurAddr() + 128 - 64 * i, 32);
    own.InitBufHandle(&pool, 0, nullptr, pool.GetCurAddr(), 32);
    LocalTensor<float> tensors[] = {queue.AllocTensor<float>(), queue.AllocTensor<float>(),
                                    own.Get<float>()};
    for (int i = 0; i < 3; i++)
        global<int32_t>(arguments[0])
            .SetValue(i, tensors[i].GetPhyAddr() - first.Get<float>().GetPhyAddr());
}
template <pipe_t held> void pass_on(GM_ADDR *arguments)
{
    if ASCEND_IS_AIC
        return;
    LocalTensor<int32_t> tile(TPosition::VECCALC, 0, 8);
    if (GetSubBlockIdx() == 1)
        double_and_add_block(arguments[0]);
    CrossCoreSetFlag<1, PIPE_MTE3>(0);
    CrossCoreWaitFlag<1, held>(0);
    if (arguments[2]) {
        SetFlag<HardEvent::V_MTE2>(0);
        WaitFlag<HardEvent::V_MTE2>(0);
    }
    if (GetSubBlockIdx() == 1)
        return;
    DataCopy(tile, global<int32_t>(arguments[0]), 8); // After the wait.
    PipeBarrier<PIPE_ALL>();
    DataCopy(global<int32_t>(arguments[1]), tile, 8);
}
KERNEL(holds_vector) { pass_on<PIPE_V>(arguments); }
KERNEL(holds_loads) { pass_on<PIPE_MTE2>(arguments); }
KERNEL(holds_all) { pass_on<PIPE_S>(arguments); }
KERNEL(packed)
{
    LocalTensor<int32_t> tile(TPosition::VECCALC, 0, 16);
    DataCopyPad<int32_t, PaddingMode::Compact>(tile, global<int32_t>(arguments[0]),
                                               {5, 4, 8, 0, 0}, {});
    PipeBarrier<PIPE_ALL>();
    DataCopyPad<int32_t, PaddingMode::Compact>(global<int32_t>(arguments[1]), tile,
                                               {5, 4, 0, 4, 0});
}
"""


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp("signals"), SOURCE, "950")


def after(blocks, value):
    for block in blocks:
        value = value * 2 + block
    return value


@pytest.mark.parametrize("name, order",
                         [("backwards", [3, 2, 1, 0]), ("in_turn", [0, 1, 2, 3] * 2)])
def test_signals_order_the_blocks_and_excuse_their_shared_memory(kernels, name, order):
    run = kernels.run(name, [np.zeros(128, np.int32)], [np.arange(8, dtype=np.int32)], blocks=4)
    assert run.output.tolist() == [after(order, value) for value in range(8)]
    assert not run.errors


def test_a_wait_that_nothing_answers_is_a_deadlock(kernels):
    (error,) = kernels.run("wrong_event", [np.zeros(128, np.int32)], []).errors
    assert (error["kind"], error["line"]) == ("deadlock", kernels.line_of("Never set"))


@pytest.mark.parametrize("name, is_chained", [("holds_loads", False), ("holds_all", False),
                                              ("holds_vector", True), ("holds_vector", False)])
def test_a_wait_for_another_core_holds_its_own_pipe_and_what_follows_that(kernels, name,
                                                                          is_chained):
    run = kernels.run(name, [], [np.arange(8, dtype=np.int32)] * 2, kind=3, numbers=[is_chained])
    races = name == "holds_vector" and not is_chained
    assert [(error["kind"], error["line"]) for error in run.errors] == [
        ("core_race", kernels.line_of("After the wait"))] * races
    assert run.outputs[1].tolist() == list(range(1, 17, 2))


def test_a_block_that_polls_lets_the_later_ones_run(kernels):
    run = kernels.run("polling", [], [np.array([0, 1], np.int32)], blocks=4)
    assert run.output.tolist() == [4, after([3, 2, 1, 0], 1)]
    assert not run.errors


def test_scalar_atomics_return_the_old_value(kernels):
    run = kernels.run("atomics", [], [np.array([1, 2, 3, 4, 5, 0], np.int32)])
    assert run.output.tolist() == [9, -9, 9, 9, 5, 15]


def test_an_own_pool_places_buffers_where_it_says(kernels):
    assert kernels.run("own_pool", [], [np.zeros(3, np.int32)]).output.tolist() == [192, 128, 64]


def test_compact_copies_pack_their_rows(kernels):
    run = kernels.run("packed", [np.arange(13, dtype=np.int32)], [-np.arange(9, dtype=np.int32)])
    assert run.output.tolist() == [0, -1, 3, -3, 6, -5, 9, -7, 12]
    assert not run.errors
