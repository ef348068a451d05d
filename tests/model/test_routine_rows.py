"""Softmax, the norms and the reductions, on ragged rows. Their padding is uninitialised."""

import math

import numpy as np
import pytest

from support.model import Kernels
from support.rows import RowKernels, padded
from support.snippets import DTYPES

TOLERANCES = {"half": 2e-3, "float": 1e-5}
# p holds the number of rows, their length and their stride.
SHAPE = "SoftMaxTiling(), {p[0], p[2], p[0], p[1]}"
STATEMENTS = {
    "SoftMax": f"SoftMax<T>(t0, t1, t2, t0, {SHAPE})",
    "SoftMax by tiling": "SoftMax(t1, t0, SLOT(7, uint8_t), SoftMaxTiling{p[0], p[1]})",
    "SoftMax by ShapeInfo": "uint32_t whole[] = {p[0], p[2]}; "
                            "t0.SetShapeInfo(ShapeInfo(2, whole, 2, p, DataFormat::ND)); "
                            "SoftMax(t1, SLOT(2, float), SLOT(3, float), t0, SoftMaxTiling())",
    "SimpleSoftMax": f"SimpleSoftMax(t3, t1, t2, t0, {SHAPE})",
    "LogSoftMax": "LogSoftMax(t3, t1, t2, t0, SLOT(7, uint8_t), LogSoftMaxTiling{p[0], p[1]})",
    "SoftmaxFlash": "SoftmaxFlash(t3, t1, t2, t0, t4, t1, t2, SoftMaxTiling{p[0], p[1]}, true)",
    "SoftmaxFlashV2": f"SoftmaxFlashV2<T, true>(t3, t1, t2, t0, t4, t1, t2, {SHAPE})",
    "SoftmaxFlashV2 packed": "static constexpr SoftmaxConfig packed = "
                             "{false, 0, 0, SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC}; "
                             "SoftmaxFlashV2<T, false, false, false, false, packed>"
                             f"(t3, t1, t2, t0, t4, t5, t6, {SHAPE})",
    "SoftmaxGrad": "SoftmaxGrad(t2, t1, t0, SoftMaxTiling{p[0], p[1]}); "
                   f"SoftmaxGradFront(t3, t1, t0, {SHAPE})",
    "LayerNorm": "LayerNorm(t3, t4, t5, t0, t1, t2, T(0.25), "
                 "named(LayerNormTiling{1, p[0], p[2], p[1]}))",
    "LayerNorm with rstd": "LayerNorm<T, T>(t3, SLOT(4, float), SLOT(5, float), t0, t1, t2, 0.25f, "
                           "{p[0], p[1], p[2]}, LayerNormSeparateTiling())",
    "Normalize": "Normalize<T, T>(t3, SLOT(6, float), SLOT(4, float), SLOT(5, float), t0, t1, t2, "
                 "0.25f, {p[0], p[1], p[2]})",
    "LayerNormGrad": "LayerNormGrad(t3, t6, t2, t0, t5, t4, t1, T(0.25), "
                     "named(LayerNormGradTiling{1, p[0], p[2], p[1]})); "
                     "LayerNormGradBeta(t4, t5, t6, t2, {1, p[0], p[1]})",
    "Welford": "auto mean = SLOT(1, float), squares = SLOT(2, float); "
               "Duplicate(mean, 0.0f, 16); Duplicate(squares, 0.0f, 16); "
               "uint32_t turns = (p[1] + 15) / 16, last = p[1] - (turns - 1) * 16; "
               "static constexpr WelfordUpdateConfig in_place = {true}; "
               "for (uint32_t i = 1; i <= turns; i++) WelfordUpdate<T, float, false, in_place>("
               "mean, squares, mean, squares, "
               "t0[i * 16 - 16], {1, 16, i < turns ? 16 : last, 1.0f / int(i)}); "
               "WelfordFinalize(SLOT(3, float), SLOT(4, float), mean, squares, "
               "named(WelfordFinalizePara{turns, 16, turns, last, turns - 1, 16 - last, "
               "1.0f / 16, 1.0f / int(p[1])}))",
    "AdjustSoftMaxRes": "SLOT(2, bool).SetValue(0, AdjustSoftMaxRes(t0, SLOT(1, float), "
                        "0x3f800000, T(9), {p[0], p[2], p[0], p[1]}))",
    "RmsNorm": "RmsNorm(t3, t0, t1, T(0.25), RmsNormTiling{p[0], 1, p[2], p[1]})",
    "DeepNorm": "DeepNorm(t3, t4, t5, t0, t6, t2, t1, T(2), T(0.25), "
                "named(DeepNormTiling{1, p[0], p[2], p[1]}))",
    "BatchNorm": "BatchNorm(t3, t4, t5, t0, t1, t2, T(0.25), named(BatchNormTiling{p[0], p[2]}))",
    "GroupNorm": "GroupNorm(t3, t4, t5, t0, t1, t2, T(0.25), named(GroupNormTiling{2, 6, 16, 3}))",
    "Sum": "Sum(t1, t0, {p[0], p[2], p[1]}); Mean<T, float>(t2, t0, {p[0], p[2], p[1]})",
    "CumSum": "static constexpr CumSumConfig down = {false, false, true}; "
              "CumSum(t1, t4, t0, {p[0], p[2]}); CumSum<T, down>(t2, t3, t0, {p[0], p[2]})",
}
REDUCTIONS = {
    ("ReduceSum", "float"): np.sum, ("ReduceMean", "float"): np.mean,
    ("ReduceProd", "float"): np.prod, ("ReduceMax", "half"): np.max, ("ReduceMin", "float"): np.min,
    ("ReduceAny", "uint8_t"): np.any, ("ReduceAll", "float"): np.all,
}


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    statements = {(name, T): text for name, text in STATEMENTS.items() for T in TOLERANCES}
    for name, T in REDUCTIONS:
        statements[name, T] = (f"{name}<T, Pattern::Reduce::AR>(t1, t0, p, true); "
                               f"{name}<T, Pattern::Reduce::RA>(t2, t0, SLOT(7, uint8_t), p, true)")
    return RowKernels(tmp_path_factory.mktemp("rows"), statements)


