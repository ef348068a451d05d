"""npud's commands on a data folder, and what a pool shows of its contents."""

import hashlib
import sqlite3
import subprocess
from contextlib import closing

from support.paths import BIN
from support.pool import DEADLINE_S


def npud(data, *command, status=0):
    """Returns all that it printed."""
    run = subprocess.run(
        [BIN / "npud", "--data", data, "--listen", "127.0.0.1:0", *command],
        capture_output=True, text=True, timeout=DEADLINE_S, env={"LANG": "C.UTF-8"},
    )
    assert run.returncode == status, run.stdout + run.stderr
    return run.stdout + run.stderr


def change_database(data, script):
    with closing(sqlite3.connect(data / "npupool.db")) as database:
        database.executescript(script)


def is_stored(pool, content):
    return any(pool.data.glob(f"blobs/*/{hashlib.sha256(content).hexdigest()}"))


def all_files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def all_items(client, path):
    page = client.get(path).expect(200)
    items = page["items"]
    while page["next"]:
        page = client.get(path, cursor=page["next"]).expect(200)
        items += page["items"]
    return items
