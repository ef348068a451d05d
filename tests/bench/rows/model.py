"""A launch with checks, timing and a profile, against the same model built without them."""

import re
from pathlib import Path

from bench.timing import Comparison, Series, compare
from support.paths import BUILD, PROJECTS
from support.toolkit import succeed

SOURCE = PROJECTS / "timing/workloads.asc"
WORKLOADS = {
    "sinh, 8 KiB tiles": "vector 8388608 2048 1",
    "sinh, 256-byte tiles": "vector 2097152 64 1",
    "scalar loop": "scalar 1048576 2048 1",
}
FULL = "msprof --output=profiles ./workloads"
BARE = f"LD_PRELOAD='{BUILD}/bench/libnpumodel.so' ./workloads"


def figure(folder: Path, command: str, name: str) -> float:
    return float(re.findall(rf"{name}=(\d+)", succeed(command, folder).stdout)[0])


def overhead(folder: Path, label: str) -> Comparison:
    def series(description: str, program: str) -> Series:
        command = f"{program} {WORKLOADS[label]}"
        return Series(f"{label}, {description}", lambda: figure(folder, command, "cpu_us") / 1000)

    return compare(series("checked and timed", FULL), series("bare", BARE))


def measure(folder: Path) -> Comparison:
    succeed(f"bisheng '{SOURCE}' -o workloads --npu-arch=dav-2201", folder)
    first, *others = (overhead(folder, label) for label in WORKLOADS)
    first.details += map(str, others)
    for passes in (10, 1000):
        peak_kib = figure(folder, f"{FULL} vector 65536 64 {passes}", "peak_kib")
        first.details.append(f"{peak_kib:8.0f} KiB peak memory, {passes} passes over 1,024 tiles")
    return first
