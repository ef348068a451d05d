"""Boots a machine's own kernel under QEMU, to run one script as root."""

import subprocess

from support.machine import DEADLINE_S, GUEST

KERNEL_LINE = "root=/dev/nvme0n1 rw quiet panic=-1 mitigations=off"
BOARDS = {
    "x86_64": (
        ["-machine", "q35", "-cpu", "Nehalem"],
        "console=ttyS0 systemd.unified_cgroup_hierarchy=1 systemd.show_status=no "
        "systemd.wants=check.service systemd.mask=serial-getty@ttyS0.service",
    ),
    # That system is only unpacked, so it has no systemd.
    "aarch64": (["-machine", "virt", "-cpu", "neoverse-n1"], "init=/check/init.sh"),
}


def boot(machine, script, architecture="x86_64"):
    """Runs the script in /check. The machine is left stopped, with its files as they were."""
    machine.stop()
    machine.put("/check", {"run.sh": script, "init.sh": GUEST / "init.sh"})
    machine.put("/etc/systemd/system", {"check.service": GUEST / "check.service"})
    machine.beside("mke2fs", "-qF", "-t", "ext4", "-d", "root", "disk", "12G")

    board, kernel_line = BOARDS[architecture]
    (kernel,) = machine.root.glob("boot/vmlinuz-*")
    command = [f"qemu-system-{architecture}", "-nodefaults", "-display", "none", "-no-reboot"]
    # Where this runs inside a virtual machine, KVM can open and then fail to boot a kernel.
    command += [*board, "-accel", "tcg", "-m", "6G"]
    # The guest's clock counts instructions, so its time limits hold however busy this machine is.
    command += ["-icount", "shift=2"]
    command += ["-kernel", kernel, "-append", f"{KERNEL_LINE} {kernel_line}"]
    command += ["-drive", "id=root,file=disk,format=raw,if=none,cache=unsafe"]
    command += ["-device", "nvme,drive=root,serial=check", "-serial", "file:console"]
    try:
        subprocess.run(command, cwd=machine.folder, check=True, timeout=DEADLINE_S)
    finally:
        console = (machine.folder / "console").read_text(errors="replace")
        print(console)
    assert "result: success" in console, "the script failed: see its output"
    return console
