"""Brcb, the gathers, Scatter, the transposes and sorting, against NumPy."""

import numpy as np
import pytest

from support.snippets import Snippets, assert_same, lane_indices, random_mask, random_tensor

LISTS = """LocalTensor<decltype(d)::PrimType> to[16], from[16];
constexpr int n = 32 / sizeof(d(0));
for (int i = 0; i < 16; i++) { to[i] = d[i * n]; from[i] = a[2 * i * n]; }
TransDataTo5HD(to, from, {false, true, 3, 16, 32})""".replace("\n", " ")
MERGE = """uint16_t lengths[] = {5, 9, 2, 7}, n[4];
{name}(d, {a, a[128], a[256], a[384]}, {lengths, p[0], p[1], 1});
GetMrgSortResult(n[0], n[1], n[2], n[3]); PipeBarrier<PIPE_ALL>();
for (int i = 0; i < 4; i++) d.ReinterpretCast<uint16_t>()(2000 + i) = n[i]""".replace("\n", " ")
WORDS = ("float", "float", "uint32_t")
NEW = {
    "brcb": ("Brcb(d, a, 3, {2, 17})", *WORDS),
    "gather": ("Gather(d, a, b, 8, 333)", "half", "half", "uint32_t"),
    "masked gather": ("Gather(d, a, b, 0, (uint64_t *)p, 3, 10)", *WORDS),
    "gatherb": ("Gatherb(d, a, b, 2, {1, 8})", *WORDS),
    "scatter": ("Scatter(d, a, b, 0, 200)", *WORDS),
    "built-in": ("uint64_t n; GatherMask(d, a, p[0], false, 0, {1, 3, 8, 0}, n); d(999) = n",
                 *WORDS),
    "pattern": ("uint64_t n; GatherMask(d, a, b, true, 70, {1, 2, 9, 1}, n); d(999) = n", *WORDS),
    "transpose": ("Transpose(d, a)", "half", "half", "half"),
    "nhwc": ("Transpose(d, a, b, {2, 3, 4, 6, TransposeType::TRANSPOSE_NCHW2NHWC})",
             "float", "float", "uint8_t"),
    **{f"5hd {name}": (LISTS, name, name, name) for name in ("uint8_t", "half", "float")},
    "sort": ("Sort32(d, a, b, 3)", *WORDS),
    "merge": (MERGE.replace("{name}", "MrgSort"), *WORDS),
    "operators": ("d.SetSize(3); d = a * a; d = d + a", *WORDS),
    "limits": ("using L = NumericLimits<half>; d(0) = L::Max(); d(1) = L::Min(); "
               "d(2) = L::Lowest(); d(3) = L::NegativeInfinity(); "
               "d(4) = NumericLimits<int8_t>::Max()", "half", "half", "half"),
}
PROPOSALS = ("ProposalConcat(d, a, 2, 4); RpSort16(b, d, 2); ProposalExtract(d, b, 2, 4)",
             "half", "half", "half")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    snippets = Snippets(tmp_path_factory.mktemp("rearrange"), NEW.values(), soc="950")
    return lambda name, *operands: snippets.run(NEW[name], *operands)


@pytest.fixture
def random():
    return np.random.default_rng(7)


def test_brcb(run, random):
    d, a = random_tensor(random, "float"), random_tensor(random, "float")
    expected = d.copy()
    expected[lane_indices(np.arange(64), 3, 2, 17, 4)] = a[:24].repeat(8).reshape(3, 64)
    assert_same(run("brcb", d, a), expected)


def test_gathers_and_scatter(run, random):
    halves, a = random_tensor(random, "half"), random_tensor(random, "float")
    indices = random.permutation(500)
    assert_same(run("gather", np.zeros(334), halves, 2 * indices), [*halves[4 + indices[:333]], 0])
    assert_same(run("gatherb", np.zeros(128), a, 32 * indices),
                a.reshape(-1, 8)[indices[:16]].ravel())

    lanes, mask = random_mask(random, 64)
    expected = np.zeros(500)
    expected[lane_indices(lanes, 3, 1, 10, 4)] = a[indices[lane_indices(lanes, 3, 1, 8, 4)]]
    assert_same(run("masked gather", np.zeros(500), a, 4 * indices, mask), expected)

    expected = np.zeros(500)
    expected[indices[:200]] = a[:200]
    assert_same(run("scatter", np.zeros(500), a, 4 * indices), expected)


