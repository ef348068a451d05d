"""`npu-worker doctor --backend npu`, and what a worker checks as it starts."""

import os
import select
import socket
import subprocess

import pytest

from support.cards import CardHost
from support.pool import DEADLINE_S


def run(command, **environment):
    environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8"} | environment
    return subprocess.run(
        command, env=environment, capture_output=True, encoding="utf-8", timeout=DEADLINE_S
    )


def test_it_grades_on_each_chip_and_names_what_is_wrong(tmp_path):
    """The 310P's listing counts the nodes that are there, whatever their numbers."""
    host = CardHost(tmp_path, "310p", chips=(4, 5))
    host.add_toolkit("8.0.0", "V100R001C20", compatible="V100R001C19")
    host.add_toolkit("9.0.0", "V100R001C25", compatible="V100R001C23", has_latest=False)
    host.node(4).chmod(0o440)
    doctor = run(host.command("doctor"))
    assert doctor.returncode == 1
    for line in (
        "ok       CMake: cmake version",
        "ok       linker: ",
        "ok       driver: 24.1.0 suits toolkit 8.0.0",
        "warning  driver: neither 24.1.0 nor toolkit 9.0.0",
        f"FAILED   chip 4: Jobs may not open {host.node(4)} (mode 440",
        "ok       chip 5: a known-good kernel passes on Ascend310P3 with toolkit 8.0.0",
        "ok       chip 5: a known-good kernel passes on Ascend310P3 with toolkit 9.0.0",
    ):
        assert line in doctor.stdout, doctor.stdout


def test_a_worker_that_fails_the_known_good_kernel_takes_no_job(tmp_path):
    host = CardHost(tmp_path, "910b", chips=(2, 5, 7))
    host.add_toolkit("8.0.0", "V100R001C20", compatible="V100R001C19")
    host.node(2).write_text("trap")
    token = tmp_path / "token"
    token.write_text("unused")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}"
        worker = run(host.command("--chips=2,7", "--server", url, "--token-file", token))
        assert select.select([server], [], [], 0)[0] == []
    assert worker.returncode == 1
    assert "chip 7 is set aside: npu-smi gives its health as Critical" in worker.stderr
    assert "A known-good kernel fails with toolkit 8.0.0 on Ascend910B3" in worker.stderr


@pytest.mark.parametrize(
    "option, complaint",
    [
        ("--chips=0,3", 'npu-smi lists no chip "3"'),
        ("--chips=", "There is no chip to use"),
        ("--toolkit-dir=/usr", "/usr is no CANN toolkit"),
        ("--sysroot=/usr", "There is no /usr/usr/local/bin/npu-smi"),
        ("--backend=cpu", "need --backend npu"),
    ],
)
def test_a_wrong_option_is_named(tmp_path, option, complaint):
    worker = run(CardHost(tmp_path, "310b", chips=(0,)).command(option, "local", "/dev/null"))
    assert worker.returncode == 1 and complaint in worker.stderr
