"""Holds the sources to layers.txt, and SQL to server/store/.

`python3 tests/lint/structure.py server/api` prints only the faults in that folder.
"""

import graphlib
import os
import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

C_ENDINGS = (".c", ".h", ".cpp", ".def")
WEB_ENDINGS = (".ts", ".tsx")
NOT_THE_PRODUCT = {"build", "tests", "kernels/problems", "kernels/self-test", "web/node_modules"}
# These are installed as one folder. The vendor chose its subfolders, so only its files are judged.
VENDOR_LAYOUT, INTERFACE = "kernels/toolkit/include/", "kernels/interface/"
PROGRAMS, LOOSE_FILE_LIMIT = ("server/", "worker/", "client/"), 12
STORE = "server/store/"

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<](.+?)[">]', re.MULTILINE)
IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'](\.[^"']*)["']""")
COMMENT_OR_LITERAL = re.compile(
    r"""/\*.*?\*/|//[^\n]*|'(?:\\.|[^\\'])'|"(?:\\.|[^\\"\n])*"|\bsqlite3\w*""", re.DOTALL)
SQL = re.compile(
    r"^sqlite3|\b(SELECT |INSERT (OR \w+ )?INTO|REPLACE INTO|UPDATE \w+ SET|DELETE FROM|WHERE "
    r"|ORDER BY|PRAGMA |VACUUM|(CREATE|ALTER|DROP) (TABLE|INDEX|VIEW|TRIGGER))"
    r'|^"(BEGIN( [A-Z]+)?|COMMIT|ROLLBACK);?"')

Layers = dict[str, dict[str, int]]


class Import(NamedTuple):
    source: str
    line: int
    target: str

    def __str__(self) -> str:
        return f"{self.source}:{self.line}: imports {self.target}"


def read_layers(root: Path) -> Layers:
    """For each folder that the table has, the depth of each of its parts."""
    layers: Layers = {}
    for depth, line in enumerate((root / "layers.txt").read_text().splitlines()):
        words = line.partition("#")[0].split()
        if words and not line[0].isspace():
            parts = layers[words[0].removeprefix("./")] = {}
        elif words:
            parts.update(dict.fromkeys(words, depth))
    return layers


def read_sources(root: Path) -> dict[str, str]:
    sources = {}
    for folder, folders, files in os.walk(root):
        place = Path(folder).relative_to(root)
        folders[:] = [name for name in folders
                      if name[0] != "." and str(place / name) not in NOT_THE_PRODUCT]
        for name in files:
            if name.endswith((*C_ENDINGS, *WEB_ENDINGS, ".sql")):
                sources[str(place / name)] = Path(folder, name).read_text()
    return dict(sorted(sources.items()))


def line_of(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.end()) + 1


def places_of(name: str, source: str) -> list[str]:
    """Where the compiler looks for what the source imports."""
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(source), name))
    if source.endswith(WEB_ENDINGS):
        return [beside + index + ending for index in ("", "/index") for ending in WEB_ENDINGS]
    return [beside, beside.replace(VENDOR_LAYOUT, INTERFACE), name,
            VENDOR_LAYOUT + name, INTERFACE + name]


def find_imports(sources: dict[str, str]) -> Iterator[Import]:
    for source, text in sources.items():
        for match in (IMPORT if source.endswith(WEB_ENDINGS) else INCLUDE).finditer(text):
            found = [place for place in places_of(match[1], source) if place in sources]
            if found:
                yield Import(source, line_of(match), found[0])


def steps_to(path: str) -> Iterator[tuple[str, str]]:
    """Each folder on the way to a file, with its part that comes next: a subfolder or a module."""
    folder = ""
    for part in re.findall(r"[^/]+/?", posixpath.splitext(path)[0]):
        if folder == VENDOR_LAYOUT:
            yield folder, posixpath.splitext(path)[0].removeprefix(folder)
            return
        yield folder, part
        folder += part


def depth_of(part: str, depths: dict[str, int]) -> int | None:
    return depths.get(part, None if part.endswith("/") else depths.get("*"))


def check_table(sources: dict[str, str], layers: Layers) -> Iterator[str]:
    present = {step for path in sources for step in steps_to(path)}
    for folder, part in sorted(present):
        needs_row = folder in layers or (folder.count("/") <= 1 and part.endswith("/"))
        if needs_row and depth_of(part, layers.get(folder, {})) is None:
            yield f"{folder}{part}: is missing from layers.txt"
    for folder, depths in layers.items():
        for part in depths:
            if part != "*" and (folder, part) not in present:
                yield f"{folder}{part}: is in layers.txt, but has no sources"


def find_circles(edges: dict[tuple[str, str], Import]) -> Iterator[str]:
    while True:
        sorter: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
        for source, target in edges:
            sorter.add(target, source)
        try:
            sorter.prepare()
            return
        except graphlib.CycleError as error:
            circle = error.args[1]
        imports = [edges.pop(edge) for edge in zip(circle, circle[1:])]
        yield "\n    ".join([f"{imports[0]}, which closes the circle {' > '.join(circle)}",
                             *map(str, imports[1:])])


def check_imports(sources: dict[str, str], layers: Layers) -> Iterator[str]:
    """An import is judged in the folder where the ways to its two files part."""
    edges: dict[str, dict[tuple[str, str], Import]] = defaultdict(dict)
    for item in find_imports(sources):
        for (folder, source), (_, target) in zip(steps_to(item.source), steps_to(item.target)):
            if source == target:
                continue
            depths = layers.get(folder, {})
            above, below = depth_of(source, depths), depth_of(target, depths)
            is_ranked = source in depths or target in depths
            if is_ranked and above is not None and below is not None and above >= below:
                yield f"{item}, but {target} is not below {source} in layers.txt"
            else:
                edges[folder].setdefault((source, target), item)
            break
    for folder_edges in edges.values():
        yield from find_circles(folder_edges)


def check_sql(sources: dict[str, str]) -> Iterator[str]:
    for path, text in sources.items():
        if path.startswith(STORE):
            continue
        if path.endswith(".sql"):
            yield f"{path}: SQL belongs in {STORE}"
        elif path.endswith(C_ENDINGS):
            lines = {line_of(match) for match in COMMENT_OR_LITERAL.finditer(text)
                     if match[0][0] != "/" and SQL.search(match[0])}
            yield from (f"{path}:{line}: SQL belongs in {STORE}" for line in sorted(lines))


def check_loose_files(sources: dict[str, str]) -> Iterator[str]:
    for folder in PROGRAMS:
        count = sum(posixpath.dirname(path) + "/" == folder for path in sources)
        if count > LOOSE_FILE_LIMIT:
            yield f"{folder}: has {count} loose source files, and may have {LOOSE_FILE_LIMIT}"


def find_faults(root: Path) -> list[str]:
    sources, layers = read_sources(root), read_layers(root)
    return [*check_table(sources, layers), *check_imports(sources, layers),
            *check_sql(sources), *check_loose_files(sources)]


def main(root: Path, folders: list[str]) -> int:
    faults = [fault for fault in find_faults(root) if fault.startswith(tuple(folders) or "")]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(__file__).resolve().parents[2], sys.argv[1:]))
