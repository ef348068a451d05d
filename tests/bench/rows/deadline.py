"""200 uploads end in the last second of an exam, while staff and other learners keep npud busy."""

import itertools
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path

from bench.crowd import call, start_crowded_pool
from bench.timing import Comparison, Series
from support.exams import add_exam, finish, start, state_of
from support.pool import Client, Pool
from support.uploads import Upload

UPLOADS = 200
SIZES = [20 << 10, 200 << 10, 2 << 20]
LEAD_S = 5
GRANT = {"group": "all", "card_hours": 1, "reason": "load"}
CHORES = [
    ("GET", "admin/problems/sinh/similarity", None),
    ("GET", "admin/exams/camp/gradebook", None),
    ("POST", "admin/grants", GRANT),
    ("POST", "jobs?kind=build", bytes(8 << 20)),
]


@dataclass
class Outcome:
    sent_s: float
    stamped_s: float
    answered_s: float
    job: dict[str, object] | None


def keep_busy(staff: Client, chore: tuple[str, str, object], is_over: threading.Event) -> None:
    while not is_over.is_set():
        with staff.open(*chore) as response:
            response.read()


def send_at(learner: Client, body: bytes, moment_s: float) -> Outcome:
    time.sleep(max(moment_s - time.time(), 0))
    upload = Upload(learner, body, "problem=sinh&exam=last").begin().end()
    sent_s = time.time()
    status, job = upload.answer()
    answered_s = time.time()
    if status != 201:
        return Outcome(sent_s, answered_s, answered_s, None)
    stamped_s = datetime.fromisoformat(job["created_at"]).timestamp()
    return Outcome(sent_s, stamped_s, answered_s, job)


def race_to_close(admin: Client, learners: list[Client]) -> tuple[float, list[Outcome]]:
    bodies = [os.urandom(size) for size, _ in zip(itertools.cycle(SIZES), learners)]
    close_s = time.time() + LEAD_S
    closes_at = datetime.fromtimestamp(close_s, timezone.utc).isoformat()
    add_exam(admin.pool, id="last", closes_at=closes_at)
    moments = [close_s - 1 + 0.95 * number / UPLOADS for number in range(UPLOADS)]
    is_over = threading.Event()
    with ThreadPoolExecutor(len(CHORES) + UPLOADS) as threads:
        for number, chore in enumerate(CHORES):
            user = call(admin, "POST", "admin/users", {"name": f"staff{number}", "role": "admin"})
            threads.submit(keep_busy, Client(admin.pool, user["token"]), chore, is_over)
        try:
            return close_s, list(threads.map(send_at, learners, bodies, moments))
        finally:
            is_over.set()


def count_attempts(pool: Pool, outcomes: list[Outcome]) -> int:
    jobs = [outcome.job for outcome in outcomes if outcome.job]
    call(pool.admin, "POST", f"jobs/cancel?user=staff{len(CHORES) - 1}")
    for _ in jobs:
        finish(start(pool), 100)
    return sum(state_of(pool.admin, job, "last") == "counted" for job in jobs)


def measure(folder: Path) -> Comparison:
    pool, learners = start_crowded_pool(folder)
    try:
        close_s, outcomes = race_to_close(pool.admin, learners[:UPLOADS])
        counted = count_attempts(pool, outcomes)
    finally:
        pool.stop()
    in_time = [outcome for outcome in outcomes if outcome.sent_s < close_s]
    stamps_ms = [(outcome.stamped_s - outcome.sent_s) * 1000 for outcome in in_time]
    answers_ms = [(outcome.answered_s - outcome.sent_s) * 1000 for outcome in in_time]
    return Comparison(
        Series("from an upload's end to its job's time", lambda: 0, values=stamps_ms),
        Series("from its end to its answer", lambda: 0, values=answers_ms),
        [
            f"{len(in_time):8} of {UPLOADS} ended before the close",
            f"{sum(outcome.answered_s > close_s for outcome in in_time):8} were answered after it",
            f"{counted:8} count, once graded",
        ],
    )
