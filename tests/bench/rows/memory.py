"""The pool's memory while it grades 200 different submissions. NPUPOOL_BENCH_JOBS changes that."""

import os
import time
from pathlib import Path

from bench.rows.submit import write_unseen_project
from bench.timing import Comparison, Series
from support.edits import KERNEL
from support.pool import Pool

JOBS = int(os.environ.get("NPUPOOL_BENCH_JOBS", "200"))
LEARNERS = 20
# Of every five submissions three are right, one is wrong and one does not compile.
FACTORS = {"0.5F": "accepted", "1 / 2.0F": "accepted", ".5F": "accepted",
           "0.25F": "wrong_answer", "undeclared": "compile_error"}


def resident_kib(process_id: int) -> int:
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0])


def measure(folder: Path) -> Comparison:
    project = folder / "SinhCustom"
    pool = Pool(folder, workers=1)
    samples: list[tuple[int, int]] = []
    start = time.perf_counter()
    try:
        learners = [pool.add_user() for _ in range(LEARNERS)]
        server = pool.process.pid
        for number in range(JOBS):
            factor, verdict = list(FACTORS.items())[number % len(FACTORS)]
            write_unseen_project(project)
            (project / KERNEL).write_text((project / KERNEL).read_text().replace("0.5F", factor))
            job = learners[number % LEARNERS].grade(project)
            if job["verdict"] != verdict:
                raise SystemExit(f"job {number} should be {verdict}: {job['message']}")
            worker = int(Path(f"/proc/{server}/task/{server}/children").read_text())
            samples.append((resident_kib(server), resident_kib(worker)))
    finally:
        pool.stop()

    def quarter(number: int) -> Series:
        first, end = JOBS * (number - 1) // 4, JOBS * number // 4
        label = f"npud and npu-worker, resident after jobs {first + 1} to {end}"
        return Series(label, lambda: 0, "KiB", [sum(pair) for pair in samples[first:end]])

    # The first quarter fills the caches.
    comparison = Comparison(quarter(4), quarter(2))
    for name, values in zip(("npud", "npu-worker"), zip(*samples)):
        steps = ", ".join(str(values[JOBS * part // 4 - 1]) for part in range(1, 5))
        comparison.details.append(f"{'':14}{name} after each quarter, in KiB: {steps}")
    comparison.details.append(f"{'':14}{JOBS} jobs in {time.perf_counter() - start:.0f} s")
    return comparison
