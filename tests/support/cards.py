"""A host with cards, made of plain files, with the CPU model as the vendor's toolkit."""

import os
import platform
import shutil
import subprocess

from support.paths import BIN, ROOT, TOOLKIT

LISTINGS = ROOT / "tests/npu/listings"
STAND_INS = ROOT / "tests/npu/stand_ins"
DEVICE_GROUP = 4321
DRIVER_LIBRARY = "usr/local/Ascend/driver/lib64/driver/libstand_in.so"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy(source, target)


class CardHost:
    def __init__(self, root, listing, chips):
        self.root = root
        self.toolkits = []
        self.listing = root / "usr/local/bin/listing.txt"
        write(self.listing, (LISTINGS / f"{listing}.txt").read_text())
        shutil.copy(STAND_INS / "npu-smi.sh", root / "usr/local/bin/npu-smi")
        (root / "dev/shm").mkdir(parents=True)
        (root / "sys").symlink_to("/sys")
        for name in ["davinci_manager", "devmm_svm", "hisi_hdc"] + [f"davinci{n}" for n in chips]:
            self.add_node(root / "dev" / name)
        write(
            root / "usr/local/Ascend/driver/version.info",
            "Version=24.1.0\nInnerversion=V100R001C19SPC002B100\n"
            "compatible_version=[V100R001C18],[V100R001C19]\n",
        )
        library = root / DRIVER_LIBRARY
        library.parent.mkdir(parents=True)
        options = ["-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library]
        subprocess.run(["cc", *options, STAND_INS / "driver.c"], check=True)

    @staticmethod
    def add_node(path):
        """As on a real host, only the node's group may open it."""
        path.touch()
        path.chmod(0o660)
        if os.geteuid() == 0:
            os.chown(path, 0, DEVICE_GROUP)

    def node(self, chip):
        return self.root / f"dev/davinci{chip}"

    def add_toolkit(self, version, release, compatible, has_latest=True):
        """Like the vendor's, its set_env.sh holds the path at which it was installed."""
        folder = self.root / f"opt/cann-{version}"
        home = folder / version if has_latest else folder
        shutil.copytree(TOOLKIT, home, symlinks=True, copy_function=link_or_copy)
        if has_latest:
            (folder / "latest").symlink_to(version)
        write(
            folder / "set_env.sh",
            f". {folder}/{'latest/' if has_latest else ''}bin/setenv.bash\n"
            f"export LD_PRELOAD=libstand_in.so STAND_IN_VERSION={version}\n",
        )
        write(
            home / f"{platform.machine()}-linux/ascend_toolkit_install.info",
            f"package_name=Ascend-cann-toolkit\nversion={version}\n"
            f"innerversion={release}SPC001B200\ncompatible_version=[{compatible}]\n",
        )
        self.toolkits.append(folder)
        return home

    def command(self, *arguments, toolkits=None):
        folders = [f"--toolkit-dir={folder}" for folder in toolkits or self.toolkits]
        return [BIN / "npu-worker", "--backend=npu", "--sysroot", self.root, *folders, *arguments]
