"""What must hold after any faults."""

import os
import re
import sqlite3
from collections import Counter
from contextlib import closing

from soak.rig import living_children
from support.pool import wait_until
from support.upkeep import all_items


def microseconds(seconds):
    return round(seconds * 1e6)


def check_verdict(rig, learners, task, job):
    if job["verdict"] == "system_error":
        assert "Two workers were lost" in job["message"] and job["card_seconds"] == 0, job
    elif job["stopped_by"] == "quota":
        assert (job["verdict"], job["user"]) == ("time_limit", learners.poor.name), job
    else:
        assert job["verdict"] == task.verdict, job
        last_try = rig.pool.admin.log(job).rpartition("starts again")[2]
        assert last_try.count(task.mark) == (task.script is not None), (job, last_try)


def check_answers(rig, learners):
    """Users see now what they were told, and have paid for exactly that."""
    for mark, job in learners.finished.items():
        assert rig.pool.admin.job(job) == job
        check_verdict(rig, learners, learners.tasks[mark], job)
    for user in learners.users:
        wait_until(lambda: all(job["state"] == "finished" for job in all_items(user, "jobs")))
        quota = user.get("quota").expect(200)
        charged_us = sum(microseconds(job["card_seconds"]) for job in all_items(user, "jobs"))
        assert microseconds(quota["card_seconds_used"]) == charged_us > 0, quota
        assert quota["card_seconds_reserved"] == 0


def check_database(rig, learners):
    with closing(sqlite3.connect(rig.pool.data / "npupool.db")) as database:

        def rows(query):
            return database.execute(query).fetchall()

        assert rows("PRAGMA integrity_check") == [("ok",)]
        assert rows("SELECT * FROM soak_rewritten") == rows("SELECT * FROM leases") == []
        sent = rows("SELECT asked || coalesce(idempotency_key, '') FROM jobs")
        jobs_by_mark = Counter(re.search(r"mark-\d+-", text)[0] for text, in sent)
        assert set(jobs_by_mark.values()) == {1} and set(learners.finished) <= set(jobs_by_mark)
        assert rows("SELECT sum(count) FROM verdict_counts") == [(len(sent),)]
        assert not rows(
            """SELECT name FROM users WHERE balance_us < 0 OR balance_us != (
                SELECT total(amount_us) FROM ledger WHERE user_id = users.id AND moves_balance)"""
        )


def check_nothing_strays(rig):
    assert living_children(os.getpid()) == []
    assert rig.sandbox_folders and [path for path in rig.sandbox_folders if path.exists()] == []
    for folder in rig.scratch, rig.pool.data / "logs", rig.pool.data / "incoming":
        assert list(folder.iterdir()) == []
