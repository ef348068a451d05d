"""A pool in which 3,000 learners have taken an exam."""

import json
import random
from pathlib import Path
from typing import Any

from support.exams import add_exam
from support.pool import Client, Pool
from support.scripted_worker import SINH_FOUND, Lease, worker_client

ENTRANTS = 3000
CONFIG = "[jobs]\nlease_seconds = 3600"
OFFER = {"worker": "crowd", "backend": "cpu", "socs": ["Ascend910B1"], "toolkits": ["model"]}


def call(client: Client, method: str, path: str, body: object = None) -> Any:
    """Spares the time that checking each answer against its description takes."""
    with client.open(method, path, body) as response:
        text = response.read()
        if response.status >= 300:
            raise SystemExit(f"{method} {path}: {text.decode()}")
        return json.loads(text) if text.startswith(b"{") else text


def take_exam(learner: Client, hashes: list[int], kernel_us: float) -> None:
    call(learner, "POST", "jobs?problem=sinh", learner.name.encode())
    lease = Lease(worker_client(learner.pool))
    call(lease.client, "PUT", lease.path, OFFER)
    call(lease.client, "POST", f"{lease.path}/route", SINH_FOUND)
    case = {"name": "exam", "verdict": "accepted", "kernel_us": kernel_us, "timing": "estimated"}
    fingerprint = {"marks": [[mark, 0, 1, 2] for mark in hashes], "files": {"a.cpp": "a" * 4000}}
    result = {"verdict": "accepted", "score": 100, "cases": [case], "fingerprint": fingerprint}
    call(lease.client, "POST", f"{lease.path}/result", result)


def start_crowded_pool(folder: Path) -> tuple[Pool, list[Client]]:
    """The exam is "camp", the group "all". Each answer has 300 marks, of 1,000 that are in use."""
    pool, chance = Pool(folder, config=CONFIG), random.Random(1)
    hashes = [chance.getrandbits(48) for _ in range(1000)]
    learners = []
    try:
        add_exam(pool)
        for number in range(ENTRANTS):
            user = call(pool.admin, "POST", "admin/users", {"name": f"u{number}"})
            learners.append(Client(pool, user["token"], user["name"]))
            take_exam(learners[-1], chance.sample(hashes, 300), 1 + chance.random())
        members = [learner.name for learner in learners]
        call(pool.admin, "POST", "admin/groups", {"name": "all", "add": members})
    except BaseException:
        pool.stop()
        raise
    return pool, learners
