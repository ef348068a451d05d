"""Lane-by-lane calls in their count, mask and stride forms, against NumPy."""

import numpy as np
import pytest

from support.model import Kernels
from support.snippets import (DTYPES, Snippets, assert_same, lane_indices, random_mask,
                              random_tensor)

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

FLOATS = ["half", "float"]
SIGNED = FLOATS + ["int16_t", "int32_t"]
INTEGERS = ["uint8_t", "int16_t", "uint16_t", "int32_t", "uint32_t", "int64_t", "uint64_t"]
SCALAR = 3


def wide(values):
    return values.astype(np.float32) if values.dtype.kind == "f" else values


def relu(values):
    return np.where(values <= 0, 0, values)


# Each oracle takes the old destination and the sources.
UNARY = {
    "Exp": (FLOATS, lambda d, a, b: np.exp(a.astype(np.float64)).astype(np.float32)),
    "Ln": (FLOATS, lambda d, a, b: np.log(a.astype(np.float64)).astype(np.float32)),
    "Sqrt": (FLOATS, lambda d, a, b: np.sqrt(a)),
    "Abs": (SIGNED, lambda d, a, b: np.abs(a)),
    "Neg": (SIGNED, lambda d, a, b: -a),
    "Relu": (FLOATS + ["int32_t"], lambda d, a, b: relu(a)),
    "Not": (INTEGERS, lambda d, a, b: ~a),
}
BINARY = {
    "Add": (FLOATS + INTEGERS, lambda d, a, b: a + b),
    "Sub": (FLOATS + INTEGERS, lambda d, a, b: a - b),
    "Mul": (SIGNED + ["uint64_t"], lambda d, a, b: a * b),
    "Div": (FLOATS, lambda d, a, b: a / b),
    "Max": (FLOATS + INTEGERS, lambda d, a, b: np.maximum(a, b)),
    "Min": (FLOATS + INTEGERS, lambda d, a, b: np.minimum(a, b)),
    "And": (INTEGERS, lambda d, a, b: a & b),
    "Or": (INTEGERS, lambda d, a, b: a | b),
    "Prelu": (FLOATS, lambda d, a, b: np.where(a < 0, a * b, a)),
    "MulAddDst": (FLOATS, lambda d, a, b: wide(a) * b + d),
    "FusedMulAdd": (FLOATS, lambda d, a, b: wide(a) * d + b),
    "FusedMulAddRelu": (FLOATS, lambda d, a, b: relu(wide(a) * d + b)),
    "AddRelu": (FLOATS, lambda d, a, b: relu(a + b)),
    "SubRelu": (FLOATS, lambda d, a, b: relu(a - b)),
    "AbsSub": (FLOATS, lambda d, a, b: np.abs(a - b)),
    "ExpSub": (["float"], lambda d, a, b: np.exp((a - b).astype(np.float64))),
}
WITH_SCALAR = {
    "Adds": BINARY["Add"][1], "Subs": BINARY["Sub"][1], "Muls": BINARY["Mul"][1],
    "Maxs": BINARY["Max"][1], "Mins": BINARY["Min"][1],
}
SCALAR_FORMS = {
    **{name: (SIGNED, oracle) for name, oracle in WITH_SCALAR.items()},
    "Divs": (FLOATS, BINARY["Div"][1]),
    "LeakyRelu": (FLOATS, BINARY["Prelu"][1]),
    "Axpy": (FLOATS, BINARY["MulAddDst"][1]),
    "Ands": (["uint16_t"], BINARY["And"][1]),
    "Ors": (["uint16_t"], BINARY["Or"][1]),
    "ShiftLeft": (INTEGERS, lambda d, a, b: a << b),
    "ShiftRight": (INTEGERS, lambda d, a, b: a >> b),
}
OPERATIONS = {**UNARY, **BINARY, **SCALAR_FORMS}


def snippet(name, type_name, form):
    sources = "a" if name in UNARY else "a, b" if name in BINARY else f"a, {type_name}({SCALAR})"
    strides = "{p[3], p[4], p[5], p[6], p[7], p[8]}" if name in BINARY else (
        "{p[3], p[4], p[6], p[7]}")
    statement = {
        "count": f"{name}(d, {sources}, p[0])",
        "repeat": f"if (p[9]) SetMaskCount(); if (p[10]) {name}(d, {sources}, (uint64_t *)p, p[2], "
                  f"{strides}); else {name}(d, {sources}, p[0], p[2], {strides})",
    }[form]
    return statement, type_name, type_name, type_name


@pytest.fixture(scope="module")
def snippets(tmp_path_factory):
    wanted = [snippet(name, type_name, form) for name, (types, _) in OPERATIONS.items()
              for type_name in types for form in ("count", "repeat")]
    return Snippets(tmp_path_factory.mktemp("arithmetic"), wanted, soc="950")


def operands(random, name, type_name):
    d, a, b = (random_tensor(random, type_name) for _ in range(3))
    return d, a, np.full_like(b, SCALAR) if name in SCALAR_FORMS else b


@pytest.mark.parametrize("name", OPERATIONS)
def test_count_form(snippets, name):
    random = np.random.default_rng(1)
    types, oracle = OPERATIONS[name]
    for type_name in types:
        d, a, b = operands(random, name, type_name)
        for count in (0, 1, random.integers(2, len(d)), len(d)):
            expected = d.copy()
            expected[:count] = oracle(d, a, b)[:count]
            assert_same(snippets.run(snippet(name, type_name, "count"), d, a, b, [count]), expected)


