"""Writes docs/reference/constraints.md from the model's tables. `make docs` runs it."""

import ast
import re
from dataclasses import dataclass

from support.paths import ROOT

TABLES = ROOT / "kernels/model/constraints"
PAGE = ROOT / "docs/reference/constraints.md"
MARKER = "<!-- `make docs` writes the rest of this page. -->\n"
CHIPS = ["910A", "310P", "A2", "310B", "950"]
NAMES = {**{f"ON_{chip}": 1 << bit for bit, chip in enumerate(CHIPS)}, "ON_ALL": 31,
         **{f"INT{bits}_MAX": 2 ** (bits - 1) - 1 for bits in (8, 16, 32, 64)},
         **{f"UINT{bits}_MAX": 2 ** bits - 1 for bits in (8, 16, 32)}}
STRING = r'"(?:[^"\\]|\\.)*"'
ENTRY = re.compile(rf"^/\* ## (.*?) \*/|^(RANGE|RULE)\((\w+),((?:{STRING}|[^\"])*?)\)$",
                   re.MULTILINE)


@dataclass
class Constraint:
    name: str
    section: str
    calls: str
    errors: int
    warnings: int
    rule: str
    start: str  # Of its message, after the call's name.


def evaluate(arguments):
    """A row's arguments are Python's too."""
    return eval(compile(ast.parse(f"({arguments})", mode="eval"), "row", "eval"), {}, NAMES)


def describe_range(parameter, lowest, highest, step):
    multiple = f"a multiple of {step} " if step > 1 else ""
    return f"`{parameter}` is {multiple}from {lowest} to {highest}.", f"{parameter} is "


def describe_rule(english, _chinese):
    sentence = re.split(r"(?<=\.) ", english)[0]
    return sentence, sentence


def with_lists_spelt_out(text):
    """A `#define` names a list of calls, and may begin with an earlier one."""
    text = text.replace("\\\n", "")
    for name, calls in reversed(re.findall(r"^#define (\w+) (.*)", text, re.MULTILINE)):
        text = re.sub(rf"\b{name}\b", calls, text)
    return text


def read_table(file):
    section = file.stem.replace("_", " ").capitalize()
    text = with_lists_spelt_out((TABLES / file).read_text())
    for heading, form, name, arguments in ENTRY.findall(text):
        section = heading or section
        if form:
            calls, errors, warnings, *rest = evaluate(arguments)
            texts = describe_range(*rest) if form == "RANGE" else describe_rule(*rest)
            yield Constraint(name, section, calls, errors, warnings & ~errors, *texts)


def all_constraints():
    files = re.findall(r'#include "(.*)"', (TABLES / "all.def").read_text())
    return [constraint for file in files for constraint in read_table(ROOT / file)]


def chip_names(bits):
    names = [chip for bit, chip in enumerate(CHIPS) if bits >> bit & 1]
    return "all" if names == CHIPS else " ".join(names) or "–"


def page():
    sections = {}
    for row in all_constraints():
        rule = row.rule.replace("|", "\\|")
        sections.setdefault(row.section, []).append(
            f"| {row.calls} | {rule} | {chip_names(row.errors)} | {chip_names(row.warnings)} |\n")
    head = "| Calls | Constraint | Error on | Warning on |\n|---|---|---|---|\n"
    tables = [f"## {title}\n\n{head}{''.join(rows)}" for title, rows in sections.items()]
    return "\n".join([PAGE.read_text().split(MARKER)[0] + MARKER, *tables])


if __name__ == "__main__":
    PAGE.write_text(page())
