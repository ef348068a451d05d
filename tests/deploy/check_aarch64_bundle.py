"""`make test-aarch64-bundle`: that bundle under an aarch64 kernel, as sandboxes need a real one."""

from support.emulator import boot
from support.guide import SINH_CUSTOM, as_an_ordinary_user
from support.machine import GUEST
from support.machine_image import aarch64_image
from support.paths import BUILD

PACKAGES = ["base-files", "bash", "busybox", "coreutils", "dash", "grep", "util-linux"]


def test_an_ordinary_user_grades(site):
    machine = site.unpack(aarch64_image("bullseye", PACKAGES))
    machine.extract(BUILD / "packages/npupool-aarch64.tar.gz", "/opt", "--gzip")
    machine.put("/check", SINH_CUSTOM | {"guide.sh": as_an_ordinary_user("/opt/npupool")})
    assert "accepted" in boot(machine, GUEST / "aarch64-bundle.sh", "aarch64")
