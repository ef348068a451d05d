"""The script behind `make run`."""

import os
import signal
import socket
import subprocess

from support.npuctl import finish, npuctl, npuctl_json, read_until
from support.paths import BIN, ROOT


def test_the_demo_grades_its_sample_and_serves_until_ctrl_c(tmp_path):
    (tmp_path / "bin").symlink_to(BIN)
    user = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [ROOT / "deploy/demo.sh", tmp_path, str(taken.getsockname()[1])]
        demo = subprocess.Popen(
            command, env=user, stdout=subprocess.PIPE, text=True, start_new_session=True
        )
        try:
            read_until(demo.stdout, "accepted")
            login = read_until(demo.stdout, "npuctl login").split()
            link = read_until(demo.stdout, "/sign-in#").strip()
            assert link.startswith(f"{login[2]}/sign-in#")
            read_until(demo.stdout, "Ctrl-C")
            npuctl(user, *login[1:])
            [job] = npuctl_json(user, "jobs")["items"]
            assert (job["problem"], job["verdict"]) == ("sinh", "accepted")
        finally:
            os.killpg(demo.pid, signal.SIGINT)
    finish(demo, 0)
    assert "Cannot reach" in npuctl(user, "jobs", status=3).stderr
