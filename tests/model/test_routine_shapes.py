"""Broadcast, padding, fills, filters and sorting, which must all be exact."""

import numpy as np
import pytest

from support.model import Kernels, compile_kernels
from support.rows import RowKernels, padded
from support.snippets import DTYPES

FLOATS = ["half", "float"]
SORTS = {
    "Sort": "LocalTensor<T> joined; uint32_t n = p[0], runs = n / p[1]; "
            "Concat(joined, t0, t4, n / 16); "
            "Sort<T, true>(t5, joined, SLOT(1, uint32_t), t6, runs); "
            "Extract(t2, SLOT(3, uint32_t), t5, runs)",
    "MrgSort": "LocalTensor<T> joined; uint16_t n = p[1], lengths[] = {n, n, 0, 0}; "
               "Concat(joined, t0, t4, n / 8); uint32_t taken[4]; "
               "Sort<T, false>(t5, joined, SLOT(1, uint32_t), t6, 2); "
               "MrgSort<T>(t7, {t5, t5[GetSortOffset<T>(n)], t5, t5}, lengths, taken, 3, 1); "
               "Extract(t2, SLOT(3, uint32_t), t7, 2)",
}
FILTER_SHAPE = "shape.firstAxis = p[0]; shape.srcLastAxis = p[1]; shape.maskLastAxis = p[2]"
TOP_OPERANDS = "t2, SLOT(3, int32_t), t0, SLOT(1, int32_t), SLOT(4, bool), p[3], TopkTiling(), " \
               "{int(p[0]), int(p[2]), int(p[1])}, p[4]"
STATEMENTS = SORTS | {
    "Broadcast": "Broadcast<T, 2, 1>(t1, t0, p, p + 2)",
    "BroadCast": "BroadCast<T, 2, 0>(t1, t0, p, p + 2, named(SLOT(7, uint8_t)))",
    "Pad": "Pad(t1, t0, named(PadParams(p[2], p[3], 9)), named(PadTiling{p[0], p[1]}))",
    "UnPad": "UnPad(t1, t0, named(UnPadParams(0, p[2])), named(UnPadTiling{p[0], p[1]}))",
    "Arange": "Arange(t0, T(-5), T(3), p[0]); ArithProgression<T>(t1, 1, 0.5, p[0])",
    "Select": f"SelectWithBytesMaskShapeInfo shape; {FILTER_SHAPE}; auto spare = SLOT(7, uint8_t); "
              "auto mask = SLOT(1, uint8_t); mask.SetSize(p[0] * p[2]); "
              "Select(t2, t0, T(9), mask.ReinterpretCast<bool>(), spare, shape); "
              "SelectWithBytesMask(t3, T(9), t0, mask, spare, shape)",
    "DropOut": f"DropOutShapeInfo shape; {FILTER_SHAPE}; "
               "DropOut(t2, t0, SLOT(1, uint8_t), 0.5f, shape)",
    "TopK": f"TopK<T, false, true>({TOP_OPERANDS})",
    "small TopK": f"TopK<T, true, false, false, TopKMode::TOPK_NSMALL>({TOP_OPERANDS})",
}


def compiled(folder, statements, soc):
    return RowKernels(folder, {(name, T): statements[name] for name in statements for T in FLOATS},
                      soc)


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("shapes"), STATEMENTS, "910B1")


@pytest.fixture(params=range(3))
def random(request):
    return np.random.default_rng(request.param)


def draw(random, *shape):
    """Few distinct values, so that a sort meets ties."""
    return random.integers(-99, 100, shape).astype(np.float64)


@pytest.mark.parametrize("T", FLOATS)
def test_broadcast(kernels, T, random):
    rows, columns = random.integers(1, 40, 2)
    column, row = draw(random, rows), draw(random, padded(columns, DTYPES[T]))
    kernels.check(("Broadcast", T), {0: column}, {1: np.repeat(column, columns)},
                  [rows, columns, rows, 1])
    kernels.check(("BroadCast", T), {0: row}, {1: np.tile(row, rows)},
                  [rows, len(row), 1, len(row)])


def test_broadcast_of_any_axes(tmp_path, random):
    kernels = RowKernels(tmp_path, {("any", "int16_t"): (
        "BroadcastTiling tiling; GetBroadcastTilingInfo<T>(4, p, p + 4, false, tiling); "
        "Broadcast<T>(t1, t0, p, p + 4, &tiling)")}, "950")
    for _ in range(20):
        shape = random.integers(1, 7, 4)
        x = draw(random, *np.where(random.random(4) < 0.5, 1, shape))
        kernels.check(("any", "int16_t"), {0: x.ravel()}, {1: np.broadcast_to(x, shape).ravel()},
                      [*shape, *x.shape])


def test_broadcast_of_a_ragged_row_is_a_warning(kernels):
    run = kernels.launch(("BroadCast", "float"), {0: np.ones(3, np.float32)},
                         {1: np.ones(6, np.float32)}, [2, 3, 1, 3])
    assert [(f["kind"], f["severity"]) for f in run.all("finding")] == [("misuse", "warning")]


