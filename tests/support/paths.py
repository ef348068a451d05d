"""Where the sources and the built programs are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("NPUPOOL_BUILD", ROOT / "build"))
BIN = BUILD / "bin"
TOOLKIT_ROOT = BUILD / "lib/npupool/ascend-toolkit"
TOOLKIT = TOOLKIT_ROOT / "latest"
PROBLEMS = ROOT / "kernels/problems"
PROJECTS = ROOT / "tests/projects"
