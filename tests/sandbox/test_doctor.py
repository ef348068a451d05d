"""`npu-worker doctor`."""

import subprocess

from support.paths import BIN


def doctor(**environment):
    environment = {"PATH": "/usr/bin:/bin"} | environment
    command = [BIN / "npu-worker", "doctor"]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


def test_this_host_is_healthy():
    run = doctor()
    assert run.returncode == 0, run.stdout
    for subject in ("sandbox", "g++", "clang", "NumPy", "toolkit"):
        assert f"ok       {subject}: " in run.stdout


def test_it_says_how_to_fix_the_host():
    run = doctor(PATH="/nowhere")
    assert run.returncode == 1 and "apt-get install bubblewrap" in run.stdout
    assert "未安装 bubblewrap" in doctor(PATH="/nowhere", LANG="zh_CN.UTF-8").stdout
    run = doctor(TMPDIR="/nowhere")
    assert run.returncode == 1 and "TMPDIR" in run.stdout


def test_a_device_that_was_replaced_is_named(tmp_path):
    (tmp_path / "file").touch()
    covered = ["bwrap", "--dev-bind", "/", "/", "--bind", tmp_path / "file", "/dev/full"]
    run = subprocess.run([*covered, BIN / "npu-worker", "doctor"], capture_output=True, text=True)
    assert run.returncode == 1 and "mknod -m 666 /dev/full c 1 7" in run.stdout
    assert "seccomp" not in run.stdout


def test_it_names_the_packages_of_a_clang_that_is_not_whole():
    hidden = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", "/usr/lib/llvm-19/lib/clang"]
    run = subprocess.run([*hidden, BIN / "npu-worker", "doctor"], capture_output=True, text=True)
    assert run.returncode == 1 and "libclang-common-19-dev" in run.stdout
