"""`make test-cgroup2`: the sandbox's tests, under Debian's kernel with cgroup v2 alone."""

from support.machine import Machine, this_release
from support.paths import BUILD, ROOT

PACKAGES = ["bubblewrap", "g++", "libcjson1", "libglib2.0-0", "python3-numpy", "python3-pytest"]
SOURCES = ["setup.cfg", "tests/sandbox", "tests/support"]
PROGRAMS = ["tests/sandbox-driver", "lib/npupool/libexec/sandbox-init"]


def test_the_sandbox_on_cgroup_v2(tmp_path):
    files = {name: ROOT / name for name in SOURCES}
    files |= {f"build/{name}": BUILD / name for name in PROGRAMS}
    Machine(this_release(), PACKAGES).boot(tmp_path, "cgroup2.sh", files)
