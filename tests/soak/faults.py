"""Each fault strikes a rig, and returns when its cause is gone."""

import contextlib
import os
import signal
import time

from soak.rig import REMOTE_WORKERS
from support.pool import wait_until

# How long a cause lasts. No check depends on it.
OUTAGE_S = 1


def kill_server(rig):
    rig.note_sandbox_folders()
    rig.pool.stop(signal.SIGKILL)
    rig.pool.start()


def kill_local_worker(rig):
    pid = rig.local_worker()
    rig.note_sandbox_folders()
    os.kill(pid, signal.SIGKILL)


def kill_remote_worker(rig):
    name = max(REMOTE_WORKERS, key=lambda name: len(rig.jobs_of(name)))
    rig.note_sandbox_folders()
    rig.workers[name].kill()
    rig.workers[name].wait()
    rig.start_worker(name)


def freeze_worker(rig):
    """The worker wakes after its jobs have gone to others, and its results come late."""
    name = max(REMOTE_WORKERS, key=lambda name: len(rig.jobs_of(name)))
    rig.workers[name].send_signal(signal.SIGSTOP)
    wait_until(lambda: not rig.jobs_of(name))
    rig.workers[name].send_signal(signal.SIGCONT)


def cut_connections(rig):
    """First only the answers are lost, so that requests that took effect are sent again."""
    rig.relay.drops_answers = True
    time.sleep(OUTAGE_S)
    rig.relay.cut()
    rig.relay.drops_answers = False


def fill_disk(rig):
    filler = rig.pool.data / "filler"
    with filler.open("wb", buffering=0) as file:
        end = time.monotonic() + OUTAGE_S
        while time.monotonic() < end:
            # What the server frees is taken again.
            with contextlib.suppress(OSError):
                while file.write(bytes(1 << 16)):
                    pass
            time.sleep(0.01)
        assert "disk is full" in rig.pool.admin.post("jobs", b"a").expect(507)["detail"]
    filler.unlink()


def plan(generator, kill_count):
    kills = [kill_server, kill_remote_worker, kill_local_worker, kill_server, kill_remote_worker]
    others = [freeze_worker, cut_connections, fill_disk] * max(kill_count // 20, 1)
    faults = [kills[number % len(kills)] for number in range(kill_count)] + others
    generator.shuffle(faults)
    return faults
