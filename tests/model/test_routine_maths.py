"""The high-level functions of each element, against float64."""

import math

import numpy as np
import pytest

from support.snippets import DTYPES, Snippets, assert_same

INF, NAN = math.inf, math.nan
erf, erfc, lgamma = (np.vectorize(function) for function in (math.erf, math.erfc, math.lgamma))


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def gelu(x):
    return x / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x**3)))


def faster_gelu_v2(x):
    parabola = -0.1444 * (np.minimum(np.abs(0.7071 * x), 1.769) - 1.769) ** 2 + 0.5
    return x * (np.sign(x) * parabola + 0.5)


def digamma(x):
    """Sums the recurrence up to where two terms of the limit are enough."""
    far = x + 2000
    return np.log(far) - 0.5 / far - (1 / (x[:, None] + np.arange(2000))).sum(axis=1)


# A statement, its oracle, and the range of a. Values of b lie in [0.5, 3).
FUNCTIONS = {
    "Sin(d, a, n)": (np.sin, -65504, 65504),
    "Cos(d, a, n)": (np.cos, -65504, 65504),
    "Tan(d, a, n)": (np.tan, -100, 100),
    "Asin(d, a, n)": (np.arcsin, -1, 1),
    "Acos(d, a, n)": (np.arccos, -1, 1),
    "Atan(d, a, n)": (np.arctan, -1000, 1000),
    "Sinh(d, a, n)": (np.sinh, -11, 11),
    "Cosh(d, a, n)": (np.cosh, -11, 11),
    "Tanh(d, a, n)": (np.tanh, -30, 30),
    "Asinh(d, a, n)": (np.arcsinh, -65504, 65504),
    "Acosh(d, a, n)": (np.arccosh, 1, 65504),
    "Atanh(d, a, n)": (np.arctanh, -0.99, 0.99),
    "Exp<T, 10>(d, a, n)": (np.exp, -10, 10),
    "Log(d, a, n)": (np.log, 0.001, 1000),
    "Log2(d, a, spare, n)": (np.log2, 0.001, 1000),
    "Log10(d, a, n)": (np.log10, 0.001, 1000),
    "Erf(d, a, n)": (erf, -6, 6),
    "Erfc(d, a, n)": (erfc, -6, 9),
    "Lgamma(d, a, n)": (lgamma, 0.001, 1000),
    "Digamma(d, a, n)": (digamma, 0.001, 1000),
    "Floor(d, a, n)": (np.floor, -100, 100),
    "Ceil(d, a, n)": (np.ceil, -100, 100),
    "Round(d, a, n)": (np.rint, -100, 100),
    "Trunc(d, a, n)": (np.trunc, -100, 100),
    "Frac(d, a, n)": (lambda x: np.modf(x)[0], -100, 100),
    "Sign(d, a, n)": (np.sign, -100, 100),
    "ClampMax(d, a, T(2), n)": (lambda x: np.minimum(x, 2), -9, 9),
    "ClampMin(d, a, spare, T(2), n)": (lambda x: np.maximum(x, 2), -9, 9),
    "Power(d, a, T(3), n)": (lambda x: x**3, -30, 30),
    "Power(d, T(3), a, n)": (lambda x: 3**x, -9, 9),
    "Axpy(d, a, T(3), spare, n)": (lambda x: 3 * x + 7, -9, 9),
    "Sigmoid(d, a, n)": (sigmoid, -9, 9),
    "Silu(d, a, n)": (lambda x: x * sigmoid(x), -30, 30),
    "Swish(d, a, n, T(1.5))": (lambda x: x * sigmoid(1.5 * x), -30, 30),
    "Gelu<T, true, false>(d, a, n)": (gelu, -30, 30),
    "FasterGelu(d, a, n)": (lambda x: x * sigmoid(1.702 * x), -30, 30),
    "FasterGeluV2(d, a, n)": (faster_gelu_v2, -9, 9),
    "Power(d, a, b, n)": (np.power, 0.001, 30),
    "Fmod(d, a, b, n)": (np.fmod, -9, 9),
    "GeGLU(d, b, a, n)": (lambda gate, x: x * gelu(gate), -9, 9),
    "SwiGLU(d, b, a, 1.5f, n)": (lambda gate, x: x * gate * sigmoid(1.5 * gate), -9, 9),
    "ReGlu(d, b, a, n)": (lambda gate, x: x * np.maximum(gate, 0), -9, 9),
}
# Relative and absolute. The reference gives no bounds; these are tighter than any precision rule.
LIMITS = {"half": (1.5e-3, 1e-6), "float": (1e-5, 3e-6)}
SPECIAL_VALUES = {
    "Atan(d, a, n)": [INF, -INF, NAN, 0, 1, -1],
    "Asin(d, a, n)": [1, -1, 0, 2, NAN],
    "Acos(d, a, n)": [1, -1, 0, 2, NAN],
    "Tanh(d, a, n)": [INF, -INF, NAN, 1000],
    "Cosh(d, a, n)": [INF, -INF, NAN, 89, -88],
    "Asinh(d, a, n)": [INF, -INF, NAN, 0, 1e30],
    "Log(d, a, n)": [0, -1, INF, NAN],
    "Erf(d, a, n)": [INF, -INF, NAN, 0, 0.5],
    "Erfc(d, a, n)": [INF, -INF, NAN, 0],
    "Lgamma(d, a, n)": [INF, NAN, 1, 2, -0.5, -2.25, -7.9, 1e30],
    "Digamma(d, a, n)": [-0.5, -2.25, -7.9],
    "Round(d, a, n)": [0.5, 1.5, 2.5, -2.5, 1e30, INF, NAN],
}
INTEGER_POWER = ("Power(d, a, b, p[0])", "int32_t", "int32_t", "int32_t")
XOR = ("Xor(d, a, b, p[0])", "int16_t", "int16_t", "int16_t")
XOR_SUM = ("ReduceXorSum(d, a, b, p[0])", "int16_t", "int16_t", "int16_t")
WHOLE = ("a.SetSize(p[0]); Sign(a, a); Adds(d, a, 0.0f, 16)", "float", "float", "float")
ON_950 = {
    ("Hypot(d, a, b, p[0])", "float"): np.hypot,
    ("Rint(d, a, p[0])", "float"): lambda a, b: np.rint(a),
    ("Fma(d, a, b, b, p[0])", "float"): lambda a, b: a * b + b,
    ("Clamp(d, a, b, 50.0f, p[0])", "float"): lambda a, b: np.clip(a, b, 50),
    ("SinCos(b, d, a, p[0])", "float"): lambda a, b: np.cos(a),
    ("Sin<float, false, defaultSinConfig>(d, a, p[0])", "float"): lambda a, b: np.sin(a),
    ("Sign(d, a, p[0])", "int64_t"): lambda a, b: np.sign(a),
    ("BitwiseAnd(d, a, b, p[0])", "int8_t"): np.bitwise_and,
    ("BitwiseOr(d, a, b, p[0])", "int32_t"): np.bitwise_or,
    ("BitwiseXor(d, a, b, p[0])", "int64_t"): np.bitwise_xor,
    ("BitwiseNot(d, a, p[0])", "int16_t"): lambda a, b: ~a,
}


