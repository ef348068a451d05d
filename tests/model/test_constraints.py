"""Each constraint of the basic calls has a kernel that breaks it, and a mended twin."""

import ast
import functools
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from support.constraints_page import PAGE, TABLES, page, read_table
from support.model import Kernels, compile_kernels

SOURCES = sorted((Path(__file__).parents[1] / "projects/faults/constraints").glob("*.cpp"))
CONSTRAINTS = {row.name: row for row in read_table(TABLES / "basic.def")}


@dataclass
class Breach:
    file: Path
    name: str
    launch: dict
    severity: str = ""
    line: int = 0

    @property
    def constraint(self):
        return CONSTRAINTS[re.sub(r"_\d$", "", self.name)]


def read_breaches(file):
    breaches = []
    for number, line in enumerate(file.read_text().splitlines(), 1):
        if head := re.match(r"(?:BARE_)?BREACH\((\w+)(.*)\)$", line):
            options = re.findall(r"(\w+) = (\w+)", head[2])
            breaches.append(Breach(file, head[1], {key: ast.literal_eval(value)
                                                   for key, value in options}))
        elif mark := re.search(r"// (error|warning)$", line):
            breaches[-1].severity, breaches[-1].line = mark[1], number
    return breaches


BREACHES = [breach for file in SOURCES for breach in read_breaches(file)]


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    @functools.cache
    def kernels_of(file):
        soc = file.stem.split("-")[0]
        return Kernels(tmp_path_factory.mktemp(soc), f'#include "{file}"\n', soc)

    def findings(breach, faulty):
        inputs = [np.array([faulty], np.uint8), np.ones(512, np.float16), np.zeros(256, np.int32)]
        run = kernels_of(breach.file).run(breach.name, inputs, [], **breach.launch)
        assert not run.all("crash") and not run.all("unsupported"), run.records
        return [finding for finding in run.all("finding") if finding["severity"] != "hint"]
    return findings


@pytest.mark.parametrize("breach", BREACHES, ids=lambda breach: breach.name)
def test_a_breach_is_found_at_its_line_and_its_twin_is_sound(findings, breach):
    found = findings(breach, faulty=True)
    (misuse,) = [finding for finding in found if finding["kind"] == "misuse"]
    assert (misuse["severity"], misuse["line"]) == (breach.severity, breach.line), misuse
    assert breach.constraint.start in misuse["message"]
    assert "{" not in misuse["message"] + misuse["message_zh"]
    assert findings(breach, faulty=False) == []


def test_every_constraint_has_a_breach():
    assert {breach.constraint.name for breach in BREACHES} == set(CONSTRAINTS)


def test_the_page_is_what_the_tables_say():
    assert PAGE.read_text() == page(), "run `make docs`"
    assert "| DataCopy, DataCopyPad | `blockCount` is from 0 to 4095. | all | – |" in page()


DECLARATIONS = """LocalTensor<half> h; LocalTensor<float> f; LocalTensor<int8_t> c;
    LocalTensor<uint16_t> bits; LocalTensor<int32_t> space; GlobalTensor<int32_t> g; uint64_t kept;
    TQue<TPosition::VECIN, 1> queue; TQue<TPosition::VECIN, 0> in_place;"""
SIGNATURES = [
    ("queue.FreeTensor(queue.DeQue<half>())", "queue.FreeTensor(h)"),
    ("queue.AllocTensor(h)", "in_place.AllocTensor(h)"),
    ("queue.DeQue(h)", "in_place.DeQue(h)"),
    ("in_place.AllocTensor<half>()", "queue.AllocTensor<half>()"),
    ("in_place.HasTensorInQue()", "queue.HasTensorInQue()"),
    ("queue.EnQue<TPosition::GM, TPosition::A1>(h)",
     "queue.EnQue<TPosition::GM, TPosition::VECIN>(h)"),
    ("Axpy(h, f, 1.0f, 8)", "Axpy(f, h, half(1), 8)"),
    ("MulCast(h, h, h, 8)", "MulCast(c, h, h, 8)"),
    ("AddReluCast(c, f, f, 8)", "AddReluCast(h, f, f, 8)"),
    ("GatherMask(h, h, c, false, 0, {}, kept)", "GatherMask(h, h, bits, false, 0, {}, kept)"),
    ("ReduceSum(h, h, h, 8, true)", "ReduceMax(h, h, h, 8, true)"),
    ("BlockReduceMax(h, h, 1, 8, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE)",
     "BlockReduceMax(h, h, 1, 8, 1, 1, 8)"),
    ("CreateVecIndex(h[16], half(0), 8, 1, 1, 8)", "CreateVecIndex(h[16], half(0), 8)"),
    ("WaitPreBlock(g, space[8])", "WaitPreBlock(g, space)"),
    ("Cast<float, half, RoundMode::CAST_RINT>(1.0f)",
     "Cast<float, half, RoundMode::CAST_ODD>(1.0f)"),
    ("SetNextTaskStart<PIPE_M>()", "SetNextTaskStart<PIPE_V>()"),
]


def test_calls_take_no_more_than_their_real_signatures(tmp_path):
    def compiled(statements):
        source = "\n".join([f"KERNEL(k) {{ {DECLARATIONS}", *(f"{s};" for s in statements), "}"])
        return compile_kernels(tmp_path, source, "910B1")
    refused, taken = map(compiled, zip(*SIGNATURES))
    assert taken.returncode == 0, taken.stderr
    first = DECLARATIONS.count("\n") + 2
    named = {int(line) for line in re.findall(r"kernel\.cpp:(\d+)", refused.stderr)}
    assert named >= set(range(first, first + len(SIGNATURES))), refused.stderr
