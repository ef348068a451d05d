"""Users who submit jobs and wait for them, through the relay, whatever happens to the pool."""

import http.client
import itertools
import json
import random
import sqlite3
import subprocess
import threading
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from types import SimpleNamespace

from support.edits import SOLUTION
from support.paths import BIN
from support.pool import DEADLINE_S, Client, pack, wait_until
from support.relay import in_background

THREADS = 10
# The poor user's card time runs out during the run, with several of their jobs under way.
POOR_SECONDS_PER_JOB = 0.0005

WATCH_FINISHED_JOBS = """
CREATE TABLE soak_rewritten (id TEXT);
CREATE TRIGGER soak_watches AFTER UPDATE ON jobs WHEN OLD.state = 'finished' BEGIN
    INSERT INTO soak_rewritten VALUES (OLD.id);
END;
"""


@dataclass
class Task:
    """The mark is in the command, or else it is the Idempotency-Key."""

    mark: str
    user: Client
    verdict: str
    upload: bytes
    script: str | None = None
    by_npuctl: bool = False


class Learners:
    def __init__(self, rig, seed, count):
        self.rig, self.seed, self.count = rig, seed, count
        with closing(sqlite3.connect(rig.pool.data / "npupool.db", timeout=DEADLINE_S)) as database:
            database.executescript(WATCH_FINISHED_JOBS)
        self.project = rig.folder / "project"
        self.project.mkdir()
        (self.project / "notes.txt").write_text("Commands need a folder.\n")
        self.poor = rig.pool.add_user("poor", card_hours=POOR_SECONDS_PER_JOB * count / 3600)
        self.users = [self.poor, rig.pool.add_user("unlimited", card_hours="unlimited")]
        self.users += [rig.pool.add_user() for _ in range(3)]
        self.relayed = SimpleNamespace(**vars(rig.pool))
        self.relayed.port, self.relayed.url = rig.relay.port, rig.relay.url

        self.tasks, self.finished, self.setbacks = {}, {}, Counter()
        self.numbers = itertools.count()
        self.tickets = threading.Semaphore(count)
        self.failures = []
        threading.excepthook = lambda report: self.failures.append(report.exc_value)
        for _ in range(THREADS):
            in_background(self.work)

    def make_task(self, number):
        generator = random.Random(f"{self.seed} {number}")
        mark = f"mark-{number}-"
        user = Client(self.relayed, generator.choice(self.users).token)
        if number % 50 == 7:
            return Task(mark, user, "accepted", pack(SOLUTION))
        if generator.random() < 0.05:
            return Task(mark, user, "invalid_submission", mark.encode())
        script = f"sleep {generator.choice([0, 0, 0.05, 0.3])}; echo {mark}"
        return Task(mark, user, "completed", pack(self.project), script, generator.random() < 0.2)

    def work(self):
        while self.tickets.acquire(blocking=False):
            job = None
            while not job:
                task = self.make_task(next(self.numbers))
                self.tasks[task.mark] = task
                job = self.run_npuctl(task) if task.by_npuctl else self.run_requests(task)
            self.finished[task.mark] = job

    def persist(self, task, method, path, body=None, headers=(), **query):
        """Repeats the request until the pool answers it."""

        def attempt():
            try:
                answer = task.user.request(method, path, body, headers, **query)
            except (OSError, http.client.HTTPException):
                self.setbacks["no answer"] += 1
                return None
            if answer.status >= 400:
                self.setbacks[answer.status] += 1
            return answer if answer.status != 507 else None

        return wait_until(attempt)

    def run_requests(self, task):
        query = {"kind": "exec", "command": f"sh -c '{task.script}'"} if task.script else {}
        key = {"Idempotency-Key": task.mark}
        answer = self.persist(task, "POST", "jobs", task.upload, key, **query)
        if answer.status == 402:
            assert task.user.token == self.poor.token
            return None
        path = f"jobs/{answer.expect(201)['id']}"

        def finished():
            job = self.persist(task, "GET", path, wait=10).expect(200)
            return job["state"] == "finished" and job

        return wait_until(finished)

    def run_npuctl(self, task):
        command = [BIN / "npuctl", "--json", "exec", self.project, "--", "sh", "-c", task.script]
        run = subprocess.run(
            command, env=task.user.environment, capture_output=True, text=True, timeout=DEADLINE_S
        )
        if run.returncode == 3:
            assert "Uploaded as job" not in run.stderr, run.stderr
            self.setbacks["npuctl refused"] += 1
            return None
        return json.loads(run.stdout)

    def wait_for(self, count):
        def has_reached():
            if self.failures:
                raise self.failures[0]
            return len(self.finished) >= count

        wait_until(has_reached)

    def finish(self):
        self.wait_for(self.count)
