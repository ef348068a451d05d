"""Real operators through the whole pipeline: the shipped projects, and one with every feature."""

import json
import shutil

import pytest

from support.edits import HOST, KERNEL, Project
from support.grading import wrong_solution
from support.local import Installation, run_local
from support.paths import PROBLEMS, PROJECTS

EXAMS = ["sinh", "sigmoid", "tanh"]
ATTRIBUTES = {
    "fault": ("string", "none"),
    "whole": ("int", -3),
    "scale": ("float", 1.5),
    "negate": ("bool", True),
    "wholes": ("list_int", [10, 20]),
    "fractions": ("list_float", [0.25, 0.5]),
    "flags": ("list_bool", [True, False, True]),
}
BLEND_REFERENCE = """
import numpy as np

def reference(a, b, c, fault, whole, scale, negate, wholes, fractions, flags):
    shift = whole + sum(wholes) + sum(fractions) + sum(flags) + c[1]
    return a.astype(float) * (-scale if negate else scale) + shift, np.where(b < 0, -1, 1)
"""
FAULTS = {
    "none": ("accepted", ""),
    "fill_padding": ("accepted", ""),
    "skip_last": ("wrong_answer", "written"),
    "wrong_sign": ("wrong_answer", "Output t is wrong: 1 of 4347 values differ"),
    "overrun": ("runtime_error", "reaches bytes 4384 to 4384 of signs"),
    "tiling_fails": ("runtime_error", "GRAPH_SUCCESS"),
    "tiling_exits": ("runtime_error", "ended the program"),
    "no_blocks": ("runtime_error", "SetBlockDim"),
    "huge_workspace": ("memory_limit", "workspace"),
}


def blend_case(fault, hidden=False):
    inputs = {
        "a": {"shape": [63, 69], "range": [-5, 5]},
        "b": {"shape": [63, 69], "range": [-100, 100]},
        "c": {"shape": [2], "range": [100, 200]},
    }
    name = "secret" if hidden else fault
    return {"name": name, "hidden": hidden, "inputs": inputs, "attributes": {"fault": fault}}


@pytest.mark.parametrize("name, soc", zip(EXAMS, ["ascend910b", "ascend310b", "ascend910b"]))
def test_a_solution_passes_its_exam_and_any_length(tmp_path, name, soc):
    installation = Installation(tmp_path, name)
    shapes = [[8, 2048], [], [17], [63, 69], [3, 5, 7, 11, 131]]
    installation.change(cases=[installation.case_of_shape(str(shape), shape) for shape in shapes])
    job = run_local(installation.problem / "solution", worker=installation.worker, soc=soc)
    assert (job["verdict"], job["score"], len(job["cases"])) == ("accepted", 100, 5), job
    assert job["findings"] == []


@pytest.mark.parametrize("name", EXAMS)
def test_a_starter_builds_and_is_told_that_it_wrote_nothing(tmp_path, name):
    job = run_local(shutil.copytree(PROBLEMS / name / "starter", tmp_path / name))
    assert (job["verdict"], job["problem"]) == ("wrong_answer", name), job
    assert "written" in job["message"]


def test_an_operator_with_every_feature_and_each_fault(tmp_path):
    installation = Installation(tmp_path, "sinh")
    types = {"a": "fp32", "b": "int32", "c": "int64", "s": "fp32", "t": "int8"}
    tensors = [{"name": name, "type": [dtype]} for name, dtype in types.items()]
    operator = {"op": "BlendCustom", "input_desc": tensors[:3], "output_desc": tensors[3:]}
    operator["attr"] = [
        {"name": name, "type": kind, "default_value": value}
        for name, (kind, value) in ATTRIBUTES.items()
    ]
    (installation.problem / "operator.json").write_text(json.dumps([operator]))
    (installation.problem / "reference.py").write_text(BLEND_REFERENCE)
    cases = [*map(blend_case, FAULTS), blend_case("wrong_sign", hidden=True)]
    installation.change(cases=cases, precision="mixed_tolerance", tiling_inputs=["c"])

    project = shutil.copytree(PROJECTS / "blend", tmp_path / "blend")
    job = run_local(project, worker=installation.worker)
    results = {case["name"]: case for case in job["cases"]}
    for fault, (verdict, words) in FAULTS.items():
        assert results[fault]["verdict"] == verdict, (results[fault], job["message"])
        assert words in (results[fault].get("message") or ""), results[fault]

    (mismatch,) = results["wrong_sign"]["mismatches"]["worst"]
    inputs = mismatch.pop("inputs")
    sign = -1 if inputs["b"] < 0 else 1
    assert set(inputs) == {"a", "b"}
    assert mismatch == dict(output="t", index=70, position=[1, 1], expected=sign, actual=5)
    assert results["secret"]["verdict"] == "wrong_answer"
    assert not {"elements", "mismatched", "mismatches", "series"} & set(results["secret"])
    assert "limit_used" not in results["secret"]
    assert results["none"]["limit_used"] < 1 < results["wrong_sign"]["limit_used"]
    assert "4347" not in json.dumps(results["secret"])


def test_a_changed_input_fails_unless_the_problem_lets_it_be_written(tmp_path):
    installation = Installation(tmp_path, "sinh")
    project = wrong_solution("sinh", "overwrites-input", tmp_path / "project")
    (case,) = run_local(project, worker=installation.worker)["cases"]
    assert (case["verdict"], case["mismatched"]) == ("wrong_answer", 0)
    assert "changed its input x: 16384 of 16384 values, the first at index 0." in case["message"]
    assert "改写了输入 x：16384 个值中有 16384 个被改变" in case["message_zh"]
    installation.change(writable_inputs=["x"])
    assert run_local(project, worker=installation.worker)["verdict"] == "accepted"


def test_one_changed_input_value_is_found(tmp_path):
    project = Project(tmp_path)
    project.replace(KERNEL, "kernel.Process();", """kernel.Process();
        if (GetBlockIdx() == GetBlockNum() - 1) ((__gm__ uint16_t *)x)[16383] ^= 1;""")
    (case,) = run_local(project.folder)["cases"]
    assert "changed its input x: 1 of 16384 values, the first at index 16383." in case["message"]


def test_a_misfit_that_only_the_build_reveals_is_refused(tmp_path):
    project = Project(tmp_path)
    loop = 'for (auto name : {"axis"}) this->Attr(name).Int();'
    project.replace(HOST, "this->SetInferShape", f"{loop}\nthis->SetInferShape")
    job = run_local(project.folder)
    assert job["verdict"] == "invalid_submission"
    assert "gives the call (aclTensor*, int64_t, aclTensor*," in job["message"]
