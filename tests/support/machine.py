"""A Debian machine under QEMU, with systemd and no network, that runs one script and halts."""

import hashlib
import io
import os
import platform
import subprocess
import tarfile
import tempfile
from pathlib import Path

from support.paths import BUILD, ROOT

GUEST = ROOT / "tests/deploy/guest"
# This kernel has NVMe and ext4 built in, so it needs no initramfs, and gets the cheapest.
BASE = ["linux-image-cloud-amd64", "tiny-initramfs", "systemd-sysv", "dbus", "udev"]
KERNEL_LINE = "root=/dev/nvme0n1 rw console=ttyS0 panic=-1 systemd.unified_cgroup_hierarchy=1"
DEADLINE_S = 3600


def this_release():
    return platform.freedesktop_os_release()["VERSION_CODENAME"]


def make_disk(folder, release, packages):
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch) / "root"
        hooks = [
            f"copy-in {GUEST}/check.service /etc/systemd/system",
            'chroot "$1" systemctl enable check.service',
        ]
        command = ["mmdebstrap", "--quiet", "--variant=apt", "--dpkgopt=force-unsafe-io"]
        # Updates come and go from the mirrors, and a machine with no network needs none.
        command += ['--setup-hook=sed -i -E "/-(security|updates) /d" "$1/etc/apt/sources.list"']
        command += [f"--include={','.join(packages)}", *(f"--customize-hook={h}" for h in hooks)]
        subprocess.run([*command, release, root], check=True)
        folder.mkdir(parents=True, exist_ok=True)
        command = ["mke2fs", "-qF", "-t", "ext4", "-d", root, folder / "disk", "12G"]
        subprocess.run(command, check=True)
        (folder / "kernel").write_bytes(next(root.glob("boot/vmlinuz-*")).read_bytes())


class Machine:
    """Its disk is made once and kept in the build folder. Every boot starts from it afresh."""

    def __init__(self, release, packages=()):
        assert os.geteuid() == 0, "only root can make the machine's disk"
        assert platform.machine() == "x86_64", "the machine is an x86-64 one"
        packages = sorted({*BASE, *packages})
        recipe = hashlib.sha256(str(packages).encode() + (GUEST / "check.service").read_bytes())
        self.folder = BUILD / "machines" / f"{release}-{recipe.hexdigest()[:8]}"
        if not (self.folder / "kernel").exists():
            make_disk(self.folder, release, packages)

    def run(self, scratch, script, files):
        """Runs guest/SCRIPT as root in /check, which holds `files`: paths or texts, by name."""
        files = files | {"run.sh": GUEST / script, "shared.bash": GUEST / "shared.bash"}
        with tarfile.open(scratch / "files.tar", "w") as archive:
            for name, content in files.items():
                if isinstance(content, Path):
                    archive.add(content, name)
                else:
                    entry = tarfile.TarInfo(name)
                    entry.size = len(content.encode())
                    archive.addfile(entry, io.BytesIO(content.encode()))
        self._boot(scratch)
        output = (scratch / "output").read_text(errors="replace")
        print(output or (scratch / "console").read_text(errors="replace"))
        assert output.rstrip().endswith("result: success"), "the script failed: see its output"
        return output

    def _boot(self, scratch):
        command = ["qemu-system-x86_64", "-nodefaults", "-display", "none", "-no-reboot"]
        command += ["-machine", "q35,accel=kvm:tcg", "-cpu", "max", "-smp", "2", "-m", "4G"]
        command += ["-kernel", self.folder / "kernel", "-append", KERNEL_LINE, "-snapshot"]
        command += ["-device", "nvme,serial=check"]
        for name, path in (("root", self.folder / "disk"), ("files", scratch / "files.tar")):
            command += ["-drive", f"id={name},file={path},format=raw,if=none"]
            command += ["-device", f"nvme-ns,drive={name}"]
        command += ["-serial", f"file:{scratch}/console", "-serial", f"file:{scratch}/output"]
        subprocess.run(command, check=True, timeout=DEADLINE_S)
