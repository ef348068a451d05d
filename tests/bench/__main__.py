"""`python -m bench [ROW...]` measures each row beside its baseline, and prints the ratio.

A row is a file in rows/ with a function `measure(folder: Path) -> Comparison`. The folder is
empty, and is removed afterwards.
"""

import argparse
import importlib
import os
import platform
import tempfile
from pathlib import Path

ROWS = sorted(path.stem for path in Path(__file__).with_name("rows").glob("*.py"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)}")
    names = parser.parse_args().rows or ROWS
    if unknown := set(names) - set(ROWS):
        parser.error(f"no row is named {', '.join(sorted(unknown))}; there are: {', '.join(ROWS)}")

    print(f"{platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    for name in names:
        row = importlib.import_module(f"bench.rows.{name}")
        with tempfile.TemporaryDirectory(prefix="npupool-bench-") as folder:
            print(f"\n{name}\n{row.measure(Path(folder))}", flush=True)


main()
