"""Blocks on cores, barriers between them, printing and crashes."""

import numpy as np
import pytest

from support.model import Kernels

SOURCE = r"""
KERNEL(identify)
{
    global<int32_t>(arguments[0]).SetValue(16 * GetBlockIdx(), 1000 * GetBlockNum() + block_idx);
}
KERNEL(rotate)
{
    GlobalTensor<int32_t> y = global<int32_t>(arguments[0]);
    y.SetValue(16 * GetBlockIdx(), GetBlockIdx());
    DataCacheCleanAndInvalid<int32_t, CacheLine::ENTIRE_DATA_CACHE>(y);
    SyncAll(); // first barrier
    int32_t neighbour = y.GetValue(16 * ((GetBlockIdx() + 1) % GetBlockNum()));
    SyncAll();
    y.SetValue(16 * GetBlockIdx(), neighbour);
}
KERNEL(print)
{
    LocalTensor<half> local(TPosition::VECCALC, 64, 16);
    Duplicate(local, 1.5h, 16);
    printf("%d%% %5.2f %s %x %lu\n", -3, local.GetValue(0), "text", -1, uint64_t(1) << 40);
    DumpTensor(local, 7, 2);
    uint32_t shape[] = {2, 2};
    DumpTensor(local, 8, 3, ShapeInfo(2, shape));
    asc_dump_ubuf((__ubuf__ half *)local.GetPhyAddr(), 9, 1);
}
int recurse(void *self) { return ((int (*)(void *))self)(self) + 1; } // overflow
KERNEL(overflow) { recurse((void *)recurse); }
KERNEL(wild) { *(volatile int *)GetBlockNum() = 1; } // wild
KERNEL(numbered)
{
    vector_dup((__ubuf__ float *)64, 1, 1, 1, 1, 8, 8);
    PipeBarrier<PIPE_ALL>();
    global<int32_t>(arguments[0]).SetValue(0, ((__ubuf__ float *)64)[1] * 7);
}
KERNEL(asserts) { assert(GetBlockIdx() < 1, "block %d\n", GetBlockIdx()); } // asserts
"""


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp("blocks"), SOURCE)


def launch(kernels, name, blocks):
    return kernels.run(name, [], [np.zeros((blocks, 16), np.int32)], blocks)


def test_surplus_blocks_run_in_turn(kernels):
    output = launch(kernels, "identify", 100).output
    np.testing.assert_array_equal(output[:, 0], 100000 + np.arange(100))


def test_a_barrier_orders_the_cores(kernels):
    output = launch(kernels, "rotate", 48).output
    np.testing.assert_array_equal(output[:, 0], np.roll(np.arange(48), -1))


def test_a_barrier_over_more_blocks_than_cores_is_a_deadlock(kernels):
    (error,) = launch(kernels, "rotate", 49).errors
    assert (error["kind"], error["line"]) == ("deadlock", kernels.line_of("first barrier"))


def test_printing(kernels, capfd):
    launch(kernels, "print", 1)
    assert capfd.readouterr().out.splitlines() == [
        "[AIV Block 0/1] -3%  1.50 text ffffffff 1099511627776",
        "DumpTensor: desc=7, addr=40, data_type=float16, position=UB, dump_size=2",
        "[1.500000, 1.500000]",
        "DumpTensor: desc=8, addr=40, data_type=float16, position=UB, dump_size=3",
        "[[1.500000,1.500000],",
        "[1.500000,-]]",
        "DumpTensor: desc=9, addr=40, data_type=float16, position=UB, dump_size=1",
        "[1.500000]",
    ]


@pytest.mark.parametrize("name", ["overflow", "wild", "asserts"])
def test_a_crash_names_its_line_and_the_next_launch_works(kernels, name):
    run = launch(kernels, name, 2)
    (crash,) = run.all("crash")
    assert run.stopped and crash["file"].endswith("kernel.cpp")
    assert crash["line"] == kernels.line_of(f"// {name}")
    assert not launch(kernels, "identify", 2).stopped


def test_a_pointer_made_from_an_offset_reaches_the_unified_buffer(kernels):
    assert launch(kernels, "numbered", 1).output[0, 0] == 7


def test_no_blocks_is_refused(kernels):
    (crash,) = launch(kernels, "identify", 0).all("crash")
    assert "SetBlockDim" in crash["message"]


def test_a_flag_may_be_set_many_times_if_the_other_core_keeps_taking_it(tmp_path):
    pipelined = Kernels(tmp_path, """KERNEL(k) {
        for (int i = 0; i < 40; i++) {
            if ASCEND_IS_AIC
                CrossCoreSetFlag<2, PIPE_FIX>(8);
            else
                CrossCoreWaitFlag(8);
        } }""")
    run = pipelined.run("k", [], [], blocks=2, kind=3)
    assert not run.stopped and not run.errors
