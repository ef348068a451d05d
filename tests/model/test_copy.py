"""DataCopy, DataCopyPad and atomic stores, against NumPy."""

import numpy as np
import pytest

from support.model import Kernels

SOURCE = """
struct Copier {
    explicit Copier(GM_ADDR *arguments)
        : x(global<int16_t>(arguments[0])), y(global<int16_t>(arguments[2])),
          p((int64_t *)arguments[1]), local(TPosition::VECCALC, 0, 4096)
    {
        DataCopy(local, y, 4096);
        PipeBarrier<PIPE_ALL>();
    }
    void show_local() { PipeBarrier<PIPE_ALL>(); DataCopy(y, local, 4096); }
    void load_x() { DataCopy(local, x, 4096); PipeBarrier<PIPE_ALL>(); }
    GlobalTensor<int16_t> x, y;
    const int64_t *p;
    LocalTensor<int16_t> local;
};
KERNEL(by_count) { Copier c(arguments); DataCopy(c.local, c.x[1], c.p[0]); c.show_local(); }
KERNEL(by_blocks)
{
    Copier c(arguments);
    DataCopy(c.local, c.x, {c.p[0], c.p[1], c.p[2], c.p[3]});
    c.show_local();
}
KERNEL(padded_load)
{
    Copier c(arguments);
    DataCopyPad(c.local, c.x, {c.p[0], c.p[1] * 2, c.p[2] * 2, c.p[3], 0},
                {true, c.p[4], c.p[5], -9});
    c.show_local();
}
KERNEL(padded_store)
{
    Copier c(arguments);
    c.load_x();
    DataCopyPad(c.y, c.local, {c.p[0], c.p[1] * 2, c.p[2], c.p[3] * 2, 0});
}
KERNEL(sliced)
{
    Copier c(arguments);
    SliceInfo to[] = {{0, 63, 0, 2, 64}, {0, 1, 0, 1, 2}};
    SliceInfo from[] = {{5, 75, 7, 2, 90}, {1, 3, 1, 1, 4}};
    DataCopy(c.local, c.x, to, from, 2);
    c.show_local();
}
KERNEL(to_fractals)
{
    Copier c(arguments);
    DataCopy(c.local, c.x, Nd2NzParams(2, 3, 24, 200, 50, 4, 1, 160));
    c.show_local();
}
KERNEL(from_fractals)
{
    Copier c(arguments);
    c.load_x();
    DataCopy(c.y, c.local, Nz2NdParamsFull(1, 4, 32, 1, 5, 40, 1));
}
KERNEL(atomic)
{
    Copier c(arguments);
    c.load_x();
    c.p[0] ? SetAtomicMax<int16_t>() : SetAtomicAdd<int16_t>();
    DataCopyPad(c.y, c.local[16 * GetBlockIdx()], {1, 10, 0, 0, 0});
    SetAtomicNone();
}
"""
X = np.arange(1, 4097, dtype=np.int16)


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    kernels = Kernels(tmp_path_factory.mktemp("copy"), SOURCE)

    def run(name, *parameters, blocks=1):
        return kernels.run(name, [X, np.array(parameters)], [np.zeros_like(X)], blocks).output
    return run


def rows(count, length, stride):
    return np.arange(count)[:, None] * stride + np.arange(length)


def test_a_count_rounds_down_to_whole_blocks(copy):
    np.testing.assert_array_equal(copy("by_count", 47)[:48], [*X[1:33], *[0] * 16])


@pytest.mark.parametrize("seed", range(5))
def test_strides_are_gaps_in_blocks(copy, seed):
    count, length, source_gap, gap = np.random.default_rng(seed).integers([1, 1, 0, 0], 8)
    expected = np.zeros_like(X)
    expected[rows(count, 16 * length, 16 * (length + gap))] = X[
        rows(count, 16 * length, 16 * (length + source_gap))]
    np.testing.assert_array_equal(copy("by_blocks", count, length, source_gap, gap), expected)


@pytest.mark.parametrize("seed", range(12))
def test_a_padded_load_fills_each_row_to_a_block(copy, seed):
    random = np.random.default_rng(seed)
    count, length, source_gap, gap = random.integers([1, 1, 0, 0], [6, 70, 9, 3])
    left, right = random.integers(0, 17, 2) * (seed % 3 > 0)
    width = -(-(left + length + right) // 16) * 16
    data = X[rows(count, length, length + source_gap)]
    block = np.full((count, width), -9) if left or right else data[:, :1].repeat(width, 1)
    block[:, left:left + length] = data
    expected = np.zeros_like(X)
    expected[rows(count, width, width + 16 * gap)] = block
    actual = copy("padded_load", count, length, source_gap, gap, left, right)
    np.testing.assert_array_equal(actual, expected)


@pytest.mark.parametrize("seed", range(5))
def test_a_padded_store_writes_exact_lengths(copy, seed):
    count, length, source_gap, gap = np.random.default_rng(seed).integers(1, [6, 70, 3, 9])
    expected = np.zeros_like(X)
    expected[rows(count, length, length + gap)] = X[
        rows(count, length, (-(-length // 16) + source_gap) * 16)]
    np.testing.assert_array_equal(copy("padded_store", count, length, source_gap, gap), expected)


def test_atomic_stores_combine_the_blocks(copy):
    parts = X[rows(4, 5, 16)]
    np.testing.assert_array_equal(copy("atomic", 0, blocks=4)[:6], [*parts.sum(0), 0])
    np.testing.assert_array_equal(copy("atomic", 1, blocks=4)[:6], [*parts.max(0), 0])


def test_slices(copy):
    expected = X[:360].reshape(4, 90)[1::2][:, np.r_[5:37, 44:76]]
    np.testing.assert_array_equal(copy("sliced", 0)[:129], [*expected.ravel(), 0])


def test_a_load_into_fractals_pads_the_last_strip(copy):
    expected = np.zeros((2, 10, 16))
    for matrix in range(2):
        plain = X[200 * matrix + rows(3, 24, 50)]
        expected[matrix, :3], expected[matrix, 4:7, :8] = plain[:, :16], plain[:, 16:]
    np.testing.assert_array_equal(copy("to_fractals", 0)[:320], expected.ravel())


def test_a_store_from_fractals(copy):
    strips = X[:160].reshape(2, 5, 16)[:, :4]
    np.testing.assert_array_equal(copy("from_fractals", 0)[rows(4, 32, 40)], np.hstack(strips))
