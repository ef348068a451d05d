"""Writes docs/reference/kernel-api.md from the model's tables. `make docs` runs it."""

import re

from support.paths import ROOT

TABLES = ROOT / "kernels/interface/npupool"
PAGE = ROOT / "docs/reference/kernel-api.md"
MARKER = "<!-- `make docs` writes the rest of this page. -->\n"
CHIPS = ["910A", "310P", "910B, 910_93", "310B", "950"]
TYPE_NAMES = {"FLOAT16": "f16", "FLOAT32": "f32", "BFLOAT16": "bf16", "BOOL": "bool",
              **{f"{kind}{bits}": f"{kind[0].lower()}{bits}"
                 for bits in (8, 16, 32, 64) for kind in ("INT", "UINT")}}
MODE_NAMES = {"ROUND_NONE": "NONE", "ROUND_RINT": "RINT", "ROUND_FLOOR": "FLOOR",
              "ROUND_CEIL": "CEIL", "ROUND_AWAY": "ROUND", "ROUND_TRUNC": "TRUNC",
              "ROUND_ODD": "ODD"}
# The model's own instructions, under the names by which kernels call them.
CALLED_AS = {"Load3D": "LoadData (image)", "Nd2Nz": "DataCopy (ND to NZ)",
             "Subscript": "tensor(i)", "ImpliedFlag": None, "Overwrite": None}


def read_sets():
    """The tables' expressions are Python's too, given a bit for each type and mode."""
    sets = {f"NPU_{name}": bit for names in (TYPE_NAMES, MODE_NAMES)
            for bit, name in enumerate(names)}
    for name, expression in re.findall(r"(\w+) = ([^,]+),", (TABLES / "type_sets.def").read_text()):
        sets[name] = eval(f"({expression})", {}, sets)
    return sets


def read_rows(file, macro):
    rows = re.findall(rf"^{macro}\((.*)\)$", (TABLES / file).read_text(), re.MULTILINE)
    return [[field.strip() for field in row.split(",")] for row in rows]


def table(heading, rows, names):
    sets = read_sets()

    def describe(expression):
        bits = eval(expression, {}, sets)
        members = [name for bit, name in enumerate(names.values()) if bits >> bit & 1]
        return "all" if len(members) == len(names) else " ".join(members) or "–"

    # Calls that take the same types share a line.
    lines = {}
    for label, row in rows:
        lines.setdefault(" | ".join(map(describe, row[-len(CHIPS):])), []).append(label)
    return "".join([f"| {heading} | {' | '.join(CHIPS)} |\n", "|---" * (len(CHIPS) + 1) + "|\n",
                    *(f"| {', '.join(labels)} | {cells} |\n" for cells, labels in lines.items())])


def calls(file, macro):
    named = [(CALLED_AS.get(row[0], row[0]), row) for row in read_rows(file, macro)]
    return table("Calls", [(f"`{name}`", row) for name, row in named if name], TYPE_NAMES)


def page():
    casts = [(f"{TYPE_NAMES[row[0]]}→{TYPE_NAMES[row[1]]}", row)
             for row in read_rows("casts.def", "NPU_CAST")]
    return "\n".join([
        PAGE.read_text().split(MARKER)[0] + MARKER,
        "## Basic calls\n", calls("operations.def", "NPU_OPERATION"),
        "## Cast\n", table("Conversions", casts, MODE_NAMES),
        "## High-level calls\n", calls("routines.def", "NPU_ROUTINE"),
    ])


if __name__ == "__main__":
    PAGE.write_text(page())
