"""A job's times, hints and profile, from the kernel to npuctl."""

import json
import os
import shutil
import subprocess

import pytest

from support.edits import KERNEL, Project
from support.local import Installation, run_local
from support.npuctl import in_chinese, npuctl, npuctl_json
from support.paths import PROBLEMS

SCALAR_LOOP = """GlobalTensor<half> input;
    input.SetGlobalBuffer((__gm__ half *)x);
    for (int i = 0; i < 4000; i++)
        input.GetValue(i % 64);"""


@pytest.fixture
def slow(tmp_path):
    project = Project(tmp_path)
    project.in_kernel(SCALAR_LOOP)
    return project


def test_profile_names_the_costly_line_and_saves_a_trace(learner, slow, tmp_path):
    job = learner.grade(slow.folder)
    line = slow.line_of(KERNEL, "input.GetValue")
    (hint,), (case,) = job["findings"], job["cases"]
    assert job["verdict"] == "accepted" and case["timing"] == "estimated"
    assert (hint["kind"], hint["file"], hint["line"]) == ("performance", KERNEL, line)
    shares = {pipe["pipe"]: pipe["share"] for pipe in case["profile"]["pipes"]}
    assert shares["S"] > 0.9 > shares["V"] > 0
    assert 0 < case["profile"]["memory_bound_us"] < case["kernel_us"]

    user = learner.environment
    assert f"npuctl profile {job['id']}" in npuctl(user, "status", job["id"]).stdout
    text = npuctl(user, "profile", job["id"], cwd=tmp_path).stdout
    costliest = text.partition("Source\n")[2].splitlines()[0]
    assert f"{KERNEL}:{line}" in costliest and "32000" in costliest and "MTE2" in text
    trace = json.loads((tmp_path / f"{job['id']}.trace.json").read_text())
    assert {"(scalar loop)", "Exp"} < {event["name"] for event in trace["traceEvents"]}

    assert "耗时最多的行" in npuctl(in_chinese(user), "profile", job["id"], cwd=tmp_path).stdout
    saved = tmp_path / "时间线.json"
    saved.write_text("an earlier and longer trace" * 100_000)
    document = npuctl_json(user, "profile", job["id"], "--output", saved)
    assert document["case"] == case and json.loads(saved.read_text()) == trace
    assert "other" in npuctl(user, "profile", job["id"], "--case=other", status=2).stderr
    npuctl(user, "profile", job["id"], "--output", tmp_path / "absent/trace.json", status=2)


def test_a_hidden_case_shows_only_its_time(slow, tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("prefix"), "sinh")
    installation.change(cases=[
        installation.case_of_shape("small", [64]),
        installation.case_of_shape("large", [4096]),
        installation.case_of_shape("secret", [1 << 17], hidden=True),
    ])
    job = run_local(slow.folder, worker=installation.worker)
    small, large, secret = job["cases"]
    assert small["kernel_us"] <= large["kernel_us"] < secret["kernel_us"]
    assert "profile" in large and "profile" not in secret
    assert [finding["case"] for finding in job["findings"]] == ["small"]


def test_the_output_path_is_written_and_never_replaced(learner, slow, tmp_path):
    job = learner.grade(slow.folder)
    pipe, link, copy = tmp_path / "pipe", tmp_path / "link", tmp_path / "copy"
    os.mkfifo(pipe)
    link.symlink_to(pipe)
    for path in pipe, link:
        with subprocess.Popen(["cp", pipe, copy]) as reader:
            try:
                npuctl(learner.environment, "profile", job["id"], "--output", path)
                assert pipe.is_fifo() and link.is_symlink()
                assert reader.wait() == 0 and json.loads(copy.read_text())["traceEvents"]
            finally:
                reader.kill()


@pytest.mark.parametrize("problem", ["matmul", "matmul-leakyrelu", "softmax"])
def test_the_pipes_of_a_core_share_one_time_within_the_kernels(problem, tmp_path):
    solution = shutil.copytree(PROBLEMS / problem / "solution", tmp_path / "solution")
    for case in run_local(solution, problem=problem, practice=True)["cases"]:
        pipes = [pipe for pipe in case["profile"]["pipes"] if pipe["share"] > 0.05]
        assert all(pipe["share"] < 1 for pipe in pipes)
        for core in {pipe["core"] for pipe in pipes}:
            wholes = [pipe["busy_us"] / pipe["share"] for pipe in pipes if pipe["core"] == core]
            assert wholes == pytest.approx([wholes[0]] * len(wholes), rel=0.03)
            assert wholes[0] < case["kernel_us"]
