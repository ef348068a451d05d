"""npud's memory with 100 downloads open that nobody reads, and what another learner waits."""

import os
import time
from pathlib import Path

from bench.timing import Comparison, Series
from support.pool import Client, Pool
from support.scripted_worker import Lease, take_lease, worker_client
from support.slow_clients import finish_large_job, memory_mib, slow_downloads
from support.workspaces import Workspace

DOWNLOADS = 100
FILE_BYTES = (8 << 20) - 4096
SETTLING_S = 5


def make_downloads(user: Client) -> dict[str, str]:
    workspace = Workspace(user)
    for name in "abcd":
        workspace.write(name, os.urandom(FILE_BYTES))
    wordy = user.submit(b"upload", kind="exec", command="true")
    lease = take_lease(user.pool)
    lease.send("progress", stages=[], log="line\n" * (3 << 20), log_offset=0).expect(204)
    lease.client.request("PUT", f"{lease.path}/artifacts", os.urandom(32 << 20)).expect(204)
    lease.finish("completed", artifacts=[{"path": "out", "bytes": 32 << 20}])
    large = finish_large_job(user, Lease(worker_client(user.pool)), mib=8)
    return {
        "a 32 MiB workspace": f"{workspace.path}/archive",
        "an 8 MiB file": f"{workspace.path}/file?path=a",
        "32 MiB of artifacts": f"jobs/{wordy['id']}/artifacts",
        "a 15 MiB log": f"jobs/{wordy['id']}/log",
        "the same log as events": f"jobs/{wordy['id']}/events",
        "an 8 MiB job": f"jobs/{large['id']}",
        "the same job as events": f"jobs/{large['id']}/events",
    }


def measure(folder: Path) -> Comparison:
    pool = Pool(folder)
    peaks, idle, details = [], [], []
    try:
        user, other = pool.add_user(), pool.add_user()
        downloads = make_downloads(user)
        others = Workspace(other, problem="sinh")
        for name, path in downloads.items():
            pool.stop()
            pool.start()
            idle.append(memory_mib(pool))
            with slow_downloads(user, [path] * DOWNLOADS) as statuses:
                if set(statuses) != {200}:
                    raise SystemExit(f"{name} was answered with {set(statuses)}")
                start = time.perf_counter()
                others.start()
                wait_ms = (time.perf_counter() - start) * 1000
                time.sleep(SETTLING_S)
                peaks.append(memory_mib(pool, "VmHWM"))
            details.append(f"{peaks[-1]:8.0f} MiB  {name}; another submits in {wait_ms:.0f} ms")
    finally:
        pool.stop()
    return Comparison(
        Series(f"npud's peak with {DOWNLOADS} slow downloads", lambda: 0, "MiB", peaks),
        Series("the same with none", lambda: 0, "MiB", idle),
        details,
    )
