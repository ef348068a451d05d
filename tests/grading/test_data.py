"""What the data stage's script makes of a problem."""

import json

import numpy as np
import pytest

from support.grading import Refused, from_bfloat16, make_cases
from support.paths import PROBLEMS

RANGES = {
    **{name: [-3, 3] for name in ("float16", "bfloat16", "float32", "float64", "complex64")},
    **{f"int{bits}": [-128, 128] for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": [0, 256] for bits in (8, 16, 32, 64)},
    "bool": [0, 2],
}
IDENTITY = "def reference(x):\n    return x\n"


def make(grading, folder, inputs, reference=IDENTITY, hidden=(), precision="mixed_tolerance"):
    """Makes one case for each description of x."""
    tensors = [[{"name": name, "type": list(RANGES)}] for name in "xy"]
    operator = {"op": "Copy", "input_desc": tensors[0], "output_desc": tensors[1]}
    cases = [
        {"name": f"c{number}", "hidden": number in hidden, "inputs": {"x": tensor}}
        for number, tensor in enumerate(inputs)
    ]
    settings = {"title": "", "title_zh": "", "precision": precision, "cases": cases}
    (folder / "operator.json").write_text(json.dumps([operator]))
    (folder / "problem.json").write_text(json.dumps(settings))
    (folder / "reference.py").write_text(reference)
    make_cases(folder, grading.load(folder))


def read_case(folder, number, dtype, expected_dtype=np.float64):
    return (
        np.fromfile(folder / f"cases/{number}/input_0.bin", dtype),
        np.fromfile(folder / f"expected/{number}/output_0.bin", expected_dtype),
    )


def test_every_type_is_drawn_in_range_and_compares(grading, folder):
    shapes = [[63, 69], []]
    inputs = [
        {"dtype": dtype, "shape": shape, "range": span}
        for shape in shapes
        for dtype, span in RANGES.items()
    ]
    make(grading, folder, inputs)
    for number, tensor in enumerate(inputs):
        dtype, (low, high) = tensor["dtype"], tensor["range"]
        stored, expected = read_case(folder, number, dtype.replace("bfloat", "uint"), np.uint8)
        values = from_bfloat16(stored) if dtype == "bfloat16" else stored.real
        assert values.size == np.prod(tensor["shape"])
        assert low <= values.min() and values.max() < high, dtype
        assert grading.passes("mixed_tolerance", dtype, expected, stored), dtype
        if tensor["shape"]:
            assert not grading.passes("mixed_tolerance", dtype, expected, stored[::-1]), dtype


def test_values_depend_on_the_seed_and_the_case_alone(grading, tmp_path):
    problem = grading.load(PROBLEMS / "sinh")
    problem["cases"] *= 2
    drawn = []
    for seed in ("01" * 32, "01" * 32, "02" * 32):
        make_cases(tmp_path, problem, seed)
        drawn.append([read_case(tmp_path, number, np.float16)[0].tobytes() for number in (0, 1)])
    assert drawn[0] == drawn[1]
    assert len({*drawn[1], *drawn[2]}) == 4
    assert [path.name for path in (tmp_path / "cases/0/plan").iterdir()] == ["case.json"]


@pytest.mark.parametrize("dtype", ["float16", "int32"])
def test_each_part_of_an_axis_has_its_own_range(grading, folder, dtype):
    parts = [{"length": 1, "range": [-20, -10]}, {"length": 4, "range": [10, 20]}]
    tensor = {"dtype": dtype, "shape": [5, 5], "parts": parts}
    make(grading, folder, [tensor, tensor | {"axis": 0}])
    by_column, by_row = (read_case(folder, number, dtype)[0].reshape(5, 5) for number in (0, 1))
    for values in (by_column.T, by_row):
        assert -20 <= values[0].min() and values[0].max() < -10
        assert 10 <= values[1:].min() and values[1:].max() < 20


def test_an_even_draw_has_one_value_in_each_step_of_its_range(grading, folder):
    tensor = {"dtype": "float64", "shape": [10, 100], "range": [-500, 500], "evenly": True}
    make(grading, folder, [tensor, tensor, tensor | {"shape": []}])
    first, second = (np.floor(read_case(folder, number, np.float64)[0]) for number in (0, 1))
    assert sorted(first) == sorted(second) == list(range(-500, 500))
    assert list(first) != list(second)


def test_a_tolerance_is_asked_for_only_by_the_rule_that_needs_it(grading, folder):
    inputs = [{"dtype": "float32", "shape": [3], "values": [1, 2, "nan"]}]
    with pytest.raises(Refused, match="there is no function named tolerance"):
        make(grading, folder, inputs, precision="error_bound")
    negative = IDENTITY + "def tolerance(x):\n    return -x\n"
    make(grading, folder, inputs, negative)
    with pytest.raises(Refused, match="returned a negative number"):
        make(grading, folder, inputs, negative, precision="error_bound")
    doubling = IDENTITY + "def tolerance(x):\n    x *= 2\n    return x\n"
    make(grading, folder, inputs, doubling, precision="error_bound")
    assert list(np.fromfile(folder / "expected/0/tolerance_0.bin", np.float32)) == [2, 4, 0]
    np.testing.assert_equal(read_case(folder, 0, np.float32)[1], [1, 2, np.nan])


def test_listed_values_and_what_overflows_the_type(grading, folder):
    inputs = [{"dtype": "float16", "shape": [4], "values": ["nan", "-inf", 40000, 1]}]
    make(grading, folder, inputs, "def reference(x):\n    return x.astype(float) * 2.1\n")
    np.testing.assert_equal(read_case(folder, 0, np.float16)[1], [np.nan, -np.inf, np.inf, 2.1])


def test_prepare_reshapes_the_inputs_and_the_reference_cannot(grading, folder):
    reference = "def prepare(generator, x):\n    return sorted(x)\n"
    reference += "def reference(x):\n    x += 1\n    return x\n"
    make(grading, folder, [{"dtype": "int32", "shape": [3], "values": [3, 1, 2]}], reference)
    np.testing.assert_equal(read_case(folder, 0, np.int32, np.int32), [[1, 2, 3], [2, 3, 4]])


@pytest.mark.parametrize(
    "body, message",
    [
        ("return x +", "reference.py: SyntaxError: invalid syntax (reference.py, line 2)"),
        ("return x, x", 'reference.py, case "c0": ValueError: reference() returned 2 tensors'),
        ("return x[1:]", "returned int32 [0] for y, which the case gives as int32 [1]"),
        ("raise KeyError(x[0])", 'reference.py, line 2, case "c0": KeyError: 0\n'),
        ("print(x); assert x < 1, x; return x", 'line 2, case "c1": AssertionError\n'),
    ],
)
def test_a_broken_reference_is_explained_without_hidden_values(grading, folder, body, message):
    inputs = [{"dtype": "int32", "shape": [1], "values": [value]} for value in (0, 4711)]
    with pytest.raises(Refused) as caught:
        make(grading, folder, inputs, f"def reference(x):\n    {body}\n", hidden=[1])
    assert message in str(caught.value) and "4711" not in str(caught.value)


@pytest.mark.parametrize(
    "name, exact",
    [("sinh", np.sinh), ("sigmoid", lambda x: 1 / (1 + np.exp(-x))), ("tanh", np.tanh)],
)
def test_an_exam_takes_the_exact_answer_and_no_lazy_one(grading, tmp_path, name, exact):
    problem = grading.load(PROBLEMS / name)
    make_cases(tmp_path, problem)
    x, expected = read_case(tmp_path, 0, np.float16)

    def passes(answer):
        stored = answer.astype(np.float16)
        rule, offset = problem["precision"], problem["divisor_offset"]
        return grading.passes(rule, "float16", expected, stored, offset)

    assert passes(exact(x.astype(np.float64)))
    assert not any(map(passes, (x, np.zeros_like(x), np.full_like(x, np.median(expected)))))


@pytest.mark.parametrize("prepare_draws_again", [False, True])
def test_timed_launches_are_fresh_except_for_what_the_tiling_reads(
    grading, folder, prepare_draws_again
):
    inputs = [{"name": name, "type": ["float32"]} for name in ("x", "scale")]
    operator = {"op": "Scale", "input_desc": inputs, "output_desc": [inputs[0] | {"name": "y"}]}
    tensor = {"dtype": "float32", "shape": [16], "range": [1, 2]}
    settings = {"title": "", "title_zh": "", "precision": "mixed_tolerance"}
    settings["tiling_inputs"] = ["scale"]
    settings["cases"] = [{"name": "only", "inputs": {"x": tensor, "scale": tensor}}]
    reference = "def reference(x, scale):\n    return x * scale\n"
    if prepare_draws_again:
        reference += "def prepare(generator, x, scale):\n    return x, generator.random(16)\n"
    (folder / "operator.json").write_text(json.dumps([operator]))
    (folder / "problem.json").write_text(json.dumps(settings))
    (folder / "reference.py").write_text(reference)
    problem = grading.load(folder)
    problem["cases"][0]["timed_launches"] = 3
    make_cases(folder, problem)

    scale = np.fromfile(folder / "cases/0/plan/input_1.bin", np.float32)
    drawn = set()
    for launch in ("0", "0/0", "0/1", "0/2"):
        x, y = read_case(folder, launch, np.float32)
        assert (folder / f"cases/{launch}/input_1.bin").read_bytes() == scale.tobytes()
        assert (y == x * scale).all()
        drawn.add(x.tobytes())
    assert len(drawn) == (1 if prepare_draws_again else 4)
