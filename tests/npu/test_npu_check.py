"""A worker with cards checks a problem on its CPU model, since a check is free and may crash."""

import json
import subprocess

from support.cards import CardHost
from support.pool import DEADLINE_S
from support.problems import copy_bare_problem, folder_files


def test_a_check_takes_no_card(tmp_path):
    host = CardHost(tmp_path / "host", "910", (6, 7))
    host.add_toolkit("8.5.0", "V100R001C25", "V100R001C19")
    folder = copy_bare_problem(tmp_path / "mine")
    (folder / "reference.py").write_text("def reference(x):\n    return -x\n")
    upload = tmp_path / "upload.json"
    upload.write_text(json.dumps({"id": "mine", "files": folder_files(folder)}))
    command = host.command("local", "--job", '{"kind": "check"}', upload)
    job = json.loads(subprocess.check_output(command, timeout=DEADLINE_S).splitlines()[-1])["job"]
    assert (job["verdict"], job["cases"][0]["timing"]) == ("wrong_answer", "estimated")
