"""The model's arithmetic, with checks and timing on, against the host's own ways of doing it."""

import platform
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from bench.timing import Comparison, Series, compare
from support.paths import ROOT
from support.toolkit import succeed

SOURCES = ROOT / "tests/bench"
MEGA = 1 << 20


def timed(label: str, work: Callable[[], object]) -> Series:
    def sample() -> float:
        start = time.perf_counter()
        work()
        return (time.perf_counter() - start) * 1000

    return Series(label, sample)


def printed(label: str, command: str, folder: Path) -> Series:
    return Series(label, lambda: float(succeed(command, folder).stdout))


def numpy_sinh() -> Series:
    x = np.random.default_rng(0).uniform(1, 10, 16 * MEGA).astype(np.float16)
    return timed("NumPy's (exp(x) - exp(-x)) / 2", lambda: (np.exp(x) - np.exp(-x)) / 2)


def copy_of_three_tensors() -> Series:
    source, destination = np.ones((2, 3 * 64 * MEGA), np.float16)
    return timed("memcpy of the 384 MiB that it moves", lambda: np.copyto(destination, source))


def sgemm() -> Series:
    """The serial OpenBLAS, on the kernels that the model chooses."""
    program = (
        "import numpy, time; a = numpy.ones((2048, 2048), 'float32'); a @ a; "
        "start = time.perf_counter(); a @ a; print((time.perf_counter() - start) * 1000)"
    )
    choice = "OPENBLAS_CORETYPE=Haswell" if platform.machine() == "x86_64" else ""
    return printed("OpenBLAS sgemm", f'{choice} {sys.executable} -c "{program}"', ROOT)


def peak_memory(label: str, workload: str, folder: Path) -> Series:
    command = f"/usr/bin/time --format=%M ./kernels {workload} 2>&1 | tail -1"
    return Series(label, printed(label, command, folder).sample, "KiB")


def growth(folder: Path) -> list[Comparison]:
    sizes = {"sinh 80": "Sinh on 80M values", "sinh 8": "on 8M"}
    times = (printed(label, f"./kernels {workload}", folder) for workload, label in sizes.items())
    memories = (peak_memory(label, workload, folder) for workload, label in sizes.items())
    return [compare(*times, rounds=3), compare(*memories, rounds=1)]


def measure(folder: Path) -> Comparison:
    succeed(f"bisheng '{SOURCES}/kernels.asc' -o kernels --npu-arch=dav-2201 -ltiling_api", folder)
    succeed(f"gcc -O0 '{SOURCES}/scalar_loop.c' -o scalar_loop", folder)
    workloads = {
        "sinh 16": ("Sinh on 16M float16 values", numpy_sinh()),
        "add 64": ("Add on 64M float16 values", copy_of_three_tensors()),
        "scalar 4": ("GetValue and SetValue on 4M elements",
                     printed("the same loop in C at -O0", "./scalar_loop", folder)),
        "matmul": ("Matmul of 2048³ in float16", sgemm()),
    }
    first, *others = (compare(printed(label, f"./kernels {name}", folder), baseline, rounds=5)
                      for name, (label, baseline) in workloads.items())
    first.details += map(str, [*others, *growth(folder)])
    return first