def snippet(statement, name):
    return (f"using T = {name}; LocalTensor<uint8_t> spare(TPosition::VECCALC, 65536, 4096); "
            f"uint32_t n = p[0]; {statement}", name, name, name)


@pytest.fixture(scope="module")
def snippets(tmp_path_factory):
    functions = [snippet(statement, name) for statement in FUNCTIONS for name in LIMITS]
    return Snippets(tmp_path_factory.mktemp("maths"),
                    functions + [INTEGER_POWER, XOR, XOR_SUM, WHOLE])


def check_function(snippets, statement, name, a, b):
    a, b = np.array(a, DTYPES[name]), np.array(b, DTYPES[name])
    actual = snippets.run(snippet(statement, name), np.full(len(a) + 1, 7), a, b, [len(a)])
    operands = (a, b) if " b," in statement else (a,)
    with np.errstate(all="ignore"):
        expected = FUNCTIONS[statement][0](*(x.astype(np.float64) for x in operands))
        expected = expected.astype(DTYPES[name])
    np.testing.assert_allclose(actual[:-1], expected, *LIMITS[name])
    assert actual[-1] == 7


@pytest.mark.parametrize("name", LIMITS)
@pytest.mark.parametrize("statement", FUNCTIONS)
def test_a_function_follows_its_definition(snippets, statement, name):
    random = np.random.default_rng(list(statement.encode()))
    _, low, high = FUNCTIONS[statement]
    count = random.integers(2100, 4000)
    # Half of the values are spread over the small magnitudes.
    shrink = np.minimum(1, 10 ** random.uniform(-5, 5, count))
    a = np.maximum(random.uniform(low, high, count) * shrink, low)
    check_function(snippets, statement, name, a, random.uniform(0.5, 3, count))


