"""`python -m fuzz [TARGET...]` runs libFuzzer on each target, from its seeds alone."""

import argparse
import shutil
import subprocess
import sys

from fuzz.seeds import ENVIRONMENT, TARGETS, write_seeds
from support.paths import BUILD


def run(target, options):
    folder = BUILD / "fuzz/runs" / target
    shutil.rmtree(folder, ignore_errors=True)
    write_seeds(target, folder / "corpus")
    # A fault in the unpacker could write anywhere.
    command = ["bwrap", "--ro-bind", "/", "/", "--bind", folder, folder, "--dev", "/dev",
               "--die-with-parent", BUILD / "fuzz/tests/fuzz" / target, "corpus",
               f"-seed={options.seed}", f"-runs={options.runs}", "-reload=0", "-max_len=16384",
               f"-max_total_time={options.seconds}", "-timeout=20"]
    with open(folder / "log", "w+", errors="replace") as log:
        status = subprocess.call(command, cwd=folder, env=ENVIRONMENT, stdout=log, stderr=log)
        log.seek(0)
        print(f"{target}: {f'FAILED, see {folder}' if status else log.readlines()[-1].strip()}",
              flush=True)
    return status == 0


def main():
    parser = argparse.ArgumentParser(prog="python -m fuzz")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=200000, help="inputs for each target")
    parser.add_argument("--seconds", type=int, default=30, help="after which a target stops early")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no target is named {', '.join(sorted(unknown))}")
    return 0 if all([run(target, options) for target in options.targets or TARGETS]) else 1


sys.exit(main())
