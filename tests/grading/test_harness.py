"""Real operators through the whole pipeline: the shipped projects, and one with every feature."""

import json
import shutil
import subprocess

import pytest

from support.edits import HOST, Project
from support.paths import BIN, BUILD, PROBLEMS, PROJECTS
from support.pool import pack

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
    "overrun": ("runtime_error", "outside an output"),
    "tiling_fails": ("runtime_error", "GRAPH_SUCCESS"),
    "tiling_exits": ("runtime_error", "ended the program"),
    "no_blocks": ("runtime_error", "SetBlockDim"),
    "huge_workspace": ("memory_limit", "workspace"),
}


def grade(project, scratch, worker=BIN / "npu-worker", **request):
    (scratch / "upload.tar").write_bytes(pack(project))
    command = [worker, "local", "--job", json.dumps(request), scratch / "upload.tar"]
    run = subprocess.run(command, capture_output=True, check=True, timeout=300)
    return json.loads(run.stdout.splitlines()[-1])["job"]


def worker_with(problem):
    """Returns a worker whose prefix has only this problem."""
    prefix = problem.parents[3]
    (prefix / "bin").mkdir()
    (prefix / "lib").symlink_to(BUILD / "lib")
    return shutil.copy(BIN / "npu-worker", prefix / "bin")


def copy_problem(name, prefix):
    return shutil.copytree(PROBLEMS / name, prefix / "share/npupool/problems" / name)


def write_cases(problem, cases, **settings):
    path = problem / "problem.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | settings | {"cases": cases}))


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
    problem = copy_problem(name, tmp_path)
    (exam,) = json.loads((problem / "problem.json").read_bytes())["cases"]
    ragged = [
        {"name": str(shape), "inputs": {"x": exam["inputs"]["x"] | {"shape": shape}}}
        for shape in ([], [17], [63, 69], [3, 5, 7, 11, 131])
    ]
    write_cases(problem, [exam, *ragged])
    job = grade(problem / "solution", tmp_path, worker_with(problem), soc=soc)
    assert (job["verdict"], job["score"], len(job["cases"])) == ("accepted", 100, 5), job
    assert job["findings"] == []


@pytest.mark.parametrize("name", EXAMS)
def test_a_starter_builds_and_is_told_that_it_wrote_nothing(tmp_path, name):
    job = grade(PROBLEMS / name / "starter", tmp_path)
    assert (job["verdict"], job["problem"]) == ("wrong_answer", name), job
    assert "written" in job["message"]


def test_an_operator_with_every_feature_and_each_fault(tmp_path):
    problem = copy_problem("sinh", tmp_path)
    types = {"a": "fp32", "b": "int32", "c": "int64", "s": "fp32", "t": "int8"}
    tensors = [{"name": name, "type": [dtype]} for name, dtype in types.items()]
    operator = {"op": "BlendCustom", "input_desc": tensors[:3], "output_desc": tensors[3:]}
    operator["attr"] = [
        {"name": name, "type": kind, "default_value": value}
        for name, (kind, value) in ATTRIBUTES.items()
    ]
    (problem / "operator.json").write_text(json.dumps([operator]))
    (problem / "reference.py").write_text(BLEND_REFERENCE)
    cases = [*map(blend_case, FAULTS), blend_case("wrong_sign", hidden=True)]
    write_cases(problem, cases, precision="mixed_tolerance", tiling_inputs=["c"])

    job = grade(PROJECTS / "blend", tmp_path, worker_with(problem))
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
    assert not {"elements", "mismatched", "mismatches"} & set(results["secret"])
    assert "4347" not in json.dumps(results["secret"])


def test_a_misfit_that_only_the_build_reveals_is_refused(tmp_path):
    project = Project(tmp_path)
    loop = 'for (auto name : {"axis"}) this->Attr(name).Int();'
    project.replace(HOST, "this->SetInferShape", f"{loop}\nthis->SetInferShape")
    job = grade(project.folder, tmp_path)
    assert job["verdict"] == "invalid_submission"
    assert "gives the call (aclTensor*, int64_t, aclTensor*," in job["message"]