@pytest.mark.parametrize("name", OPERATIONS)
def test_repeat_forms(snippets, name):
    random = np.random.default_rng(2)
    types, oracle = OPERATIONS[name]
    for type_name in (candidate for candidate in types if candidate != "uint8_t"):
        size = np.dtype(DTYPES[type_name]).itemsize
        for mask_kind in ("bits", "prefix", "counter") * 2:
            d, a, b = operands(random, name, type_name)
            repeats = random.integers(1, 12)
            lanes, mask = random_mask(random, 256 // size)
            count = len(lanes) * repeats
            if mask_kind == "prefix":
                lanes, mask = np.arange(len(lanes)), [len(lanes), 0]
            elif mask_kind == "counter":
                lanes, mask = np.arange(256 // size), [count, 0]
            block = [random.integers(1, 4), *random.integers(0, 4, 2)]
            repeat = [8 * block[0] + random.integers(3), *random.integers(0, 20, 2)]
            at_d, at_a, at_b = (lane_indices(lanes, repeats, *strides, size).ravel()[:count]
                                for strides in zip(block, repeat))
            expected = d.copy()
            expected[at_d] = oracle(d[at_d], a[at_a], b[at_b])
            parameters = [*mask, repeats, *block, *repeat, mask_kind == "counter",
                          mask_kind == "bits"]
            actual = snippets.run(snippet(name, type_name, "repeat"), d, a, b, parameters)
            assert_same(actual, expected)


SPECIAL = np.array([0.0, -0.0, 1, -1, 65504, -65504, 6e-8, np.inf, -np.inf, np.nan], np.float16)


@pytest.mark.parametrize("name", ["Add", "Sub", "Mul", "Div", "Max", "Sqrt", "Ln"])
@pytest.mark.parametrize("type_name", FLOATS)
def test_vector_instructions_and_the_scalar_tail_give_the_same_bits(snippets, name, type_name):
    """One lane is too few for a vector, so it takes the scalar path."""
    d, _, _ = operands(np.random.default_rng(3), name, type_name)
    special = np.append(SPECIAL, -SPECIAL[-1]).astype(d.dtype)
    a, b = (np.resize(values, len(d)) for values in np.meshgrid(special, special))
    call, count = snippet(name, type_name, "count"), len(special) ** 2
    together = snippets.run(call, d, a, b, [len(d)])[:count]
    alone = [snippets.run(call, d, np.roll(a, -i), np.roll(b, -i), [1])[0] for i in range(count)]
    assert together.tobytes() == np.array(alone).tobytes()
    assert {nan.tobytes() for nan in together[np.isnan(together)]} == {special[-2].tobytes()}


@pytest.mark.parametrize("soc", ["910B1", "310B1"])
def test_float16_overflows_or_saturates_by_chip(tmp_path, soc):
    names = ["Add", "Sub", "Mul", "Div", "Exp", "Ln", "Sqrt", "Abs", "Relu"]
    snippets = Snippets(tmp_path, [snippet(name, "half", "count") for name in names], soc)
    a, b = (grid.ravel() for grid in np.meshgrid(SPECIAL, SPECIAL))
    for name in names:
        expected = OPERATIONS[name][1](a, a, b).astype(np.float16)
        if soc == "310B1":
            expected = np.nan_to_num(expected)
        assert_same(snippets.run(snippet(name, "half", "count"), a, a, b, [len(a)]), expected)


def arm_reciprocal_estimate(value):
    fraction, exponent = np.frexp(np.abs(value.astype(np.float64)))
    scaled = (fraction * 512).astype(np.int64) * 2 + 1
    return np.copysign(np.ldexp((2**19 // scaled + 1) // 2 / 256, -exponent), value)


def test_reciprocal_and_rsqrt_are_eight_bit_estimates(tmp_path):
    reciprocal = ("Reciprocal(d, a, p[0])", "half", "half", "half")
    rsqrt = ("Rsqrt(d, a, p[0])", "half", "half", "half")
    snippets = Snippets(tmp_path, [reciprocal, rsqrt])
    a = np.arange(0x2000, 0x4000, dtype=np.uint16).view(np.float16)
    assert_same(snippets.run(reciprocal, a, -a, parameters=[len(a)]), arm_reciprocal_estimate(-a))
    error = snippets.run(rsqrt, a, a, parameters=[len(a)]) * np.sqrt(a.astype(np.float64)) - 1
    assert 2**-10 < np.abs(error).max() < 2**-8

    edges = np.array([1, 4, 0.0, -0.0, np.inf, np.nan], np.float16)
    assert_same(snippets.run(reciprocal, edges, edges, parameters=[6]),
                [511 / 512, 511 / 2048, np.inf, -np.inf, 0, np.nan])
    assert_same(snippets.run(rsqrt, edges, edges, parameters=[6]),
                [511 / 512, 511 / 1024, np.inf, -np.inf, 0, np.nan])


@pytest.mark.parametrize("call, sign", [("AddReluCast", 1), ("SubReluCast", -1)])
def test_a_rectified_sum_is_narrowed(tmp_path, call, sign):
    kernels = Kernels(tmp_path, f"""KERNEL(k) {{
        LocalTensor<float> wide(TPosition::VECCALC, 0, 32);
        LocalTensor<half> narrow(TPosition::VECCALC, 128, 16);
        DataCopy(wide, global<float>(arguments[0]), 32);
        PipeBarrier<PIPE_ALL>();
        {call}(narrow, wide, wide[16], 16);
        PipeBarrier<PIPE_ALL>();
        DataCopy(global<half>(arguments[1]), narrow, 16); }}""")
    a, b = np.random.default_rng(1).normal(size=(2, 16)).astype(np.float32)
    run = kernels.run("k", [np.stack([a, b])], [np.zeros(16, np.float16)])
    np.testing.assert_array_equal(run.output, relu(a + sign * b).astype(np.float16))
