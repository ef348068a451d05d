"""Jobs through `npu-worker local`, and installations whose problem a test has changed."""

import json
import shutil
import subprocess

from support.paths import BIN, BUILD, PROBLEMS
from support.pool import DEADLINE_S, pack


def local_command(folder, worker=BIN / "npu-worker", **request):
    """Packs the folder into an archive beside it."""
    archive = folder.with_suffix(".tar")
    archive.write_bytes(pack(folder))
    return [worker, "local", "--job", json.dumps(request), archive]


def run_local(folder, **options):
    """Returns the finished job, with its log as one more member."""
    lines = subprocess.check_output(local_command(folder, **options), timeout=DEADLINE_S)
    events = [json.loads(line) for line in lines.splitlines()]
    return events[-1]["job"] | {"log": "".join(event.get("log", "") for event in events)}


class Installation:
    """A worker whose only problem is a copy of a shipped one."""

    def __init__(self, prefix, name):
        (prefix / "bin").mkdir()
        (prefix / "lib").symlink_to(BUILD / "lib")
        self.worker = shutil.copy(BIN / "npu-worker", prefix / "bin")
        self.problem = shutil.copytree(PROBLEMS / name, prefix / "share/npupool/problems" / name)
        self.settings = json.loads((self.problem / "problem.json").read_bytes())

    def change(self, **settings):
        (self.problem / "problem.json").write_text(json.dumps(self.settings | settings))

    def case_of_shape(self, name, shape, **members):
        """Returns the shipped case in another shape."""
        tensor = self.settings["cases"][0]["inputs"]["x"] | {"shape": shape}
        return {"name": name, "inputs": {"x": tensor}, **members}
