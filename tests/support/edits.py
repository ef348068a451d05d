"""Our own sinh solution, with the small edits that tests make to it."""

import shutil

from support.paths import PROBLEMS

SOLUTION = PROBLEMS / "sinh/solution"
KERNEL = "op_kernel/sinh_custom.cpp"
HOST = "op_host/sinh_custom.cpp"


class Project:
    def __init__(self, folder):
        self.folder = folder / "SinhCustom"
        shutil.copytree(SOLUTION, self.folder)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def replace(self, name, old, new):
        text = (self.folder / name).read_text()
        assert text.count(old) == 1, old
        self.write(name, text.replace(old, new))

    def prepend(self, name, text):
        self.write(name, text + "\n" + (self.folder / name).read_text())

    def line_of(self, name, text):
        return (self.folder / name).read_text().partition(text)[0].count("\n") + 1

    def in_kernel(self, statements):
        """Runs the statements in each block, before it does its work."""
        self.replace(KERNEL, "kernel.Process();", f"{statements}\n    kernel.Process();")

    def in_tiling(self, statements):
        """Runs the statements at the end of the tiling function."""
        self.replace(HOST, "return ge::GRAPH_SUCCESS;", f"{statements}\nreturn ge::GRAPH_SUCCESS;")
