"""The users' side of the REST API, on a pool without workers."""

import hashlib
import json
import random
import re
import signal
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.forms import multipart
from support.paths import ROOT
from support.pool import DEADLINE_S, wait_until
from support.scripted_worker import take_lease

MIB = 1 << 20


@pytest.fixture
def pool(start_pool):
    return start_pool()


def stored(pool, content):
    name = hashlib.sha256(content).hexdigest()
    return (pool.data / "blobs" / name[:2] / name).read_bytes()


def refusal(answer, status):
    problem = answer.expect(status)
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert problem["status"] == status and problem["title"]
    assert re.search("[\u4e00-\u9fff]", problem["detail_zh"])
    return problem["detail"]


def start_upload(learner, length):
    connection = socket.create_connection(("127.0.0.1", learner.pool.port), DEADLINE_S)
    connection.sendall(
        f"POST /api/v1/jobs HTTP/1.1\r\nHost: pool\r\nAuthorization: Bearer {learner.token}\r\n"
        f"Content-Length: {length}\r\n\r\n".encode()
    )
    return connection


def test_unknown_addresses_and_methods(learner):
    refusal(learner.get("jobs/"), 404)
    refusal(learner.get("jobs/%ff%00"), 404)
    answer = learner.request("DELETE", "jobs")
    refusal(answer, 405)
    assert answer.headers["Allow"] == "POST, GET"


