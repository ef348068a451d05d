"""A job's time is when the last byte of its request came, whatever the server was doing."""

import time
from datetime import datetime

import pytest

from support.tls import start_tls_pool
from support.uploads import Upload, stopped

# The kernel notes times in ticks of up to 10 ms, and a virtual machine's may come late.
MARGIN_S = 0.1


def time_of(upload):
    status, job = upload.answer()
    assert status == 201, job
    return datetime.fromisoformat(job["created_at"]).timestamp()


def let_a_moment_pass():
    time.sleep(MARGIN_S)
    moment = time.time()
    time.sleep(MARGIN_S)
    return moment


@pytest.mark.parametrize("uses_tls", [False, True])
def test_a_stopped_server_times_each_job_by_its_last_byte(start_pool, keys, uses_tls):
    pool = start_tls_pool(start_pool, keys) if uses_tls else start_pool()
    user = pool.add_user()
    begun, late = (Upload(user, b"begun").begin(), Upload(user, b"late"))
    small, large = (Upload(user, b"small"), Upload(user, bytes(3 << 20)))
    start = let_a_moment_pass()
    with stopped(pool):
        early = [begun.deliver(), small.begin().deliver(), large.begin().deliver()]
        if not uses_tls:
            never_accepted = Upload(user, bytes(3 << 20))
            early.append(never_accepted.begin().deliver())
        late.begin()
        close = let_a_moment_pass()
        late.deliver()
        end = let_a_moment_pass()
    assert all(start < time_of(upload) < close for upload in early)
    assert close < time_of(late) < end
