"""`make test-deb`: the packages, on a machine that has only what they depend on."""

import subprocess

import pytest

from support.guide import commands_under
from support.machine import Machine, this_release
from support.paths import BUILD, PROBLEMS

PACKAGES = sorted((BUILD / "packages").glob("npupool-*.deb"))
FILES = {package.name: package for package in PACKAGES} | {"SinhCustom": PROBLEMS / "sinh/solution"}


def dependencies(package):
    field = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    return {choices.split()[0] for choices in field.split(",") if choices.strip()}


def test_a_learner_installs_little():
    (client,) = [package for package in PACKAGES if "client" in package.name]
    assert all(name.startswith("lib") for name in dependencies(client))
    assert client.stat().st_size < 1 << 20


@pytest.fixture
def machine():
    needed = {name for package in PACKAGES for name in dependencies(package)}
    return Machine(this_release(), [name for name in needed if not name.startswith("npupool")])


def test_an_ordinary_user_grades(machine, tmp_path):
    guide = commands_under("As an ordinary user")
    machine.enter(tmp_path, "deb-user.sh", FILES | {"guide.sh": guide})


def test_services_grade(machine, tmp_path):
    guide = commands_under("From Debian packages").replace("sudo ", "")
    machine.boot(tmp_path, "deb-services.sh", FILES | {"guide.sh": guide})