def test_uploads_are_stored_whole_however_they_are_sent(pool, learner):
    generator = random.Random(1)
    for size in [1, 2, 32 << 10, 3 * MIB] + [generator.randrange(1, 200_000) for _ in range(8)]:
        plain, chunked, field = (generator.randbytes(size) for _ in range(3))
        field += b"\r\n--almost-the-boundary\r\n"
        learner.submit(plain)
        learner.post("jobs", iter([chunked[: size // 2], chunked[size // 2:]])).expect(201)
        job = learner.post("jobs", *multipart(file=field, problem="tanh")).expect(201)
        assert job["problem"] == "tanh"
        assert all(stored(pool, content) == content for content in (plain, chunked, field))


def test_an_acknowledged_job_survives_a_kill(pool, learner):
    answer = learner.post("jobs", b"archive", problem="sinh", practice=1)
    job = answer.expect(201)
    assert (job["state"], job["verdict"], job["practice"]) == ("queued", None, True)
    pool.stop(signal.SIGKILL)
    pool.start()
    assert learner.get(answer.headers["Location"]).expect(200) == job
    lease = take_lease(pool)
    assert lease.client.get(f"{lease.path}/upload").body == b"archive"


@pytest.mark.parametrize(
    "query, status, named",
    [
        ({"problem": "cosh"}, 404, "sinh"),
        ({"backend": "gpu"}, 400, "cpu, npu"),
        ({"kind": "dance"}, 400, "submit"),
        ({"kind": "dance"}, 400, "test, exec."),
        ({"kind": "check"}, 400, "test, exec."),
        ({"soc": "Ascend1"}, 400, "Ascend910B1"),
        ({"time_limit": "nan"}, 400, "time_limit"),
        ({"time_limit": 601}, 400, "600"),
        ({"practice": "maybe"}, 400, "practice"),
    ],
)
def test_bad_options_are_refused_with_the_choices(learner, query, status, named):
    assert named in refusal(learner.post("jobs", bytes(4 * MIB), **query), status)
    assert learner.get("jobs").json["items"] == []


def test_broken_bodies_make_no_job_and_leave_no_file(pool, learner):
    body, headers = multipart(file=bytes(100_000))
    twice = body.removesuffix(b"--\r\n") + b"\r\n" + body.partition(b"\r\n")[2]
    refusal(learner.post("jobs", b""), 400)
    refusal(learner.post("jobs", body[:-100], headers), 400)
    refusal(learner.post("jobs", twice, headers), 400)
    refusal(learner.post("jobs", body, {"Content-Type": "multipart/form-data"}), 400)
    assert '"file"' in refusal(learner.post("jobs", *multipart(archive=b"x")), 400)
    incoming = pool.data / "incoming"
    with start_upload(learner, MIB) as connection:
        connection.sendall(b"only the start")
        wait_until(lambda: any(incoming.iterdir()))
    wait_until(lambda: not any(incoming.iterdir()))
    assert learner.get("jobs").json["items"] == []


def test_the_upload_limit(pool, learner):
    with start_upload(learner, 128 * MIB + 1) as connection:
        assert connection.makefile("rb").readline().split()[1] == b"413"
    assert "128 MiB" in refusal(learner.post("jobs", bytes(128 * MIB + 1)), 413)
    assert "128 MiB" in refusal(learner.post("jobs", iter([bytes(MIB)] * 129)), 413)
    learner.submit(bytes(128 * MIB))
    assert len(learner.get("jobs").json["items"]) == 1


def test_one_idempotency_key_makes_one_job(pool, learner):
    key = {"Idempotency-Key": "first"}
    with ThreadPoolExecutor(8) as threads:
        jobs = threads.map(lambda _: learner.post("jobs", b"a", key).expect(201), range(8))
    (only,) = {job["id"] for job in jobs}
    refusal(learner.post("jobs", b"b", key), 422)
    refusal(learner.post("jobs", b"a", key, problem="tanh"), 422)
    assert pool.add_user().post("jobs", b"a", key).expect(201)["id"] != only


def test_unfinished_jobs_are_capped(start_pool):
    learner = start_pool(config="[jobs]\nmax_unfinished_per_user = 1").add_user()
    key = {"Idempotency-Key": "first"}
    job = learner.post("jobs", b"a", key).expect(201)
    refusal(learner.post("jobs", b"a"), 429)
    assert learner.post("jobs", b"a", key).expect(201) == job
    assert learner.post(f"jobs/{job['id']}/cancel").expect(200)["verdict"] == "cancelled"
    learner.submit(b"a")


def test_a_job_is_private(pool, learner):
    job = learner.submit(b"a")
    other = pool.add_user()
    for suffix in "", "/log", "/events":
        refusal(other.get(f"jobs/{job['id']}{suffix}"), 404)
    refusal(other.post(f"jobs/{job['id']}/cancel"), 404)
    refusal(other.get("jobs", cursor=job["id"]), 404)
    assert other.get("jobs").json == {"items": [], "next": None}
    assert pool.admin.job(job) == job


def test_pages_hold_each_job_once_while_more_arrive(learner):
    expected = [learner.submit(b"a")["id"] for _ in range(6)][::-1]
    pages = [learner.get("jobs", limit=3).json]
    learner.submit(b"a")
    pages.append(learner.get("jobs", limit=3, cursor=pages[0]["next"]).json)
    assert [job["id"] for page in pages for job in page["items"]] == expected
    assert pages[1]["next"] is None
    refusal(learner.get("jobs", limit=0), 400)


def test_a_wait_ends_with_its_time_or_with_the_job(learner):
    job = learner.submit(b"a")
    assert learner.job(job, wait=0.05)["state"] == "queued"
    with ThreadPoolExecutor(4) as threads:
        waits = [threads.submit(learner.job, job, wait=300) for _ in range(4)]
        learner.job(job, wait=0.1)
        learner.post(f"jobs/{job['id']}/cancel").expect(200)
    assert [wait.result()["verdict"] for wait in waits] == ["cancelled"] * 4


def test_problems_show_nothing_secret(learner):
    items = learner.get("problems").expect(200)["items"]
    assert {"id": "sinh", "operator": "SinhCustom"}.items() <= {
        item["id"]: item for item in items
    }["sinh"].items()
    for item in items:
        problem = learner.get(f"problems/{item['id']}").expect(200)
        assert problem["statement"] and problem["statement_zh"] and problem["starter"]
        assert problem["cases"] and not any(case["hidden"] for case in problem["cases"])
        reference = (ROOT / "kernels/problems" / item["id"] / "reference.py").read_text()
        assert json.dumps(reference) not in json.dumps(problem)
    refusal(learner.get("problems/cosh"), 404)


def test_adding_users(pool):
    def left(**fields):
        return pool.add_user(**fields).get("me").expect(200)["card_seconds_left"]

    assert (left(), left(card_hours=0.25), left(card_hours="unlimited")) == (360_000, 900, None)
    name = "张三 '); DROP TABLE users; --"
    assert pool.add_user(name).get("me").json["name"] == name
    refusal(pool.admin.post("admin/users", {"name": " ADMIN "}), 409)
    for bad in "", "a\nb", "\x1b[31m", "x" * 65, 7:
        refusal(pool.admin.post("admin/users", {"name": bad}), 400)
    for bad in -1, 1e300, "many", True:
        refusal(pool.admin.post("admin/users", {"name": "a", "card_hours": bad}), 400)
    for bad in b"", b"[]", b"{", b"[" * 50_000:
        refusal(pool.admin.post("admin/users", bad), 400)
    refusal(pool.admin.post("admin/users", bytes(MIB)), 413)


def test_a_body_may_pad_a_role_and_repeat_a_member(pool):
    body = b'{"name": "padded", "role": "instructor\\r", "name": "second"}'
    user = pool.admin.post("admin/users", body).expect(201)
    assert (user["name"], user["role"]) == ("padded", "instructor")


def test_tokens_are_stored_only_as_hashes(pool, learner):
    files = list(pool.data.glob("npupool.db*"))
    content = b"".join(file.read_bytes() for file in files)
    assert learner.token.encode() not in content
    assert hashlib.sha256(learner.token.encode()).hexdigest().encode() in content
    assert {file.stat().st_mode & 0o777 for file in [*files, *pool.data.glob("*.token")]} == {0o600}


def test_card_time_is_charged_at_the_backends_rate_until_it_is_spent(pool):
    learner = pool.add_user(card_hours=1 / 3600)

    def charge(verdict, seconds, backend="cpu"):
        job = learner.submit(b"a", time_limit=3)
        take_lease(pool, backend=backend).finish(verdict, device_us=seconds * 1e6)
        return learner.job(job)["card_seconds"]

    assert charge("wrong_answer", 2) == 0.2
    assert charge("system_error", 2) == 0
    assert charge("time_limit", 3.5) == 0.3
    assert charge("accepted", 0.1, "npu") == 0.1
    me = learner.get("me").json
    assert (me["card_seconds_used"], me["card_seconds_left"]) == (0.6, 0.4)
    assert charge("accepted", 2, "npu") == 0.4
    refusal(learner.post("jobs", b"a"), 402)

    pool.stop()
    database = sqlite3.connect(pool.data / "npupool.db")
    assert database.execute("SELECT sum(amount_us), count(*) FROM ledger").fetchone() == (0, 5)
    for statement in "DELETE FROM ledger", "UPDATE ledger SET amount_us = 0":
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            database.execute(statement)
