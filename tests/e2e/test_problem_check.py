"""Making a problem and proving it, through npuctl."""

import json
import shutil
import signal

import pytest

from support.edits import KERNEL, SOLUTION, Project
from support.npuctl import finish, npuctl, npuctl_json, read_until, start_npuctl
from support.paths import PROBLEMS
from support.problems import add_wrong, change_problem, copy_bare_problem, copy_problem


@pytest.fixture
def teacher(pool):
    return pool.add_user(role="instructor")


def check(teacher, folder, seeds=1, status=0):
    arguments = "problem", "check", folder, "--seeds", str(seeds)
    return npuctl_json(teacher.environment, *arguments, status=status)


def outcomes(proof):
    return {check["name"]: check["outcome"] for check in proof["checks"]}


def messages(proof):
    return {check["name"]: check["message"] for check in proof["checks"]}


def test_a_new_problem_is_proved_published_and_replayed(pool, teacher, tmp_path):
    folder = tmp_path / "week-1"
    npuctl(teacher.environment, "problem", "new", folder, "--like", "sinh")
    npuctl(teacher.environment, "problem", "new", folder, status=2)
    pushed = npuctl_json(teacher.environment, "problem", "push", folder, "--seeds", "2")
    assert (pushed["version"], pushed["check"]["seeds"]) == (1, 2)
    wrong = [f"wrong/{path.name}" for path in (PROBLEMS / "sinh/wrong").iterdir()]
    rows = ["solution", "margin", "zeros", "constant", "copy", *wrong, "starter"]
    assert outcomes(pushed["check"]) == dict.fromkeys(rows, "passed")

    learner = pool.add_user()
    project = Project(tmp_path)
    project.replace(KERNEL, "0.5F", "0.25F")
    wrong = learner.grade(project.folder, problem="week-1")
    learner.grade(SOLUTION, problem="week-1")
    assert learner.name in npuctl(learner.environment, "leaderboard", "week-1").stdout

    (folder / "reference.py").write_text("def reference(x):\n    return -x\n")
    npuctl(teacher.environment, "problem", "push", folder, status=1)
    forced = npuctl(teacher.environment, "problem", "push", folder, "--no-check")
    assert "version 2" in forced.stdout
    assert teacher.name in npuctl(teacher.environment, "problem", "versions", "week-1").stdout
    again = npuctl_json(teacher.environment, "replay", wrong["id"], status=1)
    assert again["problem_version"] == 1
    assert again["cases"][0]["mismatches"] == wrong["cases"][0]["mismatches"]
    npuctl(learner.environment, "problem", "push", folder, "--no-check", status=3)


@pytest.mark.parametrize(
    "bounds, fooled_by",
    [
        ([-1e-4, 1e-4], {"zeros", "constant", "copy"}),
        ([-0.1, 0.1], {"copy"}),
        ([2, 2.002], {"constant"}),
    ],
)
def test_a_problem_that_a_guess_passes_fails_its_check(teacher, tmp_path, bounds, fooled_by):
    cases = [{"name": "loose", "inputs": {"x": {"shape": [256], "range": bounds}}}]
    folder = copy_bare_problem(tmp_path / "loose", cases=cases, precision="mixed_tolerance")
    proof = check(teacher, folder, status=1)
    assert {name for name, outcome in outcomes(proof).items() if outcome == "failed"} == fooled_by


def test_a_copy_is_no_guess_where_the_task_is_to_copy(teacher, tmp_path):
    proof = check(teacher, copy_bare_problem(tmp_path / "scopy", "scopy"))
    assert "zeros" in outcomes(proof) and "copy" not in outcomes(proof)


def test_a_weak_case_warns_and_a_solved_starter_fails(teacher, tmp_path):
    folder = copy_bare_problem(tmp_path / "weak", precision="mixed_tolerance")
    cases = json.loads((folder / "problem.json").read_bytes())["cases"]
    weak = {"name": "tiny", "inputs": {"x": {"shape": [64], "range": [-0.1, 0.1]}}}
    change_problem(folder, cases=[*cases, weak])
    shutil.copytree(folder / "solution", folder / "starter", dirs_exist_ok=True)
    proof = check(teacher, folder, status=1)
    assert (outcomes(proof)["copy"], outcomes(proof)["starter"]) == ("warning", "failed")


def test_a_draft_from_a_definition_says_what_is_left_to_write(teacher, tmp_path):
    folder = tmp_path / "draft"
    definition = PROBLEMS / "layernorm/operator.json"
    npuctl(teacher.environment, "problem", "new", folder, "--operator", definition)
    report = npuctl(teacher.environment, "problem", "check", folder, status=1).stdout
    assert "reference.py, line 5" in report and "NotImplementedError" in report
    drafts = list(folder.glob("wrong/*/op_kernel/layer_norm_custom.cpp"))
    assert len(drafts) == 3 and all("#error" in draft.read_text() for draft in drafts)


