"""msprof, as users' scripts call it and read its files."""

import csv
import json
import re

import pytest

from support.paths import PROJECTS
from support.toolkit import shell, succeed

SMALL = "vector 16384 256 1"
THREE_LAUNCHES = f"{SMALL} scalar 16384 256 1 vector 32768 256 1"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workloads")
    source = PROJECTS / "timing/workloads.asc"
    succeed(f"bisheng '{source}' -o workloads --npu-arch=dav-2201", folder)
    return folder / "workloads"


@pytest.fixture
def folder(program, tmp_path):
    (tmp_path / "workloads").symlink_to(program)
    return tmp_path


def only(folder, pattern):
    (path,) = folder.glob(pattern)
    return path


def rows(folder, pattern):
    table = list(csv.DictReader(only(folder, pattern).read_text().splitlines()))
    assert all(None not in row and None not in row.values() for row in table)
    return table


def test_the_summary_has_a_row_for_each_launch(folder):
    succeed(f'msprof --application="workloads {THREE_LAUNCHES}" --output=./ --ai-core=on', folder)
    results = only(folder, "PROF_*/mindstudio_profiler_output")
    small, scalar, large = tasks = rows(results, "op_summary_*.csv")
    assert [task["Op Name"] for task in tasks] == ["vector_sinh", "scalar_double", "vector_sinh"]
    assert (small["Block Dim"], small["Task Type"]) == ("8", "AI_VECTOR_CORE")
    durations = [float(task["Task Duration(us)"]) for task in (small, large, scalar)]
    assert 1.7 < durations[0] < durations[1] < durations[2]
    assert float(scalar["aiv_scalar_ratio"]) > 0.9 and float(scalar["aiv_vec_ratio"]) == 0

    vector, _ = rows(results, "op_statistic_*.csv")
    assert (vector["OP Type"], vector["Count"]) == ("vector_sinh", "2")
    assert float(vector["Total Time(us)"]) == pytest.approx(sum(durations[:2]), abs=0.002)


def test_op_describes_the_first_launch_core_by_core(folder):
    run = succeed(f"msprof op --warm-up=5 --output '结果 1' ./workloads {THREE_LAUNCHES}", folder)
    (basic,) = rows(folder, "结果 1/OPPROF_*/OpBasicInfo.csv")
    assert (basic["Op Name"], basic["Op Type"]) == ("vector_sinh", "vector")
    assert f"Task Duration(us): {basic['Task Duration(us)']}" in run.stdout
    cores = rows(folder, "结果 1/OPPROF_*/PipeUtilization.csv")
    assert [core["block_id"] for core in cores] == list("01234567")
    assert 0 < float(cores[0]["aiv_vec_time(us)"]) < float(basic["Task Duration(us)"])


def test_op_chooses_launches_by_name_and_count(folder):
    succeed(f"msprof op --kernel-name=vec --launch-count=9 ./workloads {THREE_LAUNCHES}", folder)
    assert len(list(folder.glob("OPPROF_*/*/*/OpBasicInfo_*.csv"))) == 2
    assert rows(folder, "OPPROF_*/vector_sinh/1/PipeUtilization_*.csv")


@pytest.mark.parametrize("passes, summed_up", [(1, False), (300, True)])
def test_a_trace_is_bounded_and_accounts_for_every_call(folder, passes, summed_up):
    succeed(f"msprof op simulator --application='./workloads vector 16384 256 {passes}'", folder)
    path = only(folder, "OPPROF_*/simulator/trace.json")
    assert path.stat().st_size < 1 << 20
    events = json.loads(path.read_text())["traceEvents"]
    pipes = {event["tid"]: event["args"]["name"] for event in events
             if event["name"] == "thread_name"}
    slices = [event for event in events if event["ph"] == "X"]
    assert sum(event["args"]["calls"] for event in slices) == 64 * 7 * passes
    assert any(event["name"] == "(the rest)" for event in slices) == summed_up
    assert {pipes[event["tid"]] for event in slices if event["name"] == "Exp"} == {"V"}
    assert re.fullmatch(r"workloads\.asc:\d+", slices[0]["args"]["source"])

    # Viewers drop slices that overlap on one thread.
    ends = {}
    for event in slices:
        assert event["ts"] >= ends.get(event["tid"], 0) - 1e-6
        ends[event["tid"]] = event["ts"] + event["dur"]
    (basic,) = rows(folder, "OPPROF_*/OpBasicInfo.csv")
    assert max(ends.values()) + 0.7 == pytest.approx(float(basic["Task Duration(us)"]), abs=0.01)


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        ("", 2, "Name the program"),
        ("op --launch-count=many ./workloads", 2, "many"),
        ("--application=./absent", 1, "absent"),
        ("--output=workloads/below ./workloads", 1, "Cannot write"),
        (f"op --kernel-name=matmul ./workloads {SMALL}", 1, "No launch fits"),
        ("./workloads odd", 7, "nothing to report"),
    ],
)
def test_a_failure_says_why_and_leaves_nothing(folder, arguments, status, words):
    run = shell(f"msprof {arguments}", folder)
    assert run.returncode == status and words in run.stdout + run.stderr
    assert [path.name for path in folder.iterdir()] == ["workloads"]
