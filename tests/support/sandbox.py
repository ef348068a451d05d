"""Runs the real sandbox through tests/sandbox/driver.c."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from support.paths import BUILD

READ_ONLY, WRITABLE, DEVICE = range(3)
NOBODY = 65534
MIB = 1 << 20
# A cgroup v2 folder, below which each host is delegated a group, as systemd would do it.
CGROUP_PARENT = os.environ.get("NPUPOOL_TEST_CGROUP")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
    return value


def processes_with(mark):
    """The ids of the processes whose command line holds the mark."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if mark.encode() in path.read_bytes():
                found.append(int(path.parent.name))
        except OSError:
            continue
    return found


class Host:
    """A copy of the programs and a TMPDIR, in a folder of their own."""

    def __init__(self, user=None, mode=0o755):
        self.user = user
        self.folder = Path(tempfile.mkdtemp(prefix="npupool-test-"))
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        for program in ("tests/sandbox-driver", "lib/npupool/libexec/sandbox-init"):
            (self.folder / program).parent.mkdir(parents=True)
            shutil.copy(BUILD / program, self.folder / program)
        for path in self.folder.rglob("*"):
            path.chmod(0o755)
        self.folder.chmod(mode)
        if user is not None:
            os.chown(self.temporary, user, user)
        self.drivers = []
        self.cgroup = self._delegate_cgroup() if CGROUP_PARENT else None

    def _delegate_cgroup(self):
        group = Path(CGROUP_PARENT, self.folder.name)
        group.mkdir()
        for name in (".", "cgroup.procs", "cgroup.subtree_control"):
            os.chown(group / name, self.user or 0, -1)
        return group

    def enter(self):
        """Runs in a new driver. A group that has passed its controllers on takes no process."""
        if self.cgroup:
            leaf = self.cgroup / "npupool-supervisor"
            ((leaf if leaf.exists() else self.cgroup) / "cgroup.procs").write_text("0")
        if self.user:
            os.setgroups([])
            os.setgid(self.user)
            os.setuid(self.user)

    def start(self, **environment):
        self.drivers.append(Driver(self, environment))
        return self.drivers[-1]

    def close(self):
        for driver in self.drivers:
            driver.close()
        shutil.rmtree(self.folder)


class Driver:
    def __init__(self, host, environment):
        self.process = subprocess.Popen(
            [host.folder / "tests/sandbox-driver"],
            env={"PATH": "/usr/bin:/bin", "TMPDIR": host.temporary} | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            preexec_fn=host.enter,
        )
        self.greeting = self.receive()

    def send(self, call, **request):
        line = json.dumps({"call": call} | request, default=str)
        print(line, file=self.process.stdin, flush=True)

    def receive(self):
        return json.loads(self.process.stdout.readline())

    def call(self, call, **request):
        self.send(call, **request)
        return self.receive()

    def run(self, *argv, **command):
        return self.call("run", commands=[{"argv": argv} | command])[0]

    def shell(self, script, **command):
        return self.run("bash", "-c", script, **command)

    def python(self, script, **command):
        return self.run("/usr/bin/python3", "-Ic", script, **command)

    def work_folder(self, name):
        """Returns a new scratch folder, and the options that make it a command's /work."""
        path = Path(self.call("make_folder", path=name))
        mounts = [{"source": path, "target": "/work", "access": WRITABLE}]
        return path, {"mounts": mounts, "directory": "/work"}

    def close(self):
        if not self.process.stdin.closed:
            self.process.communicate(timeout=60)
