"""`npuctl exec -- true` through the whole pool, against a tuned Slurm. Each has two slots."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from bench.timing import Comparison, Series, compare, time_command
from support.edits import SOLUTION
from support.paths import BIN
from support.pool import Client, Pool, pack, wait_until
from support.slurm import Slurm

POOL_JOBS, SLURM_JOBS = 100, 10


def pool_rate(label: str, learner: Client, submit: Callable[[], object]) -> Series:
    def newest_jobs() -> list[dict]:
        return learner.get("jobs", limit=POOL_JOBS).expect(200)["items"]

    def sample() -> float:
        start = time.perf_counter()
        for _ in range(POOL_JOBS):
            submit()
        for job in newest_jobs():
            if job["state"] != "finished":
                learner.open("GET", f"jobs/{job['id']}", wait=60).read()
        rate = 60 * POOL_JOBS / (time.perf_counter() - start)
        assert {(job["verdict"], job["exit_code"]) for job in newest_jobs()} == {("completed", 0)}
        return rate

    return Series(label, sample, "/min")


def rate_by_npuctl(learner: Client) -> Series:
    command = [BIN / "npuctl", "exec", SOLUTION, "--no-wait", "--", "true"]
    return pool_rate(
        "`npuctl exec --no-wait -- true`",
        learner,
        lambda: time_command(command, learner.environment),
    )


def rate_by_rest(learner: Client) -> Series:
    upload = pack(SOLUTION)
    return pool_rate(
        "the same jobs by REST",
        learner,
        lambda: learner.open("POST", "jobs", upload, kind="exec", command="true").read(),
    )


def slurm_rate(slurm: Slurm) -> Series:
    def sample() -> float:
        start = time.perf_counter()
        for _ in range(SLURM_JOBS):
            slurm.run("sbatch", "--gres=npu:1", "--output=/dev/null", "--wrap=true")
        wait_until(lambda: not slurm.jobs())
        return 60 * SLURM_JOBS / (time.perf_counter() - start)

    return Series("`sbatch --wrap=true`", sample, "/min")


def measure(folder: Path) -> Comparison:
    with ExitStack() as stack:
        pool = Pool(folder, workers=2)
        stack.callback(pool.stop)
        for chip in range(2):
            (folder / f"chip{chip}").touch()
        slurm = Slurm(folder, f"{folder}/chip[0-1]", 2)
        stack.callback(slurm.stop)
        slurm.start()
        comparison = compare(rate_by_npuctl(pool.add_user()), slurm_rate(slurm), rounds=3)
        by_rest = rate_by_rest(pool.add_user())
        by_rest.values = [by_rest.sample() for _ in range(3)]
        ratio = by_rest.median / comparison.baseline.median
        comparison.details += [str(by_rest), f"{ratio:8.2f} x   ratio"]
        return comparison
