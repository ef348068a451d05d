"""What a job costs npud in a pool that has grown large, against an empty one."""

import json
import resource
import secrets
import socket
import sqlite3
import statistics
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path

from bench.timing import Comparison, Series, compare
from support.pool import Client, Pool
from support.scripted_worker import Lease, take_lease, worker_client

JOBS_PER_SAMPLE = 20
IDLE_SLOTS = 500
EVENT_STREAMS = 5000
TIMED_JOBS = 1000
CONFIG = "[jobs]\nlease_seconds = 3600"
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


def follow_queued_job(watcher: Client, number: int) -> socket.socket:
    """It follows one of the last jobs of GROW, which stay queued."""
    connection = socket.create_connection(("127.0.0.1", watcher.pool.port))
    connection.sendall(
        f"GET /api/v1/jobs/{(1010000 - number) * 278000000:012x}/events HTTP/1.1\r\nHost: pool\r\n"
        f"Authorization: Bearer {watcher.token}\r\n\r\n".encode()
    )
    assert connection.recv(4096).startswith(b"HTTP/1.1 200")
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


def tail_latencies(grown: Pool, empty: Pool) -> list[str]:
    times_ms: dict[tuple[str, Pool], list[float]] = defaultdict(list)

    def timed(step: str, client: Client, method: str, path: str, body: object = None) -> None:
        start = time.perf_counter()
        with client.open(method, path, body) as response:
            assert response.read() and response.status < 300
        times_ms[step, client.pool].append((time.perf_counter() - start) * 1000)

    offer = {"worker": "timed", "backend": "cpu", "socs": ["Ascend910B1"], "toolkits": ["model"]}
    learners = [pool.add_user() for pool in (grown, empty)]
    for learner in learners * TIMED_JOBS:
        lease = Lease(worker_client(learner.pool))
        timed("submitting", learner, "POST", "jobs?backend=cpu", b"a")
        timed("leasing", lease.client, "PUT", lease.path, offer)
        lease.finish()
        timed("listing", learner, "GET", "jobs")

    def describe(step: str) -> str:
        large, small = (statistics.quantiles(times_ms[step, p], n=100)[-1] for p in (grown, empty))
        return f"{large / small:8.2f} x   {step}, 99th percentile: {large:.1f} and {small:.1f} ms"

    return [describe(step) for step in ("submitting", "leasing", "listing")]


def measure(folder: Path) -> Comparison:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as stack:
        pools = []
        for name in "grown", "empty":
            (folder / name).mkdir()
            pools.append(Pool(folder / name, config=CONFIG))
            stack.callback(pools[-1].stop)
        grown, empty = pools
        grow(grown)
        for number in range(IDLE_SLOTS):
            stack.enter_context(start_idle_slot(grown, number))
        watchers = [grown.add_user(role="instructor") for _ in range(EVENT_STREAMS // 1000)]
        for number in range(EVENT_STREAMS):
            stack.enter_context(follow_queued_job(watchers[number // 1000], number))
        comparison = compare(
            job_cost("npud's CPU time for a job, in a grown pool", grown),
            job_cost("the same in an empty pool", empty),
        )
        comparison.details += tail_latencies(grown, empty)
        status = Path(f"/proc/{grown.process.pid}/status").read_text()
        peak_kib = int(status.partition("VmHWM:")[2].split()[0])
        comparison.details.append(f"{peak_kib / 1024:8.0f} MiB  npud's peak memory")
        return comparison