class Matrix:
    """A random matrix x, in a shape that its seed picks."""

    def __init__(self, kernels, type_name, seed):
        self.kernels, self.type_name = kernels, type_name
        self.random = np.random.default_rng(seed)
        self.rows, self.length = self.random.integers(1, 12), self.random.integers(1, 3 ** seed + 1)
        self.x = self.draw(self.rows, self.length)

    def draw(self, *shape):
        return self.random.uniform(-3, 3, shape).astype(np.float16).astype(np.float64)

    def blocks(self, column):
        return np.repeat(column, padded(1, DTYPES[self.type_name]), axis=1)

    def check(self, name, inputs, expected, looseness=1):
        parameters = self.rows, self.length, padded(self.length, DTYPES[self.type_name])
        self.kernels.check((name, self.type_name), {0: self.x} | inputs, expected, parameters,
                           TOLERANCES[self.type_name] * looseness)


@pytest.fixture(params=[(T, seed) for T in TOLERANCES for seed in (0, 3, 4, 5)], ids=str)
def matrix(kernels, request):
    return Matrix(kernels, *request.param)


def exponentials(x, largest):
    powers = np.exp(x - largest)
    return powers, powers.sum(axis=1, keepdims=True)


def standardized(x, axis):
    return (x - x.mean(axis, keepdims=True)) / np.sqrt(x.var(axis, keepdims=True) + 0.25)


