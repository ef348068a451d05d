"""What a call does on a card beyond its plain result, on which a kernel may count or trip."""

import numpy as np
import pytest

from support.model import Kernels

SOURCE = """
struct Tile {
    explicit Tile(GM_ADDR *arguments)
        : x(global<float>(arguments[0])), y(global<float>(arguments[1]))
    {
        InitSocState();
        DataCopy(a, x, 128);
        Duplicate(b, -1.0f, 128);
        PipeBarrier<PIPE_ALL>();
    }
    ~Tile()
    {
        PipeBarrier<PIPE_ALL>();
        DataCopy(y, b, 128);
    }
    GlobalTensor<float> x, y;
    LocalTensor<float> a{TPosition::VECCALC, 0, 128}, b{TPosition::VECCALC, 512, 128};
};
KERNEL(masked_blocks) { Tile t(arguments); BlockReduceMax(t.b, t.a, 1, 16, 1, 1, 8); }
KERNEL(masked_pairs) { Tile t(arguments); PairReduceSum(t.b, t.a, 1, 4, 1, 1, 8); }
KERNEL(counted_copy)
{
    Tile t(arguments);
    SetMaskCount();
    SetVectorMask<float, MaskMode::COUNTER>(8);
    Copy<float, false>(t.b, t.a, MASK_PLACEHOLDER, 3, {1, 1, 1, 2});
    uint64_t kept;
    GatherMask(t.b[64], t.a, uint8_t(1), false, 0, {1, 1, 8, 0}, kept);
    ResetMask();
}
KERNEL(spread_in_place) { Tile t(arguments); Abs(t.b, t.a, 8); Brcb(t.b, t.b, 1, {}); }
KERNEL(unordered_gather)
{
    Tile t(arguments);
    LocalTensor<uint32_t> offsets(TPosition::VECCALC, 1024, 8);
    Duplicate(offsets, 0U, 8);
    DataCopy(t.a, t.x, 8);
    Gather(t.b, t.a, offsets, 0, 8);
}
#if __NPU_ARCH__ == 3510
KERNEL(compact_tail)
{
    Tile t(arguments);
    DataCopyPad<float, PaddingMode::Compact>(t.b, t.x, {3, 4, 4, 0, 0}, {true, 0, 0, 9.0f});
}
KERNEL(atomic_after_a_copy)
{
    Tile t(arguments);
    DataCopy(t.x, t.a, 8);
    if (GetBlockNum() == 2)
        PipeBarrier<PIPE_ALL>();
    if (GetBlockIdx() == 0)
        AtomicAdd((__gm__ int32_t *)arguments[0], 0);
}
#endif
"""
X = np.arange(1, 129, dtype=np.float32)


@pytest.fixture(scope="module", params=["910B1", "950"])
def kernels(request, tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp(request.param), SOURCE, request.param)


def run(kernels, name, **launch):
    return kernels.run(name, [X], [np.zeros(128, np.float32)], **launch)


def severities(result, kind):
    return [finding["severity"] for finding in result.all("finding") if finding["kind"] == kind]


def test_a_masked_group_is_written_only_by_the_newer_chips(kernels):
    block, pair = (-np.inf, 0) if kernels.soc == "950" else (-1, -1)
    assert run(kernels, "masked_blocks").output[:9].tolist() == [8, 16, *[block] * 6, -1]
    assert run(kernels, "masked_pairs").output[:33].tolist() == [3, 7, *[pair] * 30, -1]


def test_a_copy_counts_each_repeat_and_gather_mask_ends_counter_mode(kernels):
    result = run(kernels, "counted_copy")
    assert result.output[:25].tolist() == [*X[:8], *X[16:24], *X[32:40], -1]
    assert severities(result, "misuse") == []


def test_brcb_reads_a_repeat_before_it_writes(kernels):
    np.testing.assert_array_equal(run(kernels, "spread_in_place").output[:64], X[:8].repeat(8))


def test_a_gather_with_no_flag_is_only_a_warning_on_the_950(kernels):
    expected = "warning" if kernels.soc == "950" else "error"
    assert severities(run(kernels, "unordered_gather"), "missing_sync") == [expected]


@pytest.mark.parametrize("kernels", ["950"], indirect=True)
def test_a_compact_load_pads_its_last_block(kernels):
    assert run(kernels, "compact_tail").output[:9].tolist() == [1, 3, 5, *[9] * 5, -1]


@pytest.mark.parametrize("kernels", ["950"], indirect=True)
def test_the_compiler_does_not_order_a_scalar_atomic(kernels):
    assert severities(run(kernels, "atomic_after_a_copy"), "missing_sync") == ["error"]
    assert severities(run(kernels, "atomic_after_a_copy", blocks=2), "missing_sync") == []
