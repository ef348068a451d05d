"""A sanitizer's report fails the test that caused it, though that test looks at nothing."""

import os
import re
import subprocess
import sys

from support.paths import BUILD, ROOT

FAULTY = (BUILD if BUILD.name == "sanitized" else BUILD / "sanitized") / "bin/faulty"
CARELESS_TESTS = f"""
import subprocess, pytest

@pytest.mark.parametrize("fault", ["overrun", "none", "overflow", "leak", "overrun sandboxed",
                                   "overflow sandboxed", "leak sandboxed", "none sandboxed"])
def test(fault):
    subprocess.run(["/bin/sh", "-c", f"{FAULTY} {{fault}}; true"], env={{}})
"""


def test_each_fault_fails_its_own_test(tmp_path):
    (tmp_path / "test_careless.py").write_text(CARELESS_TESTS)
    environment = {"NPUPOOL_BUILD": str(FAULTY.parents[1]), "PYTHONPATH": str(ROOT / "tests")}
    run = subprocess.run([sys.executable, "-m", "pytest", "-p", "conftest"], cwd=tmp_path,
                         env=os.environ | environment, capture_output=True, text=True)
    assert set(re.findall(r"^ERROR .*?\[(.*?)\]", run.stdout, re.MULTILINE)) == {
        "overrun", "overflow", "leak", "overrun sandboxed", "overflow sandboxed"}, run.stdout
    for sign in ("heap-buffer-overflow", "__ubsan_handle_add_overflow", "detected memory leaks"):
        assert sign in run.stdout
