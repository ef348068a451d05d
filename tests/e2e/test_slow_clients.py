"""A body that moves slowly waits on the disk, and not in the server's memory."""

import contextlib
import json

import pytest

from support.pool import wait_until
from support.scripted_worker import Lease, worker_client
from support.slow_clients import (
    begin_request,
    finish_large_job,
    memory_mib,
    nameless_file_bytes,
    slow_downloads,
)

MOST_MIB = 150


@pytest.fixture
def pool(start_pool):
    return start_pool()


@pytest.mark.parametrize("suffix", ["", "/events"])
def test_slow_readers_of_a_large_answer_share_one_file(pool, suffix):
    user = pool.add_user()
    job = finish_large_job(user, Lease(worker_client(pool)), mib=4)
    path = f"jobs/{job['id']}{suffix}"
    with slow_downloads(user, [path] * 40) as statuses:
        assert set(statuses) == {200}
        whole = user.get(path).text
        assert len(json.loads(whole[whole.index("{"):])["findings"]) == 64
        assert nameless_file_bytes(pool) < 5 << 20
        assert memory_mib(pool, "VmHWM") < MOST_MIB
    wait_until(lambda: nameless_file_bytes(pool) == 0)


def test_one_users_waiting_answers_are_bounded(pool):
    user, other = pool.add_user(), pool.add_user()
    path = f"jobs/{finish_large_job(user, Lease(worker_client(pool)), mib=32)['id']}"
    others = finish_large_job(other, Lease(worker_client(pool)), mib=1)
    with contextlib.ExitStack() as stack:
        statuses = []
        for number in range(9):
            rename = {"display_name": f"Each answer differs {number}"}
            pool.admin.request("PATCH", f"admin/users/{user.name}", rename).expect(200)
            statuses += stack.enter_context(slow_downloads(user, [path]))
        assert statuses == [200] * 8 + [429]
        user.get("me").expect(200)
        other.job(others)
    wait_until(lambda: nameless_file_bytes(pool) == 0)
    assert user.get(path).status == 200


@pytest.mark.parametrize("method, path", [("POST", "admin/roster"), ("PUT", "admin/problems/a")])
def test_unfinished_bodies_wait_on_the_disk(pool, method, path):
    size, count = 7 << 20, 25
    with contextlib.ExitStack() as stack:
        for _ in range(count):
            sender = begin_request(pool.admin, method, path, f"Content-Length: {size + 1}")
            stack.enter_context(sender).sendall(bytes(size))
        wait_until(lambda: nameless_file_bytes(pool) == count * size)
        assert memory_mib(pool, "VmHWM") < MOST_MIB
    wait_until(lambda: nameless_file_bytes(pool) == 0)
