"""On a card, a repository's own build.sh runs, and clones from what the administrator staged."""

import json
import os
import shutil
import subprocess

from support.cards import CardHost
from support.repositories import write_blas, write_files


def run(command, folder=None):
    environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True,
                          encoding="utf-8", timeout=300).stdout


def test_the_build_script_finds_its_downloads_and_doctor_lists_the_missing(tmp_path):
    host = CardHost(tmp_path / "host", "910b", chips=(2, 5, 7))
    host.add_toolkit("8.0.0", "V100R001C20", compatible="V100R001C19")
    source = write_files(tmp_path / "source", {"staged": "from the mirror"})
    run(["bash", "-c", "git init -q && git add . && git -c user.name=n -c user.email=e commit -qm m"
         " && git clone -q --mirror . ../downloads/ops-tensor.git"], source)
    options = ["--chips=2", "--downloads", tmp_path / "downloads"]

    archive = shutil.make_archive(tmp_path / "upload", "tar", write_blas(tmp_path / "blas"))
    request = json.dumps({"kind": "test", "op": "smove"})
    lines = run(host.command(*options, "local", "--job", request, archive))
    assert "--soc=ascend910b --ops=smove from the mirror: test pass" in lines
    assert json.loads(lines.splitlines()[-1])["job"]["cases"][0]["verdict"] == "accepted"

    doctor = run(host.command(*options, "doctor"))
    assert "ok       ops-blas: its downloads are staged" in doctor
    assert "warning  ops-cv: its build.sh cannot run until" in doctor and "opbase.git" in doctor
