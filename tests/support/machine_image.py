"""Debian systems as tar files. Each is made once, and kept in the build folder."""

import hashlib
import platform
import subprocess

from support.paths import BUILD

# This kernel has NVMe and ext4 built in, so it needs no initramfs, and gets the cheapest.
BOOTABLE = ["linux-image-cloud-amd64", "tiny-initramfs", "systemd-sysv", "dbus", "udev", "sudo"]
# Updates come and go from the mirrors, and these machines need none.
WITHOUT_UPDATES = '--setup-hook=sed -i -E "/-(security|updates) /d" "$1/etc/apt/sources.list"'


def this_release():
    return platform.freedesktop_os_release()["VERSION_CODENAME"]


def _image(release, packages, *options):
    command = ["mmdebstrap", "--quiet", WITHOUT_UPDATES, *options, release]
    command += [f"--include={','.join(sorted(set(packages)))}"]
    recipe = hashlib.sha256(str(command).encode()).hexdigest()[:8]
    image = BUILD / "machines" / f"{release}-{recipe}.tar"
    if not image.exists():
        image.parent.mkdir(parents=True, exist_ok=True)
        unfinished = image.with_suffix(".part.tar")
        subprocess.run([*command, unfinished], check=True)
        unfinished.rename(image)
    return image


def installed_image(release, packages=()):
    """The least x86-64 Debian that boots, with these packages."""
    return _image(release, [*BOOTABLE, *packages], "--variant=apt", "--dpkgopt=force-unsafe-io")


def aarch64_image(release, packages):
    """A kernel and these packages. They are only unpacked, which needs no emulator."""
    options = ["--variant=extract", "--skip=check/qemu", "--architectures=arm64"]
    return _image(release, ["linux-image-cloud-arm64", *packages], *options)
