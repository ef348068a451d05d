"""The short version of `make soak`."""

import os
import subprocess
import sys

from support.paths import ROOT


def test_nothing_is_lost_through_kills_a_freeze_a_cut_and_a_full_disk():
    command = [sys.executable, "-m", "soak", "--jobs", "80", "--kills", "6"]
    environment = os.environ | {"PYTHONPATH": str(ROOT / "tests")}
    run = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "80 jobs finished exactly once" in run.stdout