def test_softmax(matrix):
    largest = matrix.x.max(axis=1, keepdims=True)
    powers, total = exponentials(matrix.x, largest)
    statistics = {1: matrix.blocks(total), 2: matrix.blocks(largest)}
    matrix.check("SoftMax", {}, {0: powers / total} | statistics)
    matrix.check("SoftMax by tiling", {}, {1: powers / total})
    matrix.check("SoftMax by ShapeInfo", {},
                 {1: powers / total, 2: np.repeat(total, 8, axis=1).astype(np.float32)})
    matrix.check("SimpleSoftMax", statistics, {3: powers / total})
    matrix.check("LogSoftMax", {}, {3: np.log10(powers / total)} | statistics)
    matrix.check("SoftmaxFlashV2 packed", {}, {1: total.ravel(), 2: largest.ravel(), 3: powers})


def test_flash_softmax_carries_on_from_earlier_columns(matrix):
    old_max, old_sum = matrix.draw(matrix.rows, 1) * 2, np.abs(matrix.draw(matrix.rows, 1))
    earlier = {1: matrix.blocks(old_sum), 2: matrix.blocks(old_max)}
    largest = np.maximum(matrix.x.max(axis=1, keepdims=True), old_max)
    powers, total = exponentials(matrix.x, largest)
    weight = np.exp(old_max - largest)
    total += weight * old_sum
    statistics = {1: matrix.blocks(total), 2: matrix.blocks(largest)}
    matrix.check("SoftmaxFlashV2", earlier, statistics | {3: powers, 4: matrix.blocks(weight)})
    matrix.check("SoftmaxFlash", earlier,
                 statistics | {3: powers / total, 4: matrix.blocks(weight * old_sum / total)})


def test_softmax_gradient(matrix):
    gradient = matrix.draw(*matrix.x.shape)
    total = (gradient * matrix.x).sum(axis=1, keepdims=True)
    matrix.check("SoftmaxGrad", {1: gradient},
                 {2: (gradient - total) * matrix.x, 3: matrix.blocks(total)})


def test_norms_of_rows(matrix):
    x, gamma, beta = matrix.x, matrix.draw(matrix.length), matrix.draw(matrix.length)
    weights = {1: gamma, 2: beta}
    y = standardized(x, 1) * gamma + beta
    matrix.check("LayerNorm", weights, {3: y, 4: x.mean(1), 5: x.var(1)})
    matrix.check("LayerNorm with rstd", weights, {
        3: y, 4: x.mean(1).astype(np.float32), 5: ((x.var(1) + 0.25) ** -0.5).astype(np.float32)})
    root_mean_square = np.sqrt((x * x).mean(1, keepdims=True) + 0.25)
    matrix.check("RmsNorm", weights, {3: x / root_mean_square * gamma})
    sublayer = matrix.draw(*x.shape)
    both = 2 * x + sublayer
    matrix.check("DeepNorm", weights | {6: sublayer},
                 {3: standardized(both, 1) * gamma + beta, 4: both.mean(1), 5: both.var(1)})


def test_norms_with_given_statistics(matrix):
    x, gamma, beta = matrix.x, matrix.draw(matrix.length), matrix.draw(matrix.length)
    mean, variance = matrix.draw(matrix.rows), np.abs(matrix.draw(matrix.rows))
    rstd = (variance + 0.25) ** -0.5
    y = (x - mean[:, None]) * rstd[:, None] * gamma + beta
    matrix.check("Normalize",
                 {1: gamma, 2: beta, 4: mean.astype(np.float32), 5: variance.astype(np.float32)},
                 {3: y, 6: rstd.astype(np.float32)})


def test_the_gradient_of_layer_norm_is_its_slope(matrix):
    x, gamma, gradient = matrix.x, matrix.draw(matrix.length), matrix.draw(*matrix.x.shape)

    def loss_of_rows(moved):
        return (standardized(moved, 1) * gamma * gradient).sum(1)

    slopes = [(loss_of_rows(x + step) - loss_of_rows(x - step)) / 2e-5
              for step in np.eye(matrix.length) * 1e-5]
    # In float16 the mean and variance are rounded before they are given.
    matrix.check("LayerNormGrad", {1: gamma, 2: gradient, 4: x.mean(1), 5: x.var(1)},
                 {3: np.transpose(slopes), 4: (standardized(x, 1) * gradient).sum(0),
                  5: gradient.sum(0), 6: standardized(x, 1)}, looseness=5)