def test_gather_mask(run, random):
    a, words = random_tensor(random, "float"), random_tensor(random, "uint32_t")
    bits = np.unpackbits(words.view(np.uint8), bitorder="little").astype(bool)
    cases = [("built-in", number, a[first:192:step]) for number, (first, step) in enumerate(
        [(0, 2), (1, 2), (0, 4), (1, 4), (2, 4), (3, 4), (0, 1)], 1)]
    cases.append(("pattern", 0, np.hstack([a[:70][bits[:70]], a[72:142][bits[256:326]]])))
    for name, number, kept in cases:
        actual = run(name, np.zeros(1000), a, words, [number])
        assert_same(actual, [*kept, *[0] * (999 - len(kept)), len(kept)])


def test_transposes(run, random):
    halves, a = random_tensor(random, "half"), random_tensor(random, "float")
    assert_same(run("transpose", np.zeros(256), halves), halves[:256].reshape(16, 16).T.ravel())
    assert_same(run("nhwc", np.zeros(144), a), a[:144].reshape(2, 3, 24).swapaxes(1, 2).ravel())


@pytest.mark.parametrize("type_name", ["uint8_t", "half", "float"])
def test_trans_data_to_5hd(run, random, type_name):
    a = random_tensor(random, type_name)
    width = 32 // a.itemsize
    blocks = a.reshape(-1, width)[:96:2].reshape(3, 16, width)
    expected = np.zeros_like(blocks)
    expected[:, :, :16] = blocks[:, :, -16:].swapaxes(1, 2).reshape(3, 16, -1)
    assert_same(run(f"5hd {type_name}", np.zeros(expected.size), a), expected.ravel())


def test_sort_is_stable_and_descending(run, random):
    scores = random.integers(-5, 5, (3, 32)).astype(np.float32)
    records = run("sort", np.zeros(192), scores.ravel(), np.arange(96)).reshape(3, 32, 2)
    order = np.argsort(-scores, kind="stable")
    assert_same(records[..., 0], np.take_along_axis(scores, order, 1))
    assert_same(records[..., 1].view(np.uint32), order + [[0], [32], [64]])


@pytest.mark.parametrize("stops, valid", [(0, 15), (0, 3), (1, 15), (1, 7)])
def test_merge(run, random, stops, valid):
    lengths = [5, 9, 2, 7][:valid.bit_length()]
    lists = np.zeros((4, 64, 2), np.float32)
    lists[..., 0] = -np.sort(-random.integers(1, 300, (4, 64)))
    lists[..., 1] = np.arange(4)[:, None]
    records = np.vstack([lists[i, :length] for i, length in enumerate(lengths)])
    records = records[np.argsort(-records[:, 0], kind="stable")]
    if stops:
        ends = [np.flatnonzero(records[:, 1] == i)[-1] for i in range(len(lengths))]
        records = records[:min(ends) + 1]
    actual = run("merge", np.zeros(1002), lists.ravel(), (), [stops, valid])
    assert_same(actual[:records.size + 1], [*records.ravel(), 0])
    assert_same(actual[1000:].view(np.uint16), np.bincount(records[:, 1].astype(int), minlength=4))


def test_region_proposals_sort_by_score(tmp_path, random):
    a = random_tensor(random, "half")
    actual = Snippets(tmp_path, [PROPOSALS], soc="310P3").run(PROPOSALS, np.zeros(32), a)
    assert_same(actual, -np.sort(-a[:32].reshape(2, 16)).ravel())


def test_operators_on_whole_tensors(run):
    assert_same(run("operators", np.zeros(3), [1, 2, 3]), [2, 6, 12])


def test_numeric_limits(run):
    assert_same(run("limits", np.zeros(5), []), [65504, 2.0**-14, -65504, -np.inf, 127])
