"""Compare, Select and the fills, against NumPy."""

import numpy as np
import pytest

from support.snippets import Snippets, assert_same, lane_indices, random_tensor

COMPARISONS = {
    "LT": np.less, "GT": np.greater, "EQ": np.equal, "LE": np.less_equal, "GE": np.greater_equal,
    "NE": lambda a, b: (a < b) | (a > b),
}
TYPES = ["half", "float"]


def compare(mode, type_name, scalar):
    call = f"CompareScalar(d, a, {type_name}(1)" if scalar else "Compare(d, a, b"
    return f"{call}, CMPMODE::{mode}, p[0])", "uint8_t", type_name, type_name


def select(mode, type_name):
    other = f"{type_name}(7)" if mode == "TENSOR_SCALAR_MODE" else "d"
    return f"Select(d, b, a, {other}, SELMODE::VSEL_{mode}, p[0])", type_name, type_name, "uint8_t"


SELECTIONS = ["TENSOR_TENSOR_MODE", "TENSOR_SCALAR_MODE", "CMPMASK_SPR"]
DUPLICATE = ("Duplicate(d, 5, 11, 3, 2, 20)", "int32_t", "int32_t", "int32_t")
INDEX = ("CreateVecIndex(d, -2.0f, 700)", "float", "float", "float")


@pytest.fixture(scope="module")
def snippets(tmp_path_factory):
    wanted = [compare(mode, type_name, scalar) for mode in COMPARISONS for type_name in TYPES
              for scalar in (False, True)]
    wanted += [select(mode, type_name) for mode in SELECTIONS for type_name in TYPES]
    return Snippets(tmp_path_factory.mktemp("compare"), wanted + [DUPLICATE, INDEX])


@pytest.mark.parametrize("type_name", TYPES)
@pytest.mark.parametrize("mode", COMPARISONS)
def test_compare_writes_whole_repeats_of_bits(snippets, mode, type_name):
    random = np.random.default_rng(5)
    a, b = random.choice([-1, 0.0, -0.0, 1, 2, np.inf, np.nan], (2, 650))
    for scalar in (False, True):
        expected = np.full(100, 0xAA, np.uint8)
        bits = COMPARISONS[mode](a, 1 if scalar else b)[:640]
        expected[:80] = np.packbits(bits, bitorder="little")
        actual = snippets.run(compare(mode, type_name, scalar), np.full(100, 0xAA), a, b, [650])
        assert_same(actual, expected)


@pytest.mark.parametrize("type_name", TYPES)
@pytest.mark.parametrize("mode", SELECTIONS)
def test_select(snippets, mode, type_name):
    random = np.random.default_rng(6)
    d, a = random_tensor(random, type_name), random_tensor(random, type_name)
    selector = random_tensor(random, "uint8_t")
    bits = np.unpackbits(selector, bitorder="little")
    if mode == "CMPMASK_SPR":
        bits = np.resize(bits[:256 // a.itemsize], len(bits))
    expected = d.copy()
    expected[:777] = np.where(bits[:777], a[:777], 7 if mode == "TENSOR_SCALAR_MODE" else d[:777])
    assert_same(snippets.run(select(mode, type_name), d, a, selector, [777]), expected)


def test_fills(snippets):
    expected = np.zeros(1000, np.int32)
    expected[lane_indices(np.arange(11), 3, 2, 20, 4)] = 5
    assert_same(snippets.run(DUPLICATE, np.zeros(1000), []), expected)
    assert_same(snippets.run(INDEX, np.zeros(701), []), [*range(-2, 698), 0])
