"""Each kernel of tests/projects/faults gets its finding, and its mended twin gets none."""

import ast
import ctypes
import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest

from support.model import Kernels, Run

SOURCES = sorted((Path(__file__).parents[1] / "projects/faults").glob("*.cpp"))
X = np.random.default_rng(4).uniform(1, 4, 512).astype(np.float16)
POISON = np.full(512, 0x7DA5, np.uint16).view(np.float16)


@dataclass
class Case:
    file: Path
    name: str
    is_sound: bool
    launch: dict
    finding: tuple = ()
    texts: list = field(default_factory=list)


def read_cases(file):
    cases = []
    for number, line in enumerate(file.read_text().splitlines(), 1):
        if head := re.match(r"(FAULT|SOUND)\((\w+)(.*)\)$", line):
            options = re.findall(r"(\w+) = (\w+)", head[3])
            launch = {key: ast.literal_eval(value) for key, value in options}
            cases.append(Case(file, head[2], head[1] == "SOUND", launch))
        elif mark := re.search(r'// (error|warning|hint) (\w+) "(.*)"', line):
            cases[-1].finding = (mark[1], mark[2], number)
            cases[-1].texts.append(mark[3])
        elif line.endswith("// cause"):
            cases[-1].texts.append(f"line {number}")
    return cases


CASES = [case for file in SOURCES for case in read_cases(file)]
FAULTS = [case for case in CASES if not case.is_sound]


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    source = "".join(f'#include "{file}"\n' for file in SOURCES)
    return Kernels(tmp_path_factory.mktemp("faults"), source)


@pytest.fixture
def run(kernels):
    def run(case, faulty, output=POISON):
        inputs = [np.array([faulty], np.uint8), X]
        return kernels.run(case.name, inputs, [output], workspace_bytes=4096, **case.launch)
    return run


def named(name):
    (case,) = [case for case in CASES if case.name == name]
    return case


def summary(findings):
    return {(f["severity"], f["kind"]) for f in findings if f["kind"] != "performance"}


@pytest.mark.parametrize("case", FAULTS, ids=lambda case: case.name)
def test_a_fault_gets_its_kind_and_line(run, case):
    result = run(case, faulty=True)
    findings = result.all("finding")
    matches = [f for f in findings if (f["severity"], f["kind"], f.get("line")) == case.finding]
    assert len(matches) == 1, findings
    (finding,) = matches
    assert finding["file"] == str(case.file)
    assert all(text in finding["message"] for text in case.texts), finding["message"]
    assert re.search("[\u4e00-\u9fff]", finding["message_zh"])
    numbers = [sorted(re.findall(r"\d+", finding[key])) for key in ("message", "message_zh")]
    assert numbers[0] == numbers[1]
    assert finding["severity"] == "error" or not result.errors


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_sound_kernel_gets_no_finding(run, case):
    result = run(case, faulty=False)
    assert not summary(result.all("finding")), result.records
    np.testing.assert_array_equal(result.output, 2 * X)


def test_a_fault_of_many_cores_is_one_finding_with_a_count(run):
    (error,) = run(named("scalars_share_a_cache_line"), faulty=True).errors
    assert (error["core"], error["count"]) == (1, 16)


@pytest.mark.parametrize("output", [0 * X, X], ids=["zeros", "data"])
@pytest.mark.parametrize("name", ["length_split_by_division", "atomic_add_to_an_uncleared_output"])
def test_a_kernel_may_start_from_what_the_host_put_in_an_output(run, name, output):
    assert not summary(run(named(name), True, output).all("finding"))


def test_a_host_that_does_not_poison_may_ignore_the_end_of_an_output(run):
    for name, severity in ("garbage_through_casts", "warning"), ("template_left_unfilled", "error"):
        result = run(named(name), True, 0 * X)
        assert summary(result.all("finding")) == {(severity, "uninitialized")}


@pytest.mark.parametrize("name, expected", [
    ("half_edited_add_sample", {("warning", "uninitialized")}),
    ("loop_forgets_double_buffering", {("warning", "unwritten_output")}),
    ("tail_spills_into_the_next_block", {("error", "core_race")}),
    ("raw_pointer_fills_the_tail", set()),
    ("double_buffering", set()),
])
def test_a_direct_launch_is_judged_without_roles(kernels, monkeypatch, name, expected):
    model, case = kernels.model, named(name)
    contents = [b"\1", X.tobytes(), bytes(X.nbytes), b"\0"]
    addresses = [model.npu_global_alloc(len(data)) for data in contents]
    for address, data in zip(addresses[:2], contents):
        ctypes.memmove(address, data, len(data))
    kernels.launch(kernels.prepare(name, addresses, blocks=case.launch.get("blocks", 1)))
    monkeypatch.setenv("NPUPOOL_REPORT", str(kernels.report))
    model.npu_global_read(ctypes.c_void_p(addresses[2]), ctypes.c_size_t(X.nbytes))
    for address in addresses:
        model.npu_global_free(ctypes.c_void_p(address))
    assert summary(Run(False, [], kernels.records()).all("finding")) == expected


def test_memory_does_not_grow_with_the_number_of_instructions(run):
    def peak_kib_after(case):
        Path("/proc/self/clear_refs").write_text("5")
        assert not run(case, faulty=False).errors
        return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])
    short = peak_kib_after(named("double_buffering"))
    assert peak_kib_after(named("a_million_instructions")) < short + 4096


@pytest.mark.parametrize("name", ["rows_in_place", "scalars_in_place"])
def test_reads_count_before_anything_has_written_the_tensor(kernels, name):
    (error,) = kernels.run(name, [], [X], blocks=2, numbers=[False]).errors
    assert error["kind"] == "core_race" and "Block 1 overwrites" in error["message"]
    assert not kernels.run(name, [], [X], blocks=2, numbers=[True]).errors
