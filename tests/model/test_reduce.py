"""Reductions against NumPy, with sums taken pair by pair as the hardware takes them."""

import numpy as np
import pytest

from support.snippets import Snippets, assert_same, lane_indices, random_mask, random_tensor

TYPES = ["half", "float"]
MASK, STRIDES = "(uint64_t *)p", "p[3], p[4], p[5]"
CALLS = {
    "repeat sum": f"WholeReduceSum(d, a, {MASK}, p[2], {STRIDES})",
    "repeat max": f"ReduceRepeat<ReduceType::MAX>(d, a, {MASK}, p[2], {STRIDES}, "
                  "ReduceOrder(p[6]))",
    "block sum": f"BlockReduceSum(d, a, p[2], {MASK}, {STRIDES})",
    "block min": f"ReduceDataBlock<ReduceType::MIN>(d, a, {MASK}, p[2], {STRIDES})",
    "pair sum": f"PairReduceSum(d, a, p[2], {MASK}, {STRIDES})",
    "sum": "ReduceSum(d, a, b, p[0]); d(1) = GetAccVal<decltype(d)::PrimType>()",
    "masked sum": f"ReduceSum(d, a, b, {MASK}, p[2], p[5])",
    "max": "ReduceMax(d, a, b, p[0], true)",
    "min": "ReduceMin(d, a, b, p[0])",
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    wanted = [(call, name, name, name) for call in CALLS.values() for name in TYPES]
    snippets = Snippets(tmp_path_factory.mktemp("reduce"), wanted)
    return lambda call, name, d, a, p: snippets.run((CALLS[call], name, name, name), d, a, (), p)


def tree_sum(values):
    while values.shape[-1] > 1:
        if values.shape[-1] % 2:
            values = np.concatenate([values, np.zeros_like(values[..., :1])], -1)
        values = values[..., 0::2] + values[..., 1::2]
    return values[..., 0]


class Case:
    def __init__(self, seed, type_name, block_stride=None):
        random = np.random.default_rng(seed)
        self.d, self.a = random_tensor(random, type_name), random_tensor(random, type_name)
        self.width = 256 // self.a.itemsize
        self.lanes, mask = random_mask(random, self.width)
        self.repeats, self.result_stride = random.integers(1, [9, 4])
        strides = [block_stride or random.integers(0, 3), random.integers(0, 20)]
        self.values = self.a[lane_indices(self.lanes, self.repeats, *strides, self.a.itemsize)]
        self.parameters = [*mask, self.repeats, self.result_stride, *strides]

    def rows(self, absent):
        rows = np.full((self.repeats, self.width), absent, self.a.dtype)
        rows[:, self.lanes] = self.values
        return rows

    def place(self, results, written=slice(None)):
        expected = self.d.copy()
        length = results.shape[1]
        at = np.arange(self.repeats)[:, None] * self.result_stride * length + np.arange(length)
        expected[at[:, written]] = results[:, written]
        return expected


@pytest.mark.parametrize("type_name", TYPES)
@pytest.mark.parametrize("seed", range(4))
def test_groups(run, seed, type_name):
    case = Case(seed, type_name)
    for call, group, absent, reduce in [
        ("repeat sum", case.width, 0, tree_sum),
        ("block sum", case.width // 8, 0, tree_sum),
        ("block min", case.width // 8, np.inf, lambda rows: rows.min(-1)),
        ("pair sum", 2, 0, tree_sum),
    ]:
        results = reduce(case.rows(absent).reshape(case.repeats, -1, group))
        expected = case.place(results, np.unique(case.lanes // group))
        assert_same(run(call, type_name, case.d, case.a, case.parameters), expected)


@pytest.mark.parametrize("type_name", TYPES)
@pytest.mark.parametrize("order", range(4))
def test_extremes_of_repeats_with_their_indices(run, order, type_name):
    case = Case(order, type_name)
    rows = case.rows(-np.inf)
    value = rows.max(1, keepdims=True)
    wide_index = rows.argmax(1)[:, None].astype(np.uint32).view(rows.dtype)
    index = wide_index[:, :1]
    results = np.hstack([[value, index], [index, value], [value], [wide_index]][order])
    actual = run("repeat max", type_name, case.d, case.a, [*case.parameters, order])
    assert actual.tobytes() == case.place(results).tobytes()


@pytest.mark.parametrize("type_name", TYPES)
@pytest.mark.parametrize("count", [1, 63, 64, 129, 3001])
def test_whole_tensors(run, count, type_name):
    case = Case(count, type_name, block_stride=1)
    values = case.a[:count]
    rows = np.pad(values, (0, -count % case.width)).reshape(-1, case.width)
    in_sequence = np.cumsum(tree_sum(rows))[-1]
    assert_same(run("sum", type_name, [0, 0], case.a, [count]), [in_sequence] * 2)
    assert_same(run("masked sum", type_name, [0], case.a, case.parameters),
                [tree_sum(tree_sum(case.rows(0)))])
    assert_same(run("min", type_name, [0, 7], case.a, [count]), [values.min(), 7])
    largest = run("max", type_name, [0, 0], case.a, [count])
    assert (largest[0], largest.view(f"u{largest.itemsize}")[1]) == (values.max(), values.argmax())


def test_a_float16_sum_overflows_on_the_way(run):
    assert_same(run("sum", "half", [0], [60000, 60000, -60000, -30], [4]), [np.inf])