@pytest.mark.parametrize("T", FLOATS)
def test_pad_and_unpad(kernels, T, random):
    rows, excess = random.integers(1, 4) * 16, random.integers(1, 8)
    x, left = draw(random, rows, 48 - excess), random.integers(excess + 1)

    def with_nines(before):
        return np.pad(x, [(0, 0), (before, excess - before)], constant_values=9)

    kernels.check(("Pad", T), {0: x.ravel()}, {1: with_nines(left)},
                  [*x.shape, left, excess - left])
    kernels.check(("Pad", T), {0: x}, {1: with_nines(0)}, [rows, 48, 0, excess])
    kernels.check(("UnPad", T), {0: x}, {1: x.ravel()}, [rows, 48, excess])


@pytest.mark.parametrize("T", FLOATS)
def test_arange(kernels, T, random):
    steps = np.arange(random.integers(1, 600), dtype=np.float64)
    kernels.check(("Arange", T), {}, {0: 3 * steps - 5, 1: steps / 2 + 1}, [len(steps)])


@pytest.mark.parametrize("T", FLOATS)
def test_filters(kernels, T, random):
    x = draw(random, random.integers(1, 9), 48)
    mask = random.integers(0, 2, x.shape, np.uint8)
    kernels.check(("Select", T), {0: x, 1: mask},
                  {2: np.where(mask, 9, x), 3: np.where(mask, x, 9)}, [*x.shape, 64])
    bits = np.packbits(mask, axis=1, bitorder="little").ravel()
    for given, stride in ((mask, 64), (bits, 6)):
        kernels.check(("DropOut", T), {0: x, 1: given}, {2: 2 * x * mask}, [*x.shape, stride])


@pytest.mark.parametrize("soc, run", [("910B1", 32), ("310P3", 16)])
def test_sort_and_merge(kernels, tmp_path, soc, run):
    kernels = kernels if soc == "910B1" else compiled(tmp_path, SORTS, soc)
    random = np.random.default_rng(run)
    for T in FLOATS:
        for name, runs in [("MrgSort", 2), ("Sort", 1), ("Sort", 5), ("Sort", 17), ("Sort", 31)]:
            x, labels = draw(random, runs * run), random.integers(0, 2**32, runs * run, np.uint32)
            order = np.argsort(-x, kind="stable")
            kernels.check((name, T), {0: x, 1: labels}, {2: x[order], 3: labels[order]},
                          [len(x), run])


@pytest.mark.parametrize("largest", [0, 1])
@pytest.mark.parametrize("T", FLOATS)
def test_top_k(kernels, T, largest, random):
    def best(x, kept):
        order = np.argsort(-x if largest else x, kind="stable")[:, :kept]
        return np.take_along_axis(x, order, 1), order.astype(np.int32)

    x, kept = draw(random, 5, 32 * random.integers(1, 9) - 3), random.integers(1, 29)
    finished = np.arange(5) == 3
    values, order = best(x, kept)
    order[finished] = x.shape[1]
    kernels.check(("TopK", T), {0: x, 4: finished}, {2: values, 3: order},
                  [*x.shape, x.shape[1] + 3, kept, largest])

    x, labels = draw(random, 5, 29), random.integers(0, 999, (5, 29), np.int32)
    values, order = best(x, kept)
    kernels.check(("small TopK", T), {0: x, 1: labels},
                  {2: values.ravel(), 3: np.take_along_axis(labels, order, 1).ravel()},
                  [5, 29, 32, kept, largest])


def test_global_fills_write_exactly_their_elements(tmp_path):
    kernels = Kernels(tmp_path, """KERNEL(k) {
        GlobalTensor<int16_t> y = global<int16_t>(arguments[0]), rest = y[20001];
        Fill(y, 20001, int16_t(-7));
        InitGlobalMemory(rest, 2, int16_t(5));
        InitOutput<int16_t>(rest[2], 1); }""")
    run = kernels.run("k", [], [np.ones(20004, np.int16)])
    assert list(run.output) == [-7] * 20001 + [5, 5, 0] and not run.all("finding")


def test_a_type_that_the_call_lacks_is_refused(tmp_path):
    refused = compile_kernels(tmp_path, "KERNEL(k) { LocalTensor<int> x;\nErf(x, x); }", "910B1")
    assert "Erf does not take this element type" in refused.stderr
    assert "kernel.cpp:2" in refused.stderr


def test_a_chip_that_the_reference_does_not_list_gets_a_warning(tmp_path):
    kernels = Kernels(tmp_path, """KERNEL(k) {
        LocalTensor<half> x(TPosition::VECCALC, 0, 16), y(TPosition::VECCALC, 32, 16);
        Duplicate(x, half(1), 16);
        Floor(y, x, 16);
        Erf(y, x); }""", "310B1")
    (warning,) = kernels.run("k", [np.zeros(1)], []).all("finding")
    assert (warning["severity"], warning["line"]) == ("warning", 5)
    assert "does not list Erf of half for Ascend310B1" in warning["message"]


def test_a_finding_names_the_call_and_not_its_steps(tmp_path):
    kernels = Kernels(tmp_path, """KERNEL(k) {
        LocalTensor<float> x(TPosition::VECCALC, 0, 16);
        Duplicate(x, 1.0f, 16);
        Sin(x, x[8], 1 << 20); }""")
    (error,) = kernels.run("k", [np.zeros(1)], []).errors
    assert error["line"] == 4 and "Sin reaches" in error["message"]