@pytest.mark.parametrize("statement", SPECIAL_VALUES)
def test_special_values(snippets, statement):
    check_function(snippets, statement, "float", SPECIAL_VALUES[statement], [])


def test_power_has_the_special_cases_of_c(snippets):
    bases, exponents = np.meshgrid([0, 1, -1, 2, -2, 0.5, INF, NAN],
                                   [0, 1, 2, 3, -3, 0.5, 1e10, INF, -INF, NAN])
    check_function(snippets, "Power(d, a, b, n)", "float", bases.ravel(), exponents.ravel())


def test_integer_power_and_xor_are_exact(snippets):
    random = np.random.default_rng(1)
    a, b = random.integers(-9, 10, 999, np.int32), random.integers(0, 20, 999, np.int32)
    assert_same(snippets.run(INTEGER_POWER, a, a, b, [999]), a**b)
    assert_same(snippets.run(XOR, a, a, b, [999]), a ^ b)
    assert snippets.run(XOR_SUM, [0], a, b, [999])[0] == (a ^ b).sum()
    assert snippets.run(XOR_SUM, [0], [30000] * 9, [1] * 9, [9])[0] == 32767


def test_a_call_with_no_count_takes_the_whole_source(snippets):
    assert list(snippets.run(WHOLE, [0] * 6, [-5] * 6, parameters=[5])) == [-1] * 5 + [-5]


def test_the_functions_that_only_950_has(tmp_path):
    snippets = Snippets(tmp_path, [(call, name, name, name) for call, name in ON_950], "950")
    random = np.random.default_rng(2)
    for (call, name), oracle in ON_950.items():
        a, b = (random.uniform(-99, high, 333).astype(DTYPES[name]) for high in (99, 9))
        actual = snippets.run((call, name, name, name), a, a, b, [333])
        np.testing.assert_allclose(actual, oracle(a, b), 1e-5, 1e-6, err_msg=call)


def test_the_predicates_of_950(tmp_path):
    oracles = {
        "IsNan(d, a, 36)": lambda a, b: np.isnan(a),
        "IsInf(d, a, 36)": lambda a, b: np.isinf(a),
        "IsFinite(d, a, 36)": lambda a, b: np.isfinite(a),
        "LogicalNot(d, a, 36)": lambda a, b: np.logical_not(a),
        "LogicalAnd(d, a, b, 36)": np.logical_and,
        "LogicalOr(d, a, b, 36)": np.logical_or,
        "LogicalXor(d, a, b, 36)": np.logical_xor,
        "IsNan(d, a, 36); Where(a, half(0), b, d, 36); LogicalNot(d, a, 36); LogicalNot(d, d, 36)":
            lambda a, b: np.where(np.isnan(a), 0, b) != 0,
    }
    calls = {(f"[&](LocalTensor<bool> d) {{ {call}; }}(d.ReinterpretCast<bool>())",
              "uint8_t", "half", "half"): oracle for call, oracle in oracles.items()}
    snippets = Snippets(tmp_path, calls, "950")
    a, b = (x.ravel() for x in np.meshgrid(*[[0, -0.0, 0.5, -INF, INF, NAN]] * 2))
    for call, oracle in calls.items():
        assert_same(snippets.run(call, [9] * 36, a, b), oracle(a, b))
