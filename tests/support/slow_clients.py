"""Clients that begin a transfer and then take their time, and what they cost the server."""

import contextlib
import socket
from pathlib import Path

import pytest

from support.paths import BUILD
from support.pool import DEADLINE_S, full_path

SMALL_WINDOW_BYTES = 4096


def memory_mib(pool, field="VmRSS"):
    if BUILD.name == "sanitized":
        pytest.skip("The memory is ASan's as much as the server's. The plain run measures it.")
    status = Path(f"/proc/{pool.process.pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024


def peak_memory_mib(pool):
    return memory_mib(pool, "VmHWM")


def nameless_file_bytes(pool):
    """Sums the server's open files that have no name, each counted once."""
    sizes = {}
    for descriptor in Path(f"/proc/{pool.process.pid}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            if str(descriptor.readlink()).endswith("(deleted)"):
                sizes[descriptor.stat().st_ino] = descriptor.stat().st_size
    return sum(sizes.values())


def begin_request(user, method, path, *headers):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SMALL_WINDOW_BYTES)
    connection.settimeout(DEADLINE_S)
    connection.connect(("127.0.0.1", user.pool.port))
    lines = f"{method} {full_path(path)} HTTP/1.1", "Host: pool", *headers
    last_line = f"Authorization: Bearer {user.token}\r\n\r\n"
    connection.sendall("\r\n".join([*lines, last_line]).encode())
    return connection


def read_status(connection):
    return int(connection.recv(len("HTTP/1.1 200"), socket.MSG_WAITALL).split()[1])


@contextlib.contextmanager
def slow_downloads(user, paths):
    """Gives the statuses, once each answer has begun. Nothing more is read."""
    with contextlib.ExitStack() as stack:
        connections = [stack.enter_context(begin_request(user, "GET", path)) for path in paths]
        yield [read_status(connection) for connection in connections]


def finish_large_job(user, lease, mib):
    """Returns a job whose document is about that large."""
    job = user.submit(b"upload")
    finding = {"kind": "misuse", "severity": "warning", "message": "x" * 2**16, "message_zh": "x"}
    lease.take().finish(findings=[finding] * (16 * mib))
    return job
