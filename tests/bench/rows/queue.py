"""What a job costs npud in a pool that has grown large, against an empty one."""

import json
import secrets
import socket
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from bench.timing import Comparison, Series, compare
from support.pool import Pool
from support.scripted_worker import take_lease, worker_client

JOBS_PER_SAMPLE = 20
IDLE_SLOTS = 500
# Each of 10,000 users has 100 finished jobs and one that is queued.
GROW = """
WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 10000)
INSERT INTO users (id, name, role, unlimited, created_ms)
SELECT 1000 + n, 'user' || n, 'learner', TRUE, 0 FROM counter;
WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 1010000)
INSERT INTO jobs (id, user_id, state, asked, upload_hash, view_key, priority, backend, created_ms)
SELECT printf('%012x', n * 278000000), 1001 + n % 10000, iif(n > 1e6, 'queued', 'finished'),
    '{"kind": "submit", "time_limit_s": 30}', '', '', 0, 'cpu', 0 FROM counter;
"""


def grow(pool: Pool) -> None:
    pool.stop()
    with closing(sqlite3.connect(pool.data / "npupool.db")) as database:
        database.executescript(GROW)
    pool.start()


def start_idle_slot(pool: Pool, number: int) -> socket.socket:
    """It offers a card, which none of the jobs wants."""
    offer = json.dumps(
        {"worker": f"card{number}", "backend": "npu", "socs": ["Ascend910B3"], "toolkits": ["8.1"]}
    )
    connection = socket.create_connection(("127.0.0.1", pool.port))
    connection.sendall(
        f"PUT /api/v1/worker/leases/{secrets.token_hex(16)}?wait=300 HTTP/1.1\r\nHost: pool\r\n"
        f"Authorization: Bearer {worker_client(pool).token}\r\n"
        f"Content-Length: {len(offer)}\r\n\r\n{offer}".encode()
    )
    return connection


def processor_us(pool: Pool) -> float:
    threads = Path(f"/proc/{pool.process.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1000


def job_cost(label: str, pool: Pool) -> Series:
    learner = pool.add_user()
    take_lease(pool)

    def sample() -> float:
        start_us = processor_us(pool)
        for _ in range(JOBS_PER_SAMPLE):
            learner.submit(b"a", backend="cpu")
            take_lease(pool).finish(device_us=1000)
            learner.get("jobs").expect(200)
        return (processor_us(pool) - start_us) / JOBS_PER_SAMPLE

    return Series(label, sample, "µs")


def measure(folder: Path) -> Comparison:
    with ExitStack() as stack:
        pools = []
        for name in "grown", "empty":
            (folder / name).mkdir()
            pools.append(Pool(folder / name, config="[jobs]\nlease_seconds = 3600"))
            stack.callback(pools[-1].stop)
        grown, empty = pools
        grow(grown)
        for number in range(IDLE_SLOTS):
            stack.enter_context(start_idle_slot(grown, number))
        comparison = compare(
            job_cost("npud's CPU time for a job, in a grown pool", grown),
            job_cost("the same in an empty pool", empty),
        )
        status = Path(f"/proc/{grown.process.pid}/status").read_text()
        peak_kib = int(status.partition("VmHWM:")[2].split()[0])
        comparison.details.append(f"{peak_kib / 1024:8.0f} MiB  npud's peak memory")
        return comparison
