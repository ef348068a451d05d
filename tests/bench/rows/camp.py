"""Many different submissions at once, against what the compiler and the reference alone allow."""

import os
import resource
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from bench.rows.submit import write_unseen_project
from bench.timing import Comparison, Series
from support.grading import Grading, make_cases
from support.paths import PROBLEMS
from support.pool import Pool, pack
from support.toolkit import succeed

JOBS = int(os.environ.get("NPUPOOL_BENCH_JOBS", "300"))
CORES = len(os.sched_getaffinity(0))
PYTHON_START = ["/usr/bin/python3", "-I", "-c", "import json, numpy, os; os._exit(0)"]
# It stands before a compiler on the path, and notes the CPU time of each run.
TIMED_COMPILER = """#!/bin/bash
TIMEFORMAT='%3U %3S'
{{ time {compiler} "$@" 2>&3; }} 3>&2 2>>{log}
"""


def compiler_seconds(folder: Path) -> float:
    log = folder / "compiler.log"
    for name in ("g++", "gcc"):
        wrapper = folder / name
        wrapper.write_text(TIMED_COMPILER.format(compiler=shutil.which(name), log=log))
        wrapper.chmod(0o755)
    log.write_text("")
    definition = PROBLEMS / "sinh/operator.json"
    shutil.rmtree(folder / "built", ignore_errors=True)
    succeed(f"msopgen gen -i '{definition}' -c ai_core-Ascend910B1 -lan cpp -out built", folder)
    write_unseen_project(folder / "built")
    succeed(f"cd built; PATH='{folder}':$PATH bash build.sh", folder)
    return sum(map(float, log.read_text().split()))


def children_seconds(work: Callable[[], object]) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    work()
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def measure_parts(folder: Path) -> list[float]:
    """Returns CPU seconds of the compilers, the reference, and the latter's start alone."""
    problem = Grading(folder).load(PROBLEMS / "sinh")
    return [
        compiler_seconds(folder),
        children_seconds(lambda: make_cases(folder, problem)),
        children_seconds(lambda: subprocess.run(PYTHON_START, check=True)),
    ]


def jobs_per_minute(folder: Path) -> float:
    uploads = []
    for _ in range(JOBS):
        write_unseen_project(folder / "SinhCustom")
        uploads.append(pack(folder / "SinhCustom"))
    pool = Pool(folder, workers=CORES)
    try:
        learners = [pool.add_user() for _ in uploads]
        start = time.perf_counter()
        jobs = [learner.submit(upload) for learner, upload in zip(learners, uploads)]
        for learner, job in zip(learners, jobs):
            assert learner.wait(job)["verdict"] == "accepted"
        return 60 * JOBS / (time.perf_counter() - start)
    finally:
        pool.stop()


def measure(folder: Path) -> Comparison:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    samples = [measure_parts(folder) for _ in range(5)]
    compilers, reference, start = map(statistics.median, zip(*samples))
    ideal = 60 * CORES / (compilers + reference)
    rate = jobs_per_minute(folder)
    ratio_without_start = rate * (compilers + reference - start) / (60 * CORES)
    return Comparison(
        Series(f"{JOBS} different submissions at once", float, "/min", [rate]),
        Series("cores over a job's CPU time in compilers and reference", float, "/min", [ideal]),
        [
            f"{'':13}CPU time in ms: compilers {compilers * 1000:.0f}, "
            f"reference {reference * 1000:.0f}, of which Python's start {start * 1000:.0f}",
            f"{ratio_without_start:8.2f} x   without that start, which a worker seldom repeats",
        ],
    )
