"""npuctl against a real pool, and with --local."""

import json
import signal

import pytest

from support.edits import KERNEL, SOLUTION, Project
from support.npuctl import finish, in_chinese, npuctl, npuctl_json, read_until, start_npuctl
from support.paths import PROBLEMS


@pytest.fixture
def user(learner):
    return learner.environment


@pytest.fixture
def offline(user):
    return {name: value for name, value in user.items() if not name.startswith("NPUCTL_")}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "我的算子")


@pytest.fixture
def endless(project):
    project.in_kernel("for (volatile int spin = 1; spin;) {}")
    return project.folder


def test_a_new_user_signs_in_submits_and_looks_back(pool, offline, project, tmp_path):
    added = npuctl_json(pool.admin.environment, "admin", "user", "add", "li", "--card-hours=0.5")
    home = offline | {"HOME": str(tmp_path)}
    assert npuctl_json(home, "login", pool.url, typed=added["token"])["card_seconds_left"] == 1800

    project.in_kernel('printf("hello\\n");')
    run = npuctl(home, "submit", project.folder)
    assert "hello\n" in run.stdout and "\naccepted" in run.stdout
    for stage in ("unpack", "build", "data", "tile", "run", "compare"):
        assert f"  {stage} " in run.stderr

    [job] = npuctl_json(home, "jobs")["items"]
    assert job["id"] in run.stderr and job["id"] in npuctl(home, "jobs").stdout
    assert npuctl_json(home, "status", job["id"])["score"] == 100
    assert npuctl(home, "wait", job["id"]).stdout == run.stdout
    assert "hello\n" in npuctl(home, "logs", job["id"]).stdout
    assert "already ended: accepted" in npuctl(home, "cancel", job["id"]).stdout


def test_a_wrong_answer_shows_the_values(user, project):
    project.replace(KERNEL, "0.5F", "0.25F")
    job = npuctl_json(user, "submit", project.folder, "--practice", status=1)
    assert (job["verdict"], job["practice"]) == ("wrong_answer", True)
    rows = npuctl(user, "status", job["id"], status=1).stdout.splitlines()
    for label, mismatches in job["cases"][0]["mismatches"].items():
        cells = next(row for row in rows if row.startswith(f"  {label} ")).split()
        assert int(cells[2]) == mismatches[0]["index"]
        shown = [float(cell.removeprefix("x=")) for cell in cells[-3:]]
        wanted = [mismatches[0]["inputs"]["x"], mismatches[0]["expected"], mismatches[0]["actual"]]
        assert shown == pytest.approx(wanted)


def test_a_compile_error_shows_the_learners_line_in_their_language(user, project):
    project.in_kernel("kernel.Proces();")
    line = project.line_of(KERNEL, "kernel.Proces();")
    output = npuctl(in_chinese(user), "submit", project.folder, status=1).stdout
    assert f"{KERNEL}:{line}: 错误: " in output and f"{line} |     kernel.Proces();" in output
    assert "编译错误 (compile_error)" in output


def test_the_pools_refusals_exit_with_3(user):
    assert "sinus" in npuctl(user, "submit", SOLUTION, "--problem", "sinus", status=3).stderr
    npuctl(user, "status", "no such job", status=3)
    npuctl(user, "wait", "no such job", status=3)
    npuctl(user, "admin", "user", "add", "friend", status=3)
    npuctl(user | {"NPUCTL_TOKEN": "wrong"}, "jobs", status=3)


def test_init_writes_the_starter_and_overwrites_nothing(user, offline, tmp_path):
    first = {"version": 1}  # Only a pool numbers them.
    local = npuctl_json(offline, "problems", "--local")["items"]
    listed = npuctl_json(user, "problems")["items"]  # Other tests publish to this pool.
    assert local and all(problem | first in listed for problem in local)
    local_sinh = npuctl_json(offline, "problems", "sinh", "--local")
    assert npuctl_json(user, "problems", "sinh") == local_sinh | first
    assert "SinhCustom" in npuctl(user, "problems").stdout
    npuctl(user, "init", "sinh", cwd=tmp_path)
    npuctl(in_chinese(offline), "init", "sinh", tmp_path / "本地", "--local")
    for folder, statement in (("sinh", "statement.md"), ("本地", "statement.zh.md")):
        starter = PROBLEMS / "sinh/starter" / KERNEL
        assert (tmp_path / folder / KERNEL).read_text() == starter.read_text()
        written = (tmp_path / folder / "PROBLEM.md").read_text()
        assert written == (PROBLEMS / "sinh" / statement).read_text()

    (tmp_path / "sinh" / KERNEL).write_text("my work")
    npuctl(user, "init", "sinh", cwd=tmp_path, status=2)
    assert (tmp_path / "sinh" / KERNEL).read_text() == "my work"


def test_a_local_refusal_keeps_its_stages(offline):
    job = npuctl_json(offline, "submit", SOLUTION, "--local", "--problem", "cosh", status=1)
    assert job["verdict"] == "invalid_submission" and "cosh" in job["message"]
    assert [(stage["name"], stage["state"]) for stage in job["stages"]] == [("unpack", "done")]


def test_local_needs_no_server(offline):
    job = npuctl_json(offline, "submit", SOLUTION, "--local", "--soc", "Ascend910B3")
    assert (job["verdict"], job["problem"], job["soc"]) == ("accepted", "sinh", "Ascend910B3")


@pytest.mark.parametrize("options", [[], ["--local"]])
def test_the_time_limit_reaches_the_run_stage(user, endless, options):
    job = npuctl_json(user, "submit", endless, "--time-limit", "0.5", *options, status=1)
    assert job["verdict"] == "time_limit" and " 0.5 s" in job["message"]


@pytest.mark.parametrize("options", [[], ["--local"]])
def test_ctrl_c_cancels_a_submitted_job(user, endless, options):
    submit = start_npuctl(user, "submit", endless, "--json", *options)
    read_until(submit.stderr, "unpack")
    submit.send_signal(signal.SIGINT)
    assert json.loads(finish(submit, 1).stdout)["verdict"] == "cancelled"


def test_ctrl_c_only_stops_waiting_for_an_earlier_job(start_pool):
    user = start_pool().admin.environment
    job_id = npuctl(user, "submit", SOLUTION, "--no-wait").stdout.strip()
    wait = start_npuctl(user, "wait", job_id)
    read_until(wait.stderr, "in the queue")
    wait.send_signal(signal.SIGINT)
    finish(wait, -signal.SIGINT)
    assert npuctl_json(user, "status", job_id)["state"] == "queued"
    assert npuctl_json(user, "cancel", job_id)["verdict"] == "cancelled"


def test_the_wait_outlives_a_crash_of_the_server(start_pool):
    pool = start_pool()
    submit = start_npuctl(pool.admin.environment, "submit", SOLUTION, "--json")
    read_until(submit.stderr, "in the queue")
    pool.stop(signal.SIGKILL)
    read_until(submit.stderr, "connection was lost")
    pool.options = ["--local-workers", "1"]
    pool.start()
    assert json.loads(finish(submit, 0).stdout)["verdict"] == "accepted"
    assert len(npuctl_json(pool.admin.environment, "jobs")["items"]) == 1
