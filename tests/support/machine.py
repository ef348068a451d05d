"""A Debian system whose systemd runs at native speed, in namespaces of its own.

Its root is an ordinary user of this machine, so it can change none of this machine's settings.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from support.paths import ROOT
from support.pool import wait_until

GUEST = ROOT / "tests/deploy/guest"
FIRST_ID = 1 << 30
DEADLINE_S = 3600
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
FIRST_BOOT = """
useradd --create-home --no-user-group operator
useradd --create-home learner
echo 'operator ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/operator
echo "127.0.0.1 localhost $(uname -n) npu.example.edu" >>/etc/hosts
"""


def make_cgroup(name):
    """A v2 group below this process's own. It has no controllers: those need a kernel's boot."""
    command = ["findmnt", "--noheadings", "--first-only", "--types=cgroup2", "--output=TARGET"]
    mount = subprocess.check_output(command, text=True).strip()
    own = Path("/proc/self/cgroup").read_text().rpartition("0::/")[2].strip()
    group = Path(mount, own, name)
    group.mkdir()
    for path in (group, group / "cgroup.procs", group / "cgroup.subtree_control"):
        os.chown(path, FIRST_ID, FIRST_ID)
    return group


class Site:
    """The users and the network, a loopback and no more, that some machines share."""

    def __init__(self):
        assert os.geteuid() == 0, "only root can give a machine its users"
        command = ["unshare", "--user", "--net", "sh", "-c", "echo && exec cat"]
        self.holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.holder.stdout.readline()
        for name in ("uid_map", "gid_map"):
            Path(f"/proc/{self.holder.pid}/{name}").write_text(f"0 {FIRST_ID} 65536")
        self.as_root = ["nsenter", f"--target={self.holder.pid}", "--user", "--net"]
        self.machines = []

    def unpack(self, image):
        self.machines.append(Machine(self))
        self.machines[-1].extract(image, "/")
        return self.machines[-1]

    def start(self, image):
        machine = self.unpack(image)
        machine.start()
        machine.run(FIRST_BOOT, user="root")
        return machine

    def close(self):
        for machine in self.machines:
            machine.stop()
            subprocess.run(["rm", "-r", machine.folder], check=True)
        self.holder.communicate()


class Machine:
    def __init__(self, site):
        self.site = site
        self.folder = Path(tempfile.mkdtemp(prefix="npupool-machine-"))
        os.chown(self.folder, FIRST_ID, FIRST_ID)
        self.root = self.folder / "root"
        self.process = None

    def path(self, name):
        return self.root / name.lstrip("/")

    def beside(self, *command, **options):
        """Runs a program of this machine as that one's root, so that files get the right owner."""
        subprocess.run([*self.site.as_root, *command], cwd=self.folder, check=True, **options)

    def extract(self, archive, folder, *options):
        self.beside("mkdir", "-p", self.path(folder))
        with open(archive, "rb") as stream:
            command = ["tar", "--extract", "--numeric-owner", "--anchored", "--exclude=./dev/*"]
            self.beside(*command, *options, "--directory", self.path(folder), stdin=stream)

    def put(self, folder, files):
        """Fills a folder with `files`, which are paths or texts by name. Anyone may read them."""
        with tempfile.TemporaryDirectory() as scratch:
            for name, content in files.items():
                copy = Path(scratch, "files", name)
                copy.parent.mkdir(parents=True, exist_ok=True)
                if isinstance(content, Path):
                    subprocess.run(["cp", "-r", content, copy], check=True)
                else:
                    copy.write_text(content)
            command = ["tar", "-cf", "../files.tar", "--mode=a+rX", "--owner=0", "--group=0"]
            subprocess.run([*command, *files], cwd=Path(scratch, "files"), check=True)
            self.extract(Path(scratch, "files.tar"), folder)

    def start(self):
        self.cgroup = make_cgroup(self.folder.name)
        command = [*self.site.as_root, "setpriv", "--pdeathsig=KILL", "unshare", "--kill-child"]
        command += ["--pid", "--mount", "--cgroup", "--uts", "--ipc"]
        command += ["bash", "-c", (GUEST / "contain.sh").read_text()]
        self.process = subprocess.Popen(
            command, cwd=self.folder, stdin=subprocess.DEVNULL,
            preexec_fn=lambda: (self.cgroup / "cgroup.procs").write_text("0"),
        )
        wait_until(self._has_booted)
        self.attempt("systemctl is-system-running --wait", user="root")

    def _has_booted(self):
        assert self.process.poll() is None, "the machine did not start"
        self.init = subprocess.getoutput(f"pgrep --parent {self.process.pid}")
        init_scope = self.cgroup / "init.scope"
        return init_scope.exists() and Path(f"/proc/{self.init}/root/run/systemd/private").exists()

    def attempt(self, script, user="operator", online=False):
        """Runs a script in a user's home. One that is online has this machine's network."""
        command = ["nsenter", f"--target={self.init}", "--user", "--mount", "--pid", "--cgroup"]
        command += ["--uts", "--ipc", *([] if online else ["--net"])]
        command += ["runuser", "-u", user, "--", "bash", "-ec", f"set -o pipefail; cd\n{script}"]
        done = subprocess.run(
            command, env={"PATH": PATH, "LANG": "C.UTF-8"}, timeout=DEADLINE_S, text=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            preexec_fn=lambda: (self.cgroup / "init.scope/cgroup.procs").write_text("0"),
        )
        print(f"{user}$ {script.strip()}\n{done.stdout}")
        return done

    def run(self, script, **options):
        done = self.attempt(script, **options)
        if done.returncode != 0:
            self.attempt("journalctl -q -n 40 -u npud -u 'npu-worker@*'", user="root")
        assert done.returncode == 0, done.stdout
        return done.stdout.strip()

    def stop(self):
        if not self.process:
            return
        self.process.kill()
        self.process.wait()
        self.process = None
        wait_until(lambda: "populated 0" in (self.cgroup / "cgroup.events").read_text())
        for folder, _, _ in os.walk(self.cgroup, topdown=False):
            os.rmdir(folder)
