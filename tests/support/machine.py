"""A Debian system with no network that runs one script as root, in a container or under QEMU."""

import hashlib
import os
import platform
import shutil
import subprocess
import tarfile
from pathlib import Path

from support.paths import BUILD, ROOT

GUEST = ROOT / "tests/deploy/guest"
# This kernel has NVMe and ext4 built in, so it needs no initramfs, and gets the cheapest.
BASE = ["linux-image-cloud-amd64", "tiny-initramfs", "systemd-sysv", "dbus", "udev"]
KERNEL_LINE = (
    "root=/dev/nvme0n1 rw console=ttyS0 panic=-1 mitigations=off systemd.unified_cgroup_hierarchy=1"
)
DEADLINE_S = 3600


def this_release():
    return platform.freedesktop_os_release()["VERSION_CODENAME"]


def make_root(root, release, packages):
    hooks = [
        f"copy-in {GUEST}/check.service /etc/systemd/system",
        'chroot "$1" systemctl enable check.service',
    ]
    command = ["mmdebstrap", "--quiet", "--variant=apt", "--dpkgopt=force-unsafe-io"]
    # Updates come and go from the mirrors, and a machine with no network needs none.
    command += ['--setup-hook=sed -i -E "/-(security|updates) /d" "$1/etc/apt/sources.list"']
    command += [f"--include={','.join(packages)}", *(f"--customize-hook={h}" for h in hooks)]
    shutil.rmtree(root, ignore_errors=True)
    root.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run([*command, release, root], check=True)


def gather(folder, script, files):
    """Fills the machine's /check with guest/SCRIPT and `files`: paths or texts, by name."""
    files = files | {"run.sh": GUEST / script, "shared.bash": GUEST / "shared.bash"}
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            subprocess.run(["cp", "-r", content, folder / name], check=True)
        else:
            (folder / name).write_text(content)


class Machine:
    """It is made once and kept in the build folder. Every run starts from it afresh."""

    def __init__(self, release, packages=()):
        assert os.geteuid() == 0, "only root can make the machine's disk"
        assert platform.machine() == "x86_64", "the machine is an x86-64 one"
        packages = sorted({*BASE, *packages})
        recipe = hashlib.sha256(str(packages).encode() + (GUEST / "check.service").read_bytes())
        self.folder = BUILD / "machines" / f"{release}-{recipe.hexdigest()[:8]}"
        self.root, self.disk = self.folder / "root", self.folder / "disk"
        if not self.disk.exists():
            make_root(self.root, release, packages)
            command = ["mke2fs", "-qF", "-t", "ext4", "-d", self.root, self.disk, "12G"]
            subprocess.run(command, check=True)

    def enter(self, scratch, script, files):
        """Runs the script at native speed, on this kernel, with no systemd."""
        gather(scratch / "check", script, files)
        subprocess.run(["cp", "-a", self.root, scratch / "root"], check=True)
        command = ["bwrap", "--bind", scratch / "root", "/", "--bind", scratch / "check", "/check"]
        # bubblewrap would cover parts of a new /proc, and sandboxes could then mount none.
        command += ["--bind", "/proc", "/proc", "--dev", "/dev", "--unshare-net", "--clearenv"]
        command += ["--setenv", "PATH", "/usr/sbin:/usr/bin:/sbin:/bin", "--cap-add", "ALL"]
        try:
            command += ["--chdir", "/check", "bash", "run.sh"]
            subprocess.run(command, check=True, timeout=DEADLINE_S)
        finally:
            shutil.rmtree(scratch / "root")

    def boot(self, scratch, script, files):
        """Runs the script as a service, under the machine's own kernel."""
        gather(scratch / "check", script, files)
        with tarfile.open(scratch / "files.tar", "w") as archive:
            archive.add(scratch / "check", ".")
        self._emulate(scratch)
        output = (scratch / "output").read_text(errors="replace")
        print(output or (scratch / "console").read_text(errors="replace"))
        assert output.rstrip().endswith("result: success"), "the script failed: see its output"

    def _emulate(self, scratch):
        command = ["qemu-system-x86_64", "-nodefaults", "-display", "none", "-no-reboot"]
        # Where this runs inside a virtual machine, KVM can open and then fail to boot a kernel.
        command += ["-machine", "q35,accel=tcg", "-cpu", "Nehalem", "-m", "4G"]
        (kernel,) = self.root.glob("boot/vmlinuz-*")
        command += ["-kernel", kernel, "-append", KERNEL_LINE, "-snapshot"]
        command += ["-device", "nvme,serial=check"]
        for name, path in (("root", self.disk), ("files", scratch / "files.tar")):
            command += ["-drive", f"id={name},file={path},format=raw,if=none"]
            command += ["-device", f"nvme-ns,drive={name}"]
        command += ["-serial", f"file:{scratch}/console", "-serial", f"file:{scratch}/output"]
        subprocess.run(command, check=True, timeout=DEADLINE_S)
