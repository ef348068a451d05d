"""The pool's load over time."""

import sqlite3
import time
from contextlib import closing

from support.scripted_worker import take_lease

HOUR_MS = 3600 * 1000


def test_the_steps_follow_the_jobs(start_pool):
    pool = start_pool()
    learner = pool.add_user()
    jobs = [learner.submit(b"upload") for _ in range(3)]
    take_lease(pool).finish(device_us=2_000_000)
    take_lease(pool).finish(device_us=500_000)

    # Minutes after a full hour, ten hours ago: created, started and finished.
    start = (int(time.time() * 1000) // HOUR_MS - 10) * HOUR_MS
    minutes = [(-9000, 10, 20), (5, 130, 190), (125, None, None)]
    with closing(sqlite3.connect(pool.data / "npupool.db")) as database, database:
        for job, times in zip(jobs, minutes):
            database.execute(
                "UPDATE jobs SET created_ms = ?, started_ms = ?, finished_ms = ? WHERE id = ?",
                [minute and start + minute * 60_000 for minute in times] + [job["id"]],
            )

    load = pool.admin.get("admin/statistics", hours=60).expect(200)
    assert (load["queued"], load["running"], load["step_s"]) == (1, 0, 3600)
    assert len(load["steps"]) == 60
    hour = time.strftime("%Y-%m-%dT%H:00:00.000Z", time.gmtime(start / 1000))
    first = [step["at"] for step in load["steps"]].index(hour)

    def column(name):
        return [step[name] for step in load["steps"][first - 1:first + 5]]

    assert column("peak_queued") == [1, 2, 1, 2, 1, 1]
    assert column("submitted") == [0, 1, 0, 1, 0, 0]
    assert column("longest_wait_s") == [None, 9010 * 60, None, 125 * 60, None, None]
    assert column("card_seconds") == [0, 0.2, 0, 0, 0.05, 0]  # At the model's rate.
    pool.admin.get("admin/statistics", hours=0).expect(400)
