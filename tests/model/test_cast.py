"""Cast in every rounding mode, against exact arithmetic on fractions."""

import math
from fractions import Fraction

import numpy as np
import pytest

from support.snippets import DTYPES, Snippets, assert_same, lane_indices, random_tensor

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

ROUNDINGS = {
    "RINT": round,
    "FLOOR": math.floor,
    "CEIL": math.ceil,
    "ROUND": lambda x: math.trunc(x + Fraction(1 if x > 0 else -1, 2)),
    "TRUNC": math.trunc,
    "ODD": lambda x: x if x == math.floor(x) else math.floor(x) | 1,
    "NONE": round,
}
FIVE = ["RINT", "FLOOR", "CEIL", "ROUND", "TRUNC"]
PAIRS = [
    ("float", "half", FIVE + ["ODD", "NONE"]), ("float", "bfloat16_t", FIVE),
    ("float", "float", FIVE), ("float", "int16_t", FIVE), ("float", "int32_t", FIVE),
    ("float", "int64_t", FIVE), ("half", "int8_t", FIVE + ["NONE"]), ("half", "uint8_t", FIVE),
    ("half", "int32_t", FIVE), ("half", "float", ["NONE"]), ("bfloat16_t", "float", ["NONE"]),
    ("bfloat16_t", "int32_t", FIVE), ("int8_t", "half", ["NONE"]), ("uint8_t", "half", ["NONE"]),
    ("int16_t", "half", FIVE), ("int32_t", "float", FIVE), ("int64_t", "float", FIVE),
    ("int32_t", "int16_t", ["NONE"]), ("int64_t", "int32_t", ["NONE"]),
    ("int32_t", "int64_t", ["NONE"]),
]
FORMATS = {"half": (10, 15), "bfloat16_t": (7, 127), "float": (23, 127)}
COUNT = 300
STRIDED = ("Cast(d, a, RoundMode::CAST_NONE, 40, 3, {2, 1, 17, 5})", "float", "half", "half")
SCALED = ("SetDeqScale(half(0.25)); Cast(d, a, RoundMode::CAST_NONE, 4)", "half", "int32_t", "half")
CONSTANTS = [0.0, -0.0, 0.1, -2.5, 2049, 2051, 65519, 65520, 1e-7, 2.9e-8, 3.1e-8, 6.1e-5]
FOLDED = (f"constexpr half c[] = {{{', '.join(map(str, CONSTANTS))}}}; "
          "constexpr float back = c[2]; static_assert(back == 0.0999755859375f); "
          f"for (int i = 0; i < {len(CONSTANTS)}; i++) d(i) = c[i]", "half", "half", "half")


def snippet(source, result, mode):
    return f"Cast(d, a, RoundMode::CAST_{mode}, {COUNT})", result, source, source


@pytest.fixture(scope="module")
def snippets(tmp_path_factory):
    wanted = [snippet(source, result, mode) for source, result, modes in PAIRS for mode in modes]
    return Snippets(tmp_path_factory.mktemp("cast"), wanted + [STRIDED, SCALED, FOLDED])


def as_numbers(values, type_name):
    if type_name == "bfloat16_t":
        values = (values.astype(np.uint32) << 16).view(np.float32)
    return values.tolist()


def inputs(type_name):
    random = np.random.default_rng(3)
    if type_name not in FORMATS:
        return (random_tensor(random, type_name) >> random.integers(0, 3))[:COUNT]
    values = random.standard_normal(COUNT) * 2.0 ** random.integers(-26, 34, COUNT)
    values[:16] = [0.5, 1.5, 2.5, -0.5, -2.5, 2049, 2051, 257, 65519, 65520, -7e4, 127.5, 0,
                   np.inf, -np.inf, np.nan]
    if type_name == "bfloat16_t":
        return (values.astype(np.float32).view(np.uint32) >> 16).astype(np.uint16)
    return values.astype(DTYPES[type_name])


def to_integer(value, result, mode):
    limits = np.iinfo(DTYPES[result])
    if math.isnan(value):
        return 0
    whole = value if math.isinf(value) else ROUNDINGS[mode](Fraction(value))
    return min(max(whole, limits.min), limits.max)


def to_float(value, result, mode):
    if value == 0 or not math.isfinite(value):
        return value
    fraction_bits, top = FORMATS[result]
    exponent = abs(value).bit_length() - 1 if isinstance(value, int) else math.frexp(value)[1] - 1
    step = Fraction(2) ** (max(exponent, 1 - top) - fraction_bits)
    rounded = ROUNDINGS[mode](Fraction(value) / step) * step
    largest = (2 - 2.0**-fraction_bits) * 2.0**top
    if abs(rounded) > largest:
        inward = mode in ("TRUNC", "ODD", "FLOOR" if value > 0 else "CEIL")
        return math.copysign(largest if inward else math.inf, value)
    return float(rounded)


def expect(value, source, result, mode):
    if source == result:
        return ROUNDINGS[mode](Fraction(value)) if math.isfinite(value) else value
    return (to_float if result in FORMATS else to_integer)(value, result, mode)


@pytest.mark.parametrize("source, result, modes", PAIRS, ids=lambda value: str(value)[:10])
def test_rounding(snippets, source, result, modes):
    values = inputs(source)
    for mode in modes:
        actual = snippets.run(snippet(source, result, mode), np.zeros(COUNT), values)
        expected = [expect(value, source, result, mode) for value in as_numbers(values, source)]
        np.testing.assert_array_equal(as_numbers(actual, result), expected, mode)


def test_each_operand_counts_strides_in_its_own_blocks(snippets):
    random = np.random.default_rng(4)
    d, a = random_tensor(random, "float"), random_tensor(random, "half")
    expected = d.copy()
    lanes = np.arange(40)
    expected[lane_indices(lanes, 3, 2, 17, 4)] = a[lane_indices(lanes, 3, 1, 5, 2)]
    assert_same(snippets.run(STRIDED, d, a), expected)


def test_int32_to_half_applies_the_dequantize_scale(snippets):
    assert_same(snippets.run(SCALED, np.zeros(4), [4, -2, 100000, 0]), [1, -0.5, 24992, 0])


def test_half_constants_round_as_numpy_does(snippets):
    assert_same(snippets.run(FOLDED, np.ones(len(CONSTANTS)), []), np.array(CONSTANTS, np.float16))
