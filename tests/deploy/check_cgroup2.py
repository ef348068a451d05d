"""`make test-cgroup2`: the sandbox's tests, under Debian's kernel with cgroup v2 alone."""

from support.emulator import boot
from support.machine import GUEST
from support.machine_image import installed_image, this_release
from support.paths import BUILD, ROOT

PACKAGES = ["bubblewrap", "g++", "libcjson1", "libglib2.0-0", "python3-numpy", "python3-pytest"]
SOURCES = ["setup.cfg", "tests/sandbox", "tests/support"]
PROGRAMS = ["tests/sandbox-driver", "lib/npupool/libexec/sandbox-init"]


def test_the_sandbox_on_cgroup_v2(site):
    machine = site.unpack(installed_image(this_release(), PACKAGES))
    machine.put("/check", {name: ROOT / name for name in SOURCES})
    machine.put("/check/build", {name: BUILD / name for name in PROGRAMS})
    boot(machine, GUEST / "cgroup2.sh")
