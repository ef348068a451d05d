"""`make test-deb`: the packages, on a machine that has only what they depend on."""

import subprocess

from support.guide import commands_under
from support.machine import Machine, this_release
from support.paths import BUILD, PROBLEMS

PACKAGES = sorted((BUILD / "packages").glob("npupool-*.deb"))


def dependencies(package):
    field = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    return {choices.split()[0] for choices in field.split(",") if choices.strip()}


def test_a_learner_installs_little():
    (client,) = [package for package in PACKAGES if "client" in package.name]
    assert all(name.startswith("lib") for name in dependencies(client))
    assert client.stat().st_size < 1 << 20


def test_the_guide_leads_from_packages_to_a_pool(tmp_path):
    needed = {name for package in PACKAGES for name in dependencies(package)}
    machine = Machine(this_release(), [name for name in needed if not name.startswith("npupool")])
    files = {package.name: package for package in PACKAGES} | {
        "guide.sh": commands_under("From Debian packages").replace("sudo ", ""),
        "SinhCustom": PROBLEMS / "sinh/solution",
    }
    machine.run(tmp_path, "deb.sh", files)
