"""Each kernel of tests/projects/faults gets its finding, and its mended twin gets none."""

import ast
import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest

from support.model import Kernels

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
def run(tmp_path_factory):
    source = "".join(f'#include "{file}"\n' for file in SOURCES)
    kernels = Kernels(tmp_path_factory.mktemp("faults"), source)

    def run(case, faulty):
        inputs = [np.array([faulty], np.uint8), X]
        return kernels.run(case.name, inputs, [POISON], workspace_bytes=4096, **case.launch)
    return run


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
    assert [f for f in result.all("finding") if f["kind"] != "performance"] == []
    np.testing.assert_array_equal(result.output, 2 * X)


def test_a_fault_of_many_cores_is_one_finding_with_a_count(run):
    (case,) = [case for case in FAULTS if case.name == "scalars_share_a_cache_line"]
    (error,) = run(case, faulty=True).errors
    assert (error["core"], error["count"]) == (1, 16)
