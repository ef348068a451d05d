"""Reads tests/cards/*.reports, whose README gives the form."""

import re
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "cards"
FAULTY, TWIN = "faulty", "twin"
# A line's first character says which kernels have it.
SIGNS = {FAULTY: " -!>", TWIN: " +>"}
BLAMED_SIGNS = "!>"
BODY_START = "kernel:"


@dataclass(eq=False)
class Report:
    name: str
    file: str
    fields: dict
    lines: list  # Of code, each with its number in the file.

    @property
    def chip(self):
        return self.fields["Card"].split(",")[0]

    @property
    def outcome(self):
        return re.search(r", (\w+):", self.fields["Card"])[1]

    @property
    def is_whole_file(self):
        return "Whole file" in self.fields

    @property
    def blamed_lines(self):
        return {number for number, text in self.lines if text[0] in BLAMED_SIGNS}

    def _code(self, lines, variant):
        return "".join(f'#line {number} "{self.file}"\n{text[1:]}\n'
                       for number, text in lines if text[0] in SIGNS[variant])

    def kernel_name(self, variant):
        return f"{self.name}_{variant}"

    def source(self, variant):
        if self.is_whole_file:
            return self._code(self.lines, variant)
        texts = [text for _, text in self.lines]
        start = texts.index(BODY_START) if BODY_START in texts else 0
        name = self.kernel_name(variant)
        return (f"namespace in_{name} {{\n{self._code(self.lines[:start], variant)}"
                f"__aicore__ inline void body(GM_ADDR *arguments) {{ ARGUMENTS;\n"
                f"{self._code(self.lines[start:], variant)}}}\n}}\n"
                f"KERNEL({name}) {{ in_{name}::body(arguments); }}\n")


def read_reports():
    reports = []
    for path in sorted(FOLDER.glob("*.reports")):
        for number, text in enumerate(path.read_text().splitlines(), 1):
            if text.startswith("== "):
                reports.append(Report(text[3:], path.name, {}, []))
            elif text[:1].isupper():
                key, value = text.split(": ", 1)
                reports[-1].fields[key] = value
            elif text:
                reports[-1].lines.append((number, text))
    return reports
