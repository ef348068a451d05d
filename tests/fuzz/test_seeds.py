"""Each fuzz target takes its seeds, under ASan and UBSan."""

import subprocess

import pytest

from fuzz.seeds import ENVIRONMENT, TARGETS, write_seeds
from support.paths import BUILD


@pytest.mark.parametrize("target", TARGETS)
def test_seeds_pass(target, tmp_path):
    seeds = write_seeds(target, tmp_path / "seeds")
    run = subprocess.run([BUILD / "sanitized/tests/fuzz" / target, *seeds], cwd=tmp_path,
                         env=ENVIRONMENT, capture_output=True, errors="replace")
    assert seeds and run.returncode == 0, run.stderr
