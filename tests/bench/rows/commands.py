"""`exec -- true` through the whole pool, against a tuned Slurm. Each has two slots."""

import time
from contextlib import ExitStack
from pathlib import Path

from bench.timing import Comparison, Series, compare
from support.edits import SOLUTION
from support.pool import Pool, pack, wait_until
from support.slurm import Slurm

POOL_JOBS, SLURM_JOBS = 100, 10


def pool_rate(pool: Pool) -> Series:
    learner, upload = pool.add_user(), pack(SOLUTION)

    def sample() -> float:
        start = time.perf_counter()
        jobs = [learner.submit(upload, kind="exec", command="true") for _ in range(POOL_JOBS)]
        verdicts = {learner.job(job, wait=60)["verdict"] for job in jobs}
        assert verdicts == {"completed"}
        return 60 * POOL_JOBS / (time.perf_counter() - start)

    return Series("`exec -- true` through the pool", sample, "/min")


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
        return compare(pool_rate(pool), slurm_rate(slurm), rounds=3)
