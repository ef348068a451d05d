"""A POST that is sent again with its Idempotency-Key takes effect once."""

import contextlib
import itertools
import signal
import socket
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

import pytest

from support.accounts import add_user_with_password, cookie_header, sign_in
from support.npuctl import npuctl
from support.pool import Client

KEY = {"Idempotency-Key": "once"}


@pytest.fixture
def pool(start_pool):
    return start_pool()


def grant(pool, user, headers=KEY, hours=1):
    terms = {"user": user.name, "card_hours": hours, "reason": "prize"}
    return pool.admin.post("admin/grants", terms, headers)


def count_prizes(user):
    entries = user.get("quota", limit=1000).expect(200)["items"]
    return sum(entry["reason"] == "prize" for entry in entries)


def query(pool, sql):
    with contextlib.closing(sqlite3.connect(pool.data / "npupool.db")) as database, database:
        return database.execute(sql).fetchall()


def roster_of(count):
    return ("学号,姓名\n" + "".join(f"{2024000 + i},学员{i}\n" for i in range(count))).encode()


def without_date(answer):
    return answer.status, sorted(h for h in answer.headers.items() if h[0] != "Date"), answer.body


@pytest.mark.parametrize(
    "path, body, table",
    [
        ("tokens", {"name": "laptop"}, "tokens"),
        ("admin/users", {"name": "li"}, "users"),
        ("admin/users/wang/link", {}, "tokens"),
        ("admin/invites", {}, "invites"),
        ("admin/grants", {"user": "wang", "card_hours": 1, "reason": "prize"}, "ledger"),
        ("admin/exams", {"id": "camp", "problems": ["sinh"]}, "exams"),
        ("workspaces", {"name": "mine", "problem": "sinh"}, "workspaces"),
        pytest.param("admin/roster", roster_of(600), "tokens", id="roster"),
    ],
)
def test_a_repeat_gets_the_first_answer_even_after_a_crash(pool, path, body, table):
    pool.add_user("wang")
    first = pool.admin.post(path, body, KEY)
    assert first.status in (200, 201), first.body
    counts = f"SELECT (SELECT count(*) FROM {table}), (SELECT count(*) FROM audit)"
    made = query(pool, counts)
    assert without_date(pool.admin.post(path, body, KEY)) == without_date(first)
    pool.stop(signal.SIGKILL)
    pool.start()
    assert without_date(pool.admin.post(path, body, KEY)) == without_date(first)
    assert query(pool, counts) == made


def test_requests_that_race_with_one_key_make_one_thing(pool):
    with ThreadPoolExecutor(8) as threads:
        for path, body in ("tokens", {}), ("admin/roster", roster_of(300)):
            key = {"Idempotency-Key": path}
            answers = list(threads.map(lambda _: pool.admin.post(path, body, key), range(8)))
            assert len({(answer.status, answer.body) for answer in answers}) == 1
            assert answers[0].status in (200, 201)
    assert len(pool.admin.get("tokens").json["items"]) == 2


def test_a_grant_is_given_once_wherever_the_server_dies(pool):
    user, sent = pool.add_user(), itertools.count(1)
    for round_number in range(8):
        killer = threading.Timer(0.01 + 0.003 * round_number, pool.process.kill)
        killer.start()
        with contextlib.suppress(OSError, HTTPException):
            while True:
                key = {"Idempotency-Key": str(last := next(sent))}
                grant(pool, user, key).expect(200)
        killer.join()
        pool.stop(signal.SIGKILL)
        pool.start()
        grant(pool, user, key).expect(200)
        assert count_prizes(user) == last


def test_an_act_whose_receipt_cannot_be_stored_is_not_done(pool):
    user = pool.add_user()
    job = user.submit(b"upload")
    query(pool, "CREATE TRIGGER full BEFORE INSERT ON receipts BEGIN SELECT raise(FAIL, 'x'); END")
    grant(pool, user).expect(500)
    user.post(f"jobs/{job['id']}/cancel", headers=KEY).expect(500)
    assert count_prizes(user) == 0 and user.job(job)["waiting"]["place"] == 1
    query(pool, "DROP TRIGGER full")
    grant(pool, user).expect(200)
    assert count_prizes(user) == 1


