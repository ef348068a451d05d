"""`make test-aarch64`: the model's tests, on the cross-built model under qemu-user."""

import os
import shutil
import subprocess
import sys

import pytest

from support.launch_record import read_launches
from support.paths import BUILD, ROOT, TOOLKIT

CROSS_BUILD = BUILD / "aarch64"
SYSTEM = CROSS_BUILD / "system"


def run_model_tests(python, folder, **environment):
    folder.mkdir()
    environment |= {"NPUPOOL_LAUNCHES": str(folder), "PYTHONPATH": str(ROOT / "tests")}
    command = [*python, "-m", "pytest", "-q", "--maxfail=10", "-p", "support.launch_record"]
    subprocess.run([*command, "tests/model"], cwd=ROOT, env=os.environ | environment, check=True)
    return read_launches(folder)


def write_script(path, command):
    path.write_text(f"#!/bin/sh\nexec {command}\n")
    path.chmod(0o755)


def copy_with_native_front_end(folder):
    """npu-cc finds the toolkit beside itself, so this machine's goes into the cross build's."""
    shutil.copytree(CROSS_BUILD / "lib", folder / "lib", symlinks=True)
    programs = folder / "lib/npupool/ascend-toolkit/latest/bin"
    native = shutil.copy(TOOLKIT / "bin/npu-cc", programs / "native-npu-cc")
    write_script(programs / "npu-cc", f'{native} "$@" --target=aarch64-linux-gnu')
    subprocess.run([programs / "npu-cc", "--precompile"], check=True)


@pytest.fixture(scope="module")
def emulated(tmp_path_factory):
    """Only Python and the model are emulated. Kernels are cross-compiled at native speed."""
    folder = tmp_path_factory.mktemp("aarch64")
    for tool in ("g++", "addr2line"):
        (folder / tool).symlink_to(shutil.which(f"aarch64-linux-gnu-{tool}"))
    write_script(folder / "ld.gold", f'aarch64-linux-gnu-ld.gold --sysroot={SYSTEM} "$@"')
    copy_with_native_front_end(folder)
    return run_model_tests(
        ["qemu-aarch64", "-cpu", "neoverse-n1", "-L", SYSTEM, SYSTEM / "usr/bin/python3"],
        folder / "launches",
        NPUPOOL_BUILD=str(folder),
        PATH=f"{folder}:{os.environ['PATH']}",
    )


def test_every_launch_gives_the_same_bits_times_and_findings(emulated, tmp_path):
    native = run_model_tests([sys.executable], tmp_path / "launches")
    # NumPy's own functions differ in their last bits, and some tests make their inputs with them.
    alike = native.keys() & emulated.keys()
    print(f"{len(alike)} of {len(native)} launches had the same inputs on both machines")
    assert len(alike) > 0.9 * len(native)
    differing = sorted({key[0] for key in alike if native[key] != emulated[key]})
    assert not differing, "\n".join(differing)