@pytest.mark.parametrize(
    "settings, cause",
    [
        ({"forbidden_calls": ["AscendC::Sinh"]}, "bare names"),
        ({"max_us": 5}, "max_us"),
        ({"max_us": {"estimate": 5}}, "estimated, measured"),
        ({"max_us": {"measured": 0}}, "above 0"),
    ],
)
def test_a_mistake_in_the_folder_is_named(teacher, tmp_path, settings, cause):
    if "max_us" in settings:
        inputs = {"x": {"shape": [1], "range": [1, 2]}}
        settings = {"cases": [{"name": "one", "inputs": inputs, **settings}]}
    folder = copy_problem(tmp_path / "mistaken", **settings)
    assert cause in npuctl(teacher.environment, "problem", "check", folder, status=2).stderr


def test_each_wrong_solution_must_run_and_fail(teacher, tmp_path):
    folder = copy_bare_problem(tmp_path / "mine")
    add_wrong(folder, "halved", "0.5F", "0.25F")
    add_wrong(folder, "broken", "0.5F", "undeclared")
    proof = check(teacher, folder, seeds=2)
    assert outcomes(proof)["wrong/halved"] == "passed"
    assert 'under 2 seeds, as in the case "exam"' in messages(proof)["wrong/halved"]
    assert outcomes(proof)["wrong/broken"] == "warning"
    assert "proves nothing" in messages(proof)["wrong/broken"]
    assert "undeclared" in messages(proof)["wrong/broken"]

    shutil.rmtree(folder / "wrong/broken")
    add_wrong(folder, "drops-tail", "offset < length;", "offset + tileLength <= length;")
    (folder / "wrong/halved/op_kernel").rename(folder / "wrong/halved/elsewhere")
    proof = check(teacher, folder, status=1)
    assert outcomes(proof)["wrong/drops-tail"] == outcomes(proof)["wrong/halved"] == "failed"
    assert "Add a case" in messages(proof)["wrong/drops-tail"]
    assert "replaces no file" in messages(proof)["wrong/halved"] and proof["job"] is None


def test_a_wrong_solution_that_passes_under_one_seed_fails_the_check(teacher, tmp_path):
    """The reference counts its calls, and agrees with the wrong solution at its second seed."""
    folder = copy_bare_problem(tmp_path / "mine")
    (folder / "reference.py").write_text(
        "import os\nimport numpy as np\n\n"
        "def reference(x):\n"
        "    open(f'/tmp/call-{len(os.listdir(\"/tmp\"))}', 'w').close()\n"
        "    calls = sum(name.startswith('call-') for name in os.listdir('/tmp'))\n"
        "    return np.sinh(x) / (2 if calls == 5 else 1)\n"
    )
    add_wrong(folder, "halved", "0.5F", "0.25F")
    proof = check(teacher, folder, seeds=3, status=1)
    assert "accepted under seed 2 of 3" in messages(proof)["wrong/halved"]


def test_a_solution_near_the_limit_is_a_warning(teacher, tmp_path):
    folder = copy_bare_problem(tmp_path / "near", precision="mixed_tolerance")
    change_problem(folder, cases=[{"name": "one", "inputs": {"x": {"shape": [1], "values": [1]}}}])
    assert outcomes(check(teacher, folder))["margin"] == "passed"
    off = "import numpy as np\n\ndef reference(x):\n    return np.sinh(x).astype(float) + 0.004\n"
    (folder / "reference.py").write_text(off)
    proof = check(teacher, folder)
    assert outcomes(proof)["margin"] == "warning" and '"one"' in messages(proof)["margin"]


def test_a_folder_without_wrong_solutions_passes_whatever_its_solution_holds(teacher, tmp_path):
    folder = copy_bare_problem(tmp_path / "older")
    kernel = folder / "solution" / KERNEL
    kernel.write_bytes("// 参考解\r\n".encode("gbk") + kernel.read_bytes())
    (folder / "solution/input.bin").write_bytes(bytes(2 << 20))
    (folder / "solution/build_out").mkdir()
    (folder / "solution/build_out/link").symlink_to("nowhere")
    proof = check(teacher, folder)
    assert {name for name, outcome in outcomes(proof).items() if outcome != "passed"} == {"wrong"}
    shutil.rmtree(folder / "solution")
    refusal = npuctl(teacher.environment, "problem", "check", folder, status=2).stderr
    assert "older/solution" in refusal


def test_ctrl_c_ends_a_check(teacher):
    arguments = "problem", "check", PROBLEMS / "sinh", "--seeds", "10000"
    process = start_npuctl(teacher.environment, *arguments)
    read_until(process.stderr, " 1/")
    process.send_signal(signal.SIGINT)
    assert "cancelled" in finish(process, 3).stderr
