"""Breaks each constraint of a table once, beside a twin that keeps it.

A case is one line of C++ in which `[[broken|mended]]` marks what differs. It is keyed by the row's
id, which a space and a few words may follow.
"""

import re

import numpy as np

from support.constraints_page import TABLES, read_table
from support.model import MACROS, Kernels

CHIP_BITS = {soc: 1 << bit for bit, soc in enumerate(MACROS)}
MEMORY_BYTES = 1 << 20
DIFFERENCE = re.compile(r"\[\[(.*?)\|(.*?)\]\](?!\])")


class Breaches:
    """`frame` defines CASE(name, statement). `cases` are by chip, and each chip is built once."""

    def __init__(self, table, frame, cases):
        self.rows = {row.name: row for row in read_table(TABLES / f"{table}.def")}
        self.frame, self.cases, self.built = frame, cases, {}
        self.all = [(soc, key) for soc in cases for key in cases[soc]]

    def untested(self):
        return set(self.rows) - {key.split()[0] for _, key in self.all}

    def _kernels(self, folders, soc):
        if soc not in self.built:
            lines = [f"CASE({twin}{number}, %s)" % DIFFERENCE.sub(choice, case)
                     for number, case in enumerate(self.cases[soc].values())
                     for twin, choice in (("broken", r"\1"), ("mended", r"\2"))]
            self.built[soc] = None
            self.built[soc] = Kernels(folders.mktemp(soc), "\n".join([self.frame, *lines]), soc)
        assert self.built[soc], "the cases of this chip do not build"
        return self.built[soc]

    def check(self, folders, soc, key, kind=0, mended_kind=None):
        kernels, number = self._kernels(folders, soc), list(self.cases[soc]).index(key)
        row = self.rows[key.split()[0]]
        memory = [np.zeros(MEMORY_BYTES, np.uint8) for _ in range(2)]

        def breaches(run):
            return [finding for finding in run.all("finding")
                    if finding["kind"] == "misuse" and row.start in finding["message"]]

        broken = kernels.run(f"broken{number}", memory, [], kind=kind)
        assert breaches(broken), broken.records
        finding = breaches(broken)[0]
        assert finding["line"] == kernels.line_of(f"CASE(broken{number},")
        assert finding["severity"] == ("error" if row.errors & CHIP_BITS[soc] else "warning")
        mended = kernels.run(f"mended{number}", memory, [],
                             kind=kind if mended_kind is None else mended_kind)
        assert not (mended.stopped or mended.errors or breaches(mended)), mended.records
