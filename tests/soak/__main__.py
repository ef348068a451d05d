"""`python -m soak` runs real jobs through a pool while it breaks it, then checks what is left.

The seed fixes the jobs and the order of the faults, but not the instant at which each one strikes.
"""

import argparse
import ctypes
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from soak import faults, invariants
from soak.learners import Learners
from soak.rig import Rig
from support.small_disk import on_small_disk

PR_SET_CHILD_SUBREAPER = 36


def run_on_small_disk():
    """Runs this program again, in a mount namespace where the pool's data is a small tmpfs."""
    with tempfile.TemporaryDirectory(prefix="npupool-soak-") as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "data").mkdir()
        again = [sys.executable, "-m", "soak", *sys.argv[1:], "--folder", folder]
        return subprocess.run(on_small_disk(folder / "data", 48, again)).returncode


def soak(options):
    # Orphans then become our children, where the check for stray processes finds them.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    plan = faults.plan(random.Random(options.seed), options.kills)
    with Rig(options.folder) as rig:
        learners = Learners(rig, options.seed, options.jobs)
        for number, fault in enumerate(plan, 1):
            # Progress sets the pace, so that a slow machine meets the same faults on its way.
            learners.wait_for(number * options.jobs // (len(plan) + 2))
            fault(rig)
        learners.finish()
        invariants.check_answers(rig, learners)
        rig.stop()
        invariants.check_database(rig, learners)
        invariants.check_nothing_strays(rig)
    print(f"seed {options.seed}: {len(learners.finished)} jobs finished exactly once")
    print("faults:", dict(Counter(fault.__name__ for fault in plan)))
    print("verdicts:", dict(Counter(job["verdict"] for job in learners.finished.values())))
    print("refusals and retries:", dict(learners.setbacks))


def main():
    parser = argparse.ArgumentParser(prog="python -m soak")
    parser.add_argument("--jobs", type=int, default=1000)
    parser.add_argument("--kills", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    sys.exit(soak(options) if options.folder else run_on_small_disk())


main()