def test_an_act_of_several_steps_has_a_receipt_from_its_first(pool):
    user = pool.add_user()
    job = user.submit(b"upload")
    user.post(f"jobs/{job['id']}/cancel").expect(200)
    query(pool, "CREATE TRIGGER full BEFORE INSERT ON receipts WHEN NEW.sealed_answer != x''"
                " BEGIN SELECT raise(FAIL, 'x'); END")
    user.post("storage/free", {"all_jobs": True}, KEY).expect(500)
    query(pool, "DROP TRIGGER full")
    assert "begun" in user.post("storage/free", {"all_jobs": True}, KEY).expect(409)["detail"]

    job, key = user.submit(b"another"), {"Idempotency-Key": "second"}
    user.post(f"jobs/{job['id']}/cancel").expect(200)
    freed = [user.post("storage/free", {"all_jobs": True}, key).expect(200) for _ in range(2)]
    assert freed[0] == freed[1] and freed[0]["freed_bytes"] > 0


def test_a_key_belongs_to_one_request_and_one_user(pool):
    li, wang = pool.add_user(), pool.add_user()
    grant(pool, li).expect(200)
    grant(pool, li, hours=2).expect(422)
    pool.admin.post("tokens", {}, KEY).expect(422)
    link = {"Idempotency-Key": "link"}
    pool.admin.post(f"admin/users/{li.name}/link", {}, link).expect(201)
    pool.admin.post(f"admin/users/{wang.name}/link", {}, link).expect(422)
    pool.admin.post(f"admin/users/{li.name}/link", {}, link, hours=1).expect(422)
    assert li.post("tokens", {}, KEY).json["token"] != wang.post("tokens", {}, KEY).json["token"]
    li.post("tokens", {}, {"Idempotency-Key": "k" * 256}).expect(400)
    assert count_prizes(li) == 1


def test_a_refused_request_leaves_its_key_free(pool):
    absent = Client(pool, name="li")
    assert grant(pool, absent).status in (400, 404)
    user = pool.add_user("li")
    grant(pool, user).expect(200)
    assert count_prizes(user) == 1


def test_the_data_folder_holds_no_secret_of_an_answer(pool):
    user = add_user_with_password(pool)
    session = sign_in(pool, user.name, browser=True)
    browser = cookie_header(session) | {"X-CSRF-Token": session.json["csrf_token"]} | KEY
    token = pool.anonymous.post("tokens", {}, browser).expect(201)["token"]
    assert pool.anonymous.post("tokens", {}, browser).json["token"] == token
    (row,) = pool.admin.post("admin/roster", roster_of(1), KEY).expect(200)["rows"]
    stored = b"".join(path.read_bytes() for path in pool.data.rglob("*") if path.is_file())
    for secret in token.removeprefix("npu_"), row["url"].partition("#")[2]:
        assert secret.encode() not in stored

    assert "done already" in user.post("tokens", {}, KEY).expect(409)["detail"]


def test_receipts_expire_and_one_users_are_bounded(pool):
    user = pool.add_user()
    grant(pool, user).expect(200)
    user.post("tokens", {}, KEY).expect(201)
    query(pool, "UPDATE receipts SET expires_ms = 1")
    grant(pool, user).expect(200)
    assert count_prizes(user) == 2 and query(pool, "SELECT count(*) FROM receipts") == [(1,)]

    grant(pool, user, {"Idempotency-Key": "large"}).expect(200)
    query(pool, "UPDATE receipts SET total_bytes = total_bytes + (16 << 20) WHERE rowid ="
                " (SELECT max(rowid) FROM receipts)")
    grant(pool, user, {"Idempotency-Key": "next"}).expect(200)
    assert query(pool, "SELECT count(*) FROM receipts") == [(2,)]


def relay_but_lose_first_answer(listener, pool):
    for is_lost in True, False:
        client, _ = listener.accept()
        with client, socket.create_connection(("127.0.0.1", pool.port)) as server:
            request = b""
            while not request.endswith(b"}"):
                request += client.recv(4096)
            server.sendall(request.replace(b"\r\n", b"\r\nConnection: close\r\n", 1))
            answer = server.makefile("rb").read()
            if not is_lost:
                client.sendall(answer)


def test_npuctl_repeats_a_grant_whose_answer_was_lost(pool):
    user = pool.add_user()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        relay = threading.Thread(target=relay_but_lose_first_answer, args=(listener, pool))
        relay.daemon = True
        relay.start()
        address = {"NPUCTL_SERVER": f"http://127.0.0.1:{listener.getsockname()[1]}"}
        command = "admin", "grant", user.name, "1", "--reason", "prize"
        assert "Trying again" in npuctl(pool.admin.environment | address, *command).stderr
    assert count_prizes(user) == 1
