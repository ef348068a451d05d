"""Problem folders as authors write them."""

import json
import shutil

import pytest

from support.grading import Refused
from support.paths import BUILD, PROBLEMS

TEXT_FILES = ["problem.json", "operator.json", "reference.py", "statement.md", "statement.zh.md"]
NAME = '"name": "exam"'
RANGE = '"range": [1, 10], "evenly": true'
PART = '{"length": 2048, "range": [1, 10]}'
SHAPE = "[8, 2048]"


def replace(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def refusal(grading, *arguments):
    with pytest.raises(Refused) as caught:
        grading.load(*arguments)
    return str(caught.value)


def test_the_shipped_exams(grading):
    problems = grading.load(BUILD / "share/npupool/problems", "problem_load_all")
    by_id = {problem["id"]: problem for problem in problems}
    for name, span in {"sinh": [1, 10], "sigmoid": [-3, 3], "tanh": [-3, 3]}.items():
        problem = by_id[name]
        tensor = {"dtype": "float16", "shape": [8, 2048]}
        assert problem["operator"]["op"] == f"{name.title()}Custom" and problem["default"]
        assert problem["precision"] == "training_sample"
        assert problem["divisor_offset"] == (0.001 if name == "tanh" else 0)
        assert problem["cases"] == [
            {
                "name": "exam",
                "hidden": False,
                "weight": 1,
                "inputs": [tensor | {"name": "x", "range": span, "evenly": True, "tiling": False}],
                "outputs": [tensor | {"name": "y"}],
                "attributes": [],
            }
        ]
        assert "TODO" in problem["starter"][f"op_kernel/{name}_custom.cpp"]
        assert "DataCopyPad" not in json.dumps(problem)


def test_files_saved_on_windows_and_macos_read_the_same(grading, folder):
    for name in [*TEXT_FILES, "starter/op_host/sinh_custom.cpp"]:
        text = (folder / name).read_text(encoding="utf-8")
        (folder / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    (folder / "starter/.DS_Store").write_bytes(b"\0\xff")
    assert grading.load(folder) == grading.load(PROBLEMS / "sinh")


@pytest.mark.parametrize("name", TEXT_FILES)
def test_a_missing_or_undecodable_file_is_named(grading, folder, name):
    (folder / name).write_bytes("双曲正弦".encode("gbk"))
    assert f"{name}: the text is not UTF-8" in refusal(grading, folder)
    (folder / name).unlink()
    assert f"{name}: the file is missing" in refusal(grading, folder)


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ('"default": true,', '"default": true', "line 5: this is not valid JSON"),
        ('"default": true', '"default": "yes"', '"default" must be true or false'),
        ('"title": "Hyperbolic sine",', "", '"title" is missing'),
        ("training_sample", "loose", "Choose one of: mixed_tolerance, relative_error, training"),
        ('"training_sample"', '"relative_error", "divisor_offset": 0.1', "training_sample only"),
        ('"default"', '"tiling_inputs": ["y"], "default"', "names of the operator's inputs"),
        ('"default"', '"writable_inputs": ["y"], "default"', '"writable_inputs" must list names'),
        (NAME, NAME + ', "hiden": true', 'cases[0] "exam": "hiden" is unknown. Known here: name'),
        (NAME, NAME + ', "hidden": false, "hidden": true', '"hidden" is given twice'),
        (NAME, NAME + ', "hidden": true', "needs a case that is not hidden"),
        (NAME, NAME + ', "hidden": null', '"hidden" must be true or false'),
        (NAME, NAME + ', "weight": 0', '"weight" must be above 0'),
        (NAME, NAME + ', "attributes": {"axis": 1}', 'attributes: "axis" is unknown'),
        (NAME, NAME + ', "outputs": {"z": {}}', 'outputs: "z" is unknown. Known here: y'),
        ("}}}", '}}}, {"name": "exam"}', "an earlier case has this name"),
        ('"float16"', '"float17"', 'inputs: x: the type "float17" is unknown'),
        ('"float16"', '"int32"', "operator.json does not have this combination of types"),
        (SHAPE, "[8, 2.5]", "whole numbers"),
        (SHAPE, "[8, -1]", "every dimension must be 1 or more"),
        (SHAPE, "[4294967296, 4294967296]", "at most 67108864 elements"),
        (RANGE, '"range": [10, 1]', "low below high"),
        (RANGE, '"range": [1, 100000]', "two float16 numbers"),
        (RANGE, '"values": [1]', "must list 16384 elements"),
        (", " + RANGE, "", 'give one of "range", "parts" and "values"'),
        (RANGE, f'{RANGE}, "parts": [{PART}]', 'give one of "range", "parts" and "values"'),
        (RANGE, '"values": [1], "evenly": true', '"evenly" is for floating-point values drawn'),
        (RANGE, RANGE + ', "axis": 0', '"axis" is for "parts" only'),
        (RANGE, '"parts": []', "add up to 0, but the axis has 2048"),
        (RANGE, f'"parts": [{PART}], "axis": 0', "add up to 2048, but the axis has 8"),
        (RANGE, f'"parts": [{PART}], "axis": 2', "the shape has no axis 2"),
        (RANGE, f'"parts": [{PART}], "axis": 0.5', "the shape has no axis 0.5"),
        (f"{SHAPE}, {RANGE}", f'[], "parts": [{PART}]', "the shape has no axis -1"),
        (RANGE, f'"parts": [{PART}, [1, 2]]', "x: parts[1]: this must be an object"),
        (RANGE, '"parts": [{"length": 0, "range": [1, 2]}]', '"length" must be a whole number'),
        (RANGE, '"parts": [{"length": 2048, "range": [2, 1]}]', 'parts[0]: "range" must be'),
    ],
)
def test_a_mistake_in_the_settings_is_named(grading, folder, old, new, cause):
    replace(folder / "problem.json", old, new)
    message = refusal(grading, folder)
    assert message.startswith(str(folder / "problem.json")) and cause in message


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ('"y"', '"x"', '"x" is used twice'),
        ("SinhCustom", "Sinh Custom", "must be a C identifier"),
        ('"required"', '"dynamic"', 'param_type of "x" must be "required"'),
        ('["fp16"]', '["fp16", "fp32"]', "as long as every other"),
        ("fp16", "fp17", 'type 1 of "x" is unknown'),
        ("ND", "NCHW", "must be ND"),
        ('"language"', '"attr": [{"name": "a", "type": "tensor"}], "language"', "must be int,"),
    ],
)
def test_a_mistake_in_the_operator_is_named(grading, folder, old, new, cause):
    replace(folder / "operator.json", old, new)
    message = refusal(grading, folder)
    assert message.startswith(str(folder / "operator.json")) and cause in message


def test_a_starter_cannot_link_to_the_solution(grading, folder):
    (folder / "starter/answer").symlink_to("../solution")
    assert "answer: a starter cannot hold links" in refusal(grading, folder)


def test_an_operator_has_one_default_problem(grading, folder):
    shutil.copytree(folder, folder.with_name("sinh2"))
    message = refusal(grading, folder.parent, "problem_load_all")
    assert message == 'sinh2/problem.json: "sinh" is already the default for SinhCustom.'
