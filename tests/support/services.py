"""What must hold of the systemd services, however they were installed."""

from support.emulator import boot
from support.guide import SINH_CUSTOM, commands_under
from support.machine import GUEST
from support.machine_image import installed_image
from support.paths import BUILD

BUNDLE = "npupool-x86_64.tar.gz"


def start_old_host(site):
    """Debian 11 with no compiler, Python or network, and the bundle in the operator's home."""
    machine = site.start(installed_image("bullseye"))
    machine.put("/home/operator", SINH_CUSTOM | {BUNDLE: BUILD / "packages" / BUNDLE})
    return machine


def bundle_commands():
    return commands_under("From a bundle").replace("aarch64", "x86_64")


def unit_property(machine, unit, name):
    return machine.run(f"systemctl show --property={name} --value {unit}")


def assert_grades(machine, user="operator"):
    assert "accepted" in machine.run("timeout 600 npuctl submit SinhCustom", user=user)


def assert_services_run(machine):
    for unit, user in (("npud", "npupool"), ("npu-worker@cpu", "npupool-worker")):
        process = f"/proc/{unit_property(machine, unit, 'MainPID')}"
        assert machine.run(f"stat --format=%U {process}") == user
        assert "Seccomp:\t2" in machine.run(f"cat {process}/status")
        assert unit_property(machine, unit, "NRestarts") == "0"
    assert unit_property(machine, "npu-worker@npu", "ActiveState") == "inactive"
    assert "warning" not in machine.run("sudo journalctl -o cat -u npud -u 'npu-worker@*'")


def boot_and_use_the_cgroup(machine):
    """The services must come up by themselves under the machine's own kernel."""
    machine.put("/check", SINH_CUSTOM)
    boot(machine, GUEST / "services.sh")
