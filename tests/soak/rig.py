"""A server with a local worker, and two more workers that reach it through a relay."""

import contextlib
import os
import signal
import subprocess
from pathlib import Path

from support.paths import BIN
from support.pool import DEADLINE_S, Pool, wait_until
from support.relay import Relay

REMOTE_WORKERS = ("first", "second")
SETTINGS = "[server]\nmin_free_mib = 4\n[jobs]\nlease_seconds = 3\n"


def living_children(pid):
    """Returns the ids of those that are not zombies."""
    children = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
            if int(parent) == pid and state != "Z":
                children.append(int(stat.parent.name))
    return children


class Rig:
    def __init__(self, folder):
        self.folder = folder
        self.scratch = folder / "scratch"
        self.scratch.mkdir()
        os.environ["TMPDIR"] = str(self.scratch)
        self.sandbox_folders = set()
        self.pool = Pool(folder, workers=1, config=SETTINGS)
        self.relay = Relay(self.pool.port)
        self.workers = {}
        for name in REMOTE_WORKERS:
            self.start_worker(name)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        for process in [*self.workers.values(), self.pool.process]:
            process.kill()
        if failure:
            print(self.pool.errors.read_text()[-4000:])

    def start_worker(self, name):
        command = [BIN / "npu-worker", "--server", self.relay.url, "--name", name, "--slots", "2"]
        with self.pool.errors.open("a") as errors:
            self.workers[name] = subprocess.Popen(
                [*command, "--token-file", self.pool.data / "worker.token"], stderr=errors
            )

    def local_worker(self):
        return wait_until(lambda: living_children(self.pool.process.pid))[0]

    def jobs_of(self, name):
        workers = self.pool.admin.get("admin/workers").expect(200)["items"]
        return {job for worker in workers if worker["name"] == name for job in worker["jobs"]}

    def note_sandbox_folders(self):
        """A worker keeps its scratch folder and its cgroups open, which tells them from others'."""
        local = living_children(self.pool.process.pid)
        for pid in local + [worker.pid for worker in self.workers.values()]:
            for descriptor in Path(f"/proc/{pid}/fd").glob("*"):
                with contextlib.suppress(OSError):
                    if (path := descriptor.readlink()).name.startswith("npupool-sandbox."):
                        self.sandbox_folders.add(path)

    def stop(self):
        self.note_sandbox_folders()
        for worker in self.workers.values():
            worker.terminate()
            assert worker.wait(DEADLINE_S) == 0
        self.pool.stop(signal.SIGTERM)
