"""`make test-deb`: the packages, on a machine that has only what they depend on."""

import subprocess

import pytest

from support.guide import SINH_CUSTOM, as_an_ordinary_user, commands_under
from support.machine_image import installed_image, this_release
from support.paths import BUILD
from support.services import assert_grades, assert_services_run, boot_and_use_the_cgroup
from support.services import unit_property

PACKAGES = sorted((BUILD / "packages").glob("npupool-*.deb"))


def dependencies(package):
    field = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    return {choices.split()[0] for choices in field.split(",") if choices.strip()}


def test_a_learner_installs_little():
    (client,) = [package for package in PACKAGES if "client" in package.name]
    assert all(name.startswith("lib") for name in dependencies(client))
    assert client.stat().st_size < 1 << 20


def test_a_worker_brings_clangs_libraries_and_not_its_tools():
    (worker,) = [package for package in PACKAGES if "worker" in package.name]
    assert {name for name in dependencies(worker) if "clang" in name or "llvm" in name} == {
        "libclang-common-19-dev", "libclang-cpp19", "libllvm19"}


@pytest.fixture
def machine(site):
    needed = {name for package in PACKAGES for name in dependencies(package)}
    others = [name for name in needed if not name.startswith("npupool")]
    machine = site.start(installed_image(this_release(), others))
    machine.put("/home/operator", SINH_CUSTOM | {package.name: package for package in PACKAGES})
    assert "accepted" in machine.run(commands_under("From Debian packages"))
    return machine


def test_services_grade_until_they_are_purged(machine):
    assert_services_run(machine)
    machine.run("cd /usr/lib/npupool/ascend-toolkit/model/include/npupool && "
                "ls host_prelude.h.gch/host kernels.gch/2201-*.pch")

    machine.run("echo '# Mine' | sudo tee -a /etc/npupool/npud.conf")
    before = {unit: unit_property(machine, unit, "MainPID") for unit in ("npud", "npu-worker@cpu")}
    machine.run("sudo dpkg --install npupool-*.deb && grep Mine /etc/npupool/npud.conf")
    assert "accepted" in machine.run("npuctl jobs")
    assert_grades(machine)
    assert all(unit_property(machine, unit, "MainPID") != before[unit] for unit in before)

    machine.run("sudo dpkg --purge npupool-{client,server,worker,problems}")
    assert all(unit_property(machine, unit, "ActiveState") == "inactive" for unit in before)
    assert not any(machine.root.glob("usr/*/npupool"))
    assert machine.path("/var/lib/npupool/npupool.db").exists()


def test_an_ordinary_user_grades(machine):
    machine.run("sudo systemctl stop npupool-workers.target npud")
    machine.put("/home/learner", SINH_CUSTOM)
    assert "accepted" in machine.run(as_an_ordinary_user("/usr"), user="learner")
    assert "accepted" in machine.run("npuctl submit SinhCustom --local", user="learner")


def test_services_start_at_boot_in_a_delegated_cgroup(machine):
    boot_and_use_the_cgroup(machine)
