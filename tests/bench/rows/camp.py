"""Many different submissions at once, against what the compiler and the reference alone allow."""

import os
import resource
import shutil
import statistics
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
# It stands before g++ on the path, and notes the CPU time of each run.
TIMED_COMPILER = """#!/bin/bash
TIMEFORMAT='%3U %3S'
{{ time {compiler} "$@" 2>&3; }} 3>&2 2>>{log}
"""


def compiler_seconds(folder: Path) -> float:
    log, wrapper = folder / "compiler.log", folder / "g++"
    wrapper.write_text(TIMED_COMPILER.format(compiler=shutil.which("g++"), log=log))
    wrapper.chmod(0o755)
    log.write_text("")
    definition = PROBLEMS / "sinh/operator.json"
    shutil.rmtree(folder / "built", ignore_errors=True)
    succeed(f"msopgen gen -i '{definition}' -c ai_core-Ascend910B1 -lan cpp -out built", folder)
    write_unseen_project(folder / "built")
    succeed(f"cd built; PATH='{folder}':$PATH bash build.sh", folder)
    return sum(map(float, log.read_text().split()))


def children_seconds(work: Callable[[], None]) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    work()
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def ideal_jobs_per_minute(folder: Path) -> float:
    problem = Grading(folder).load(PROBLEMS / "sinh")
    reference_seconds = children_seconds(lambda: make_cases(folder, problem))
    return 60 * CORES / (compiler_seconds(folder) + reference_seconds)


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
    ideal = statistics.median(ideal_jobs_per_minute(folder) for _ in range(5))
    return Comparison(
        Series(f"{JOBS} different submissions at once", float, "/min", [jobs_per_minute(folder)]),
        Series("cores over a job's CPU time in g++ and the reference", float, "/min", [ideal]),
    )
