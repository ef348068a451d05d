"""The shipped problems accept their solutions and tell the usual mistakes apart, through npuctl."""

import shutil

import pytest

from support.local import run_local
from support.npuctl import npuctl, npuctl_json
from support.paths import PROBLEMS
from support.toolkit import replace

# The smallest chip runs every row on one core, and saturates float16.
SOCS = {"sinh-any": "910B1", "add": "310B1", "gelu": "310B1", "reduce-sum": "910B1",
        "softmax": "310B1", "layernorm": "910B1", "matmul": "910B1",
        "matmul-leakyrelu": "910B4", "scopy": "910B1"}


def submit(learner, folder, *options, status=0):
    return npuctl_json(learner.environment, "submit", folder, *options, status=status)


def solution_of(name, tmp_path):
    return shutil.copytree(PROBLEMS / name / "solution", tmp_path / "project")


def verdicts(job):
    return {case["name"]: case["verdict"] for case in job["cases"]}


@pytest.mark.parametrize("name", SOCS)
def test_a_solution_is_accepted(learner, name):
    job = submit(learner, PROBLEMS / name / "solution", "--problem", name, "--soc", SOCS[name])
    assert (job["verdict"], job["score"]) == ("accepted", 100)
    assert {case["hidden"] for case in job["cases"]} == {True, False}
    assert {finding["severity"] for finding in job["findings"]} <= {"hint"}
    assert all(case["kernel_us"] for case in job["cases"])


# A row of one element, or too few rows, would make the answer easy to guess.
@pytest.mark.parametrize("name", ["softmax", "layernorm", "reduce-sum"])
def test_no_guess_earns_a_case_of_a_problem_with_rows(tmp_path, name):
    job = run_local(solution_of(name, tmp_path), problem=name, seed="ab" * 32, guesses=True)
    assert len(job["guesses"]) == len(job["cases"]) > 0
    assert [case for case, passed in job["guesses"].items() if any(passed.values())] == []


# The starter of sinh-any is that of sinh, which has its own test.
@pytest.mark.parametrize("name", [name for name in SOCS if name != "sinh-any"])
def test_a_starter_builds_and_finds_its_problem(learner, tmp_path, name):
    npuctl(learner.environment, "init", name, tmp_path / "project")
    job = submit(learner, tmp_path / "project", "--practice", status=1)
    assert (job["verdict"], job["problem"]) == ("wrong_answer", name)


def test_sigmoid_passes_through_div_and_fails_through_reciprocal(learner, tmp_path):
    project = solution_of("sigmoid", tmp_path)
    assert submit(learner, project)["verdict"] == "accepted"
    line = replace(project / "op_kernel/sigmoid_custom.cpp",
                   "Div(y, onesBuffer.Get<half>(), y, count)", "Reciprocal(y, y, count)")
    job = submit(learner, project, status=1)
    assert job["verdict"] == "wrong_answer"
    assert [f["line"] for f in job["findings"] if f["kind"] == "precision"] == [line]


def test_dropping_the_tail_passes_sinh_and_fails_sinh_any(learner, tmp_path):
    project = solution_of("sinh", tmp_path)
    replace(project / "op_kernel/sinh_custom.cpp",
            "offset < length;", "offset + tileLength <= length;")
    assert submit(learner, project)["verdict"] == "accepted"
    job = submit(learner, project, "--problem", "sinh-any", status=1)
    assert job["verdict"] == "wrong_answer"
    assert [name for name, verdict in verdicts(job).items() if verdict == "accepted"] == ["aligned"]