def test_welford_gives_the_mean_and_variance_of_a_long_row(matrix):
    row = matrix.draw(1, 16 + matrix.length)
    matrix.length += 16
    matrix.check("Welford", {0: row},
                 {3: row.mean(1).astype(np.float32), 4: row.var(1).astype(np.float32)})


def test_adjusting_fills_the_rows_that_have_the_maximum(matrix):
    largest = matrix.random.integers(0, 2, (matrix.rows, 1))
    matrix.check("AdjustSoftMaxRes", {1: np.repeat(largest, 8, axis=1).astype(np.float32)},
                 {0: np.where(largest, 9, matrix.x), 2: largest.any(axis=0).astype(np.uint8)})


def test_norms_of_columns_and_groups(matrix):
    x, gamma, beta = matrix.x, matrix.draw(matrix.rows), matrix.draw(matrix.rows)
    y = standardized(x, 0) * gamma[:, None] + beta[:, None]
    matrix.check("BatchNorm", {1: gamma, 2: beta}, {3: y, 4: x.mean(0), 5: x.var(0)})

    groups, gamma, beta = matrix.draw(2 * 3, 2 * 16), matrix.draw(6), matrix.draw(6)
    y = standardized(groups, 1).reshape(2, 6, 16) * gamma[:, None] + beta[:, None]
    matrix.check("GroupNorm", {0: groups, 1: gamma, 2: beta},
                 {3: y.ravel(), 4: groups.mean(1), 5: groups.var(1)})


def test_sums(matrix):
    x = matrix.x
    # Sum rounds to its own type at every level of its tree.
    matrix.check("Sum", {}, {1: x.sum(1), 2: x.mean(1)}, looseness=10)
    matrix.check("CumSum", {}, {1: x.cumsum(1), 2: x.cumsum(0), 3: x.sum(0)})


@pytest.mark.parametrize("seed", [0, 2, 3, 5])
@pytest.mark.parametrize("key", REDUCTIONS, ids=str)
def test_reductions_by_pattern(kernels, key, seed):
    matrix, reduce = Matrix(kernels, "float", seed), REDUCTIONS[key]
    x = {np.any: matrix.x > 2.5, np.all: matrix.x > -2.5, np.prod: 1 + matrix.x / 9}
    x = x.get(reduce, matrix.x).astype(DTYPES[key[1]])
    expected = {slot: reduce(x.astype(np.float64), axis).astype(np.float64)
                for slot, axis in ((1, 1), (2, 0))}
    kernels.check(key, {0: x}, expected, x.shape, 1e-5)


def test_a_row_that_reaches_into_its_padding_is_reported(kernels):
    run = kernels.launch(("Sum", "float"), {0: np.ones((2, 5), np.float32)},
                         {1: np.zeros(2, np.float32)}, [2, 8, 8])
    assert [finding["kind"] for finding in run.errors] == ["uninitialized"]


def test_a_row_may_fill_the_unified_buffer(tmp_path):
    kernels = Kernels(tmp_path, """KERNEL(k) {
        constexpr uint32_t n = 96000;
        LocalTensor<half> x(TPosition::VECCALC, 0, n), y(TPosition::VECCALC, 2 * n, 32);
        Arange(x, half(0), half(0), n);
        SoftMax(x, x, SoftMaxTiling{1, n});
        LayerNormTiling tiling = {1, 1, n};
        LayerNorm(x, y, y[16], x, x, x, half(1), tiling);
        Lgamma(x, x, n);
        Mean<half, float>(y, x, {1, n, n});
        PipeBarrier<PIPE_ALL>();
        global<half>(arguments[0]).SetValue(0, y.GetValue(0)); }""")
    run = kernels.run("k", [], [np.zeros(1, np.float16)])
    assert not run.errors and run.output[0] == pytest.approx(math.lgamma(1 / 96000), rel=1e-3)
