"""Users, tokens, links, invites and the audit log."""

import re
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.accounts import PASSWORD, add_user_with_password, client_of, sign_in
from support.npuctl import npuctl, npuctl_json
from support.pool import Client, wait_until
from support.scripted_worker import take_lease

A_MOMENT_HOURS = 0.0001


@pytest.fixture
def pool(start_pool):
    return start_pool()


def change(staff, user, **fields):
    return staff.request("PATCH", f"admin/users/{user.name}", fields)


def make_link(staff, user, **terms):
    return staff.post(f"admin/users/{user.name}/link", terms).expect(201)["url"].partition("#")[2]


def use_link(pool, key, password=PASSWORD):
    return pool.anonymous.post("sign-in/link", {"key": key, "password": password})


def join(pool, code, name, **fields):
    form = {"code": code, "name": name, "password": PASSWORD, **fields}
    return pool.anonymous.post("sign-in/invite", form)


def test_details_stay_text_and_can_be_searched_and_paged(pool):
    user = pool.add_user("zhang", display_name="张三", student_number="000123")
    found = pool.admin.get("admin/users", search="0012").expect(200)["items"]
    assert [(u["display_name"], u["student_number"]) for u in found] == [("张三", "000123")]
    change(pool.admin, user, student_number=123).expect(400)
    change(pool.admin, user, student_numbr="1").expect(400)
    changed = change(pool.admin, user, display_name="").expect(200)
    assert (changed["display_name"], changed["student_number"]) == (None, "000123")

    first = pool.admin.get("admin/users", limit=3).json
    second = pool.admin.get("admin/users", limit=3, cursor=first["next"]).json
    names = [user["name"] for user in first["items"] + second["items"]]
    assert names == ["admin", "local-worker", "worker", "zhang"] and second["next"] is None
    for name, status in ("a/b", 400), ("..", 400), ("ＺＨＡＮＧ\u3000", 409):
        pool.admin.post("admin/users", {"name": name}).expect(status)


def test_an_instructor_manages_learners_only(pool, learner):
    instructor, colleague = pool.add_user(role="instructor"), pool.add_user(role="instructor")
    instructor.post("admin/users", {"name": "new"}).expect(201)
    for fields in {"role": "admin"}, {"role": "worker"}, {"card_hours": "unlimited"}:
        instructor.post("admin/users", {"name": "other", **fields}).expect(403)
    change(instructor, learner, role="instructor", display_name="x").expect(403)
    assert learner.get("me").json["display_name"] is None
    for other in pool.admin, colleague, instructor:
        change(instructor, other, role="learner").expect(403)
        instructor.post(f"admin/users/{other.name}/link", {}).expect(403)
    assert instructor.job(learner.submit(b"a"))["user"] == learner.name

    key = make_link(instructor, learner)
    change(pool.admin, learner, role="admin").expect(200)
    use_link(pool, key).expect(403)


def test_what_an_instructor_held_of_a_learner_ends_with_a_promotion(pool):
    instructor = pool.add_user(role="instructor")
    first = Client(pool, instructor.post("admin/users", {"name": "li"}).json["token"], "li")
    signed_in = Client(pool, use_link(pool, make_link(instructor, first)).expect(201)["token"])
    change(pool.admin, first, display_name="Li").expect(200)
    first.get("me").expect(200)

    hint = npuctl(pool.admin.environment, "admin", "user", "set", "li", "--role", "admin").stderr
    assert "user link" in hint
    assert [client.get("me").status for client in (first, signed_in)] == [401, 401]
    sign_in(pool, "li").expect(403)

    promoted = Client(pool, use_link(pool, make_link(pool.admin, first)).expect(201)["token"])
    change(pool.admin, first, role="instructor").expect(200)
    assert promoted.get("me").json["role"] == "instructor"


def test_the_pool_keeps_an_administrator_and_workers_stay_workers(pool, learner):
    change(pool.admin, pool.admin, disabled=True).expect(409)
    change(pool.admin, pool.admin, role="learner").expect(409)
    change(pool.admin, learner, role="worker").expect(409)
    change(pool.admin, Client(pool, name="worker"), role="admin").expect(409)
    pool.admin.post("admin/users/worker/link", {}).expect(409)


def test_tokens_are_made_listed_and_revoked(pool, learner):
    made = learner.post("tokens", {"name": "ci"}).expect(201)
    script = Client(pool, made["token"])
    listed = script.get("tokens")
    is_current = {token["name"]: token["current"] for token in listed.json["items"]}
    assert is_current == {None: False, "ci": True}
    assert made["token"] not in listed.text

    for other in pool.add_user(), pool.add_user(role="instructor"):
        other.request("DELETE", f"tokens/{made['id']}").expect(404)
    learner.request("DELETE", f"tokens/{made['id']}").expect(204)
    script.get("me").expect(401)
    brief = Client(pool, learner.post("tokens", {"hours": A_MOMENT_HOURS}).json["token"])
    wait_until(lambda: brief.get("me").status == 401)

    assert [learner.post("tokens", {}).status for _ in range(100)] == [201] * 99 + [409]
    learner.get("me").expect(200)


@pytest.mark.parametrize("how", ["revoke", "disable"])
def test_losing_access_ends_open_streams(pool, learner, how):
    job = learner.submit(b"a")
    with learner.open("GET", f"jobs/{job['id']}/events") as stream:
        assert stream.readline() == b"event: job\n"
        if how == "revoke":
            learner.post("sign-out").expect(204)
        else:
            change(pool.admin, learner, disabled=True).expect(200)
        pool.admin.post(f"jobs/{job['id']}/cancel").expect(200)
        assert b"event:" not in stream.read()


def test_a_revoked_token_is_not_left_waiting(pool, learner):
    job = learner.submit(b"a")
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(learner.get, f"jobs/{job['id']}", wait=300)
        learner.get("me").expect(200)
        learner.post("sign-out").expect(204)
        waiting.result().expect(401)


def test_a_token_ends_for_requests_that_came_with_its_revocation(pool, learner):
    head = f"HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {learner.token}\r\n"
    with (
        socket.create_connection(("127.0.0.1", pool.port)) as slow,
        socket.create_connection(("127.0.0.1", pool.port)) as burst,
    ):
        slow.sendall(
            f"POST /api/v1/tokens {head}Expect: 100-continue\r\nContent-Length: 2\r\n\r\n".encode()
        )
        assert slow.recv(4096).startswith(b"HTTP/1.1 100")
        requests = ["GET /api/v1/me", "POST /api/v1/sign-out", "GET /api/v1/me"]
        burst.sendall("".join(f"{request} {head}\r\n" for request in requests).encode())
        statuses = re.findall(rb"HTTP/1.1 (\d+)", burst.makefile("rb").read())
        assert statuses == [b"200", b"204", b"401"]
        slow.sendall(b"{}")
        assert slow.recv(12) == b"HTTP/1.1 401"


def test_a_link_works_once(pool, learner):
    replaced, key = make_link(pool.admin, learner), make_link(pool.admin, learner)
    use_link(pool, replaced).expect(403)
    use_link(pool, learner.token).expect(403)
    use_link(pool, key, "short").expect(400)
    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(lambda _: use_link(pool, key).status, range(3)))
    assert sorted(answers) == [201, 403, 403]
    sign_in(pool, learner.name).expect(201)
    learner.get("me").expect(200)

    expiring = make_link(pool.admin, learner, hours=A_MOMENT_HOURS)
    wait_until(lambda: use_link(pool, expiring, "short").status == 403)


def test_a_link_that_replaces_a_password_ends_all_tokens(pool):
    user = add_user_with_password(pool)
    fresh = client_of(pool, use_link(pool, make_link(pool.admin, user), "another password"))
    assert (user.get("me").status, fresh.get("me").status) == (401, 200)
    sign_in(pool, user.name).expect(403)


def test_an_invite_admits_its_number_into_its_group(pool):
    code = pool.admin.post("admin/invites", {"group": "一班", "max_uses": 3}).expect(201)["code"]
    join(pool, code, "admin").expect(409)
    typed = f" {code.lower().replace('-', '－')}\n"
    user = join(pool, typed, "li", student_number="007").expect(201)
    assert (user["role"], user["student_number"]) == ("learner", "007")
    assert user["card_seconds_left"] == 360_000
    join(pool, code, "boss", role="admin").expect(400)
    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(lambda name: join(pool, code, name).status, "abcd"))
    assert sorted(answers) == [201, 201, 403, 403]
    with sqlite3.connect(pool.data / "npupool.db") as db:
        members = "SELECT name, count(*) FROM groups JOIN group_members ON group_id = id"
        assert db.execute(members).fetchall() == [("一班", 3)]


def test_a_student_number_that_is_taken_is_refused(pool):
    holder = pool.add_user("li", display_name="李雷", student_number="Ａ007")
    other = pool.add_user(student_number="008")
    code = pool.admin.post("admin/invites", {}).expect(201)["code"]
    for number in "A007", " a００７":
        told = join(pool, code, "twin", student_number=number).expect(409)["detail"]
        assert "already has an account" in told and "李雷" not in told
        added = pool.admin.post("admin/users", {"name": "twin", "student_number": number})
        for answer in added, change(pool.admin, other, student_number=number):
            assert "belongs to 李雷 (li)" in answer.expect(409)["detail"]
    change(pool.admin, holder, student_number="").expect(200)
    with ThreadPoolExecutor() as threads:
        answers = threads.map(lambda name: join(pool, code, name, student_number="A007"), "abcd")
    assert sorted(answer.status for answer in answers) == [201, 409, 409, 409]


def test_users_who_already_share_a_number_can_be_corrected(pool):
    first, second = pool.add_user(), pool.add_user()
    pool.stop()
    with sqlite3.connect(pool.data / "npupool.db") as db:
        db.execute("UPDATE users SET student_number = '007' WHERE role = 'learner'")
    pool.start()
    change(pool.admin, second, display_name="王芳", student_number="007").expect(200)
    change(pool.admin, first, student_number="008").expect(200)
    change(pool.admin, first, student_number="007").expect(409)


def test_disabling_a_user_cancels_their_jobs(pool):
    user = pool.add_user()
    running, queued = user.submit(b"a"), user.submit(b"b")
    lease = take_lease(pool)
    assert lease.job["id"] == running["id"]
    change(pool.admin, user, disabled=True).expect(200)
    assert pool.admin.job(queued)["verdict"] == "cancelled"
    assert lease.send("heartbeat").expect(200)["cancel"]


def test_an_invite_ends_by_time_by_revocation_and_with_its_author(pool):
    instructor = pool.add_user(role="instructor")
    revoked = pool.admin.post("admin/invites", {}).json["code"]
    orphaned = instructor.post("admin/invites", {}).json["code"]
    expiring = pool.admin.post("admin/invites", {"hours": A_MOMENT_HOURS}).json["code"]
    instructor.request("DELETE", f"admin/invites/{revoked}").expect(204)
    change(pool.admin, instructor, disabled=True).expect(200)
    join(pool, revoked, "a").expect(403)
    join(pool, orphaned, "a").expect(403)
    wait_until(lambda: join(pool, expiring, "admin").status == 403)


def test_the_audit_log_says_who_did_what_and_holds_no_secret(pool, learner):
    instructor = pool.add_user("wang", role="instructor")
    key = make_link(instructor, learner, hours=2)
    instructor.post("admin/users", {"name": "a", "password": PASSWORD}).expect(400)
    job = learner.submit(b"a")
    learner.post(f"jobs/{job['id']}/cancel").expect(200)
    instructor.post(f"jobs/{job['id']}/cancel").expect(200)

    log = pool.admin.get("admin/audit", user="WANG").json["items"]
    assert [(entry["path"], entry["details"], entry["status"]) for entry in log] == [
        (f"/api/v1/jobs/{job['id']}/cancel", {}, 200),
        ("/api/v1/admin/users", {"name": "a"}, 400),
        (f"/api/v1/admin/users/{learner.name}/link", {"hours": 2}, 201),
    ]
    first = pool.admin.get("admin/audit", limit=3).json
    rest = pool.admin.get("admin/audit", cursor=first["next"]).json["items"]
    assert first["items"] == log and [entry["user"] for entry in rest] == ["admin", "admin"]

    use_link(pool, key).expect(201)
    with sqlite3.connect(pool.data / "npupool.db") as db:
        dump = "\n".join(db.iterdump())
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            db.execute("DELETE FROM audit")
    assert "$argon2id$v=19$m=19456,t=2" in dump
    assert not any(secret in dump for secret in (key, PASSWORD, learner.token))


def test_from_a_link_to_signing_out_with_npuctl(pool, tmp_path):
    admin, home = pool.admin.environment, {"HOME": str(tmp_path), "LANG": "C.UTF-8"}
    npuctl(admin, "admin", "user", "add", "李雷", "--student-number", "007")
    link = npuctl(admin, "admin", "user", "link", "李雷").stdout.split("'")[1]
    assert "as 李雷" in npuctl(home, "login", link, typed=f"{PASSWORD}\r\n").stdout
    npuctl(home, "password", typed=f"{PASSWORD}\n spaces count \n")
    made = npuctl_json(home, "token", "add", "laptop", "--hours", "1")
    assert "laptop" in npuctl(home, "token", "list").stdout
    npuctl(home, "token", "revoke", str(made["id"]))
    npuctl(home, "logout")
    assert "not signed in" in npuctl(home, "jobs", status=3).stderr
    assert len(npuctl_json(admin, "token", "list", "--user", "李雷")["items"]) == 1

    login = ["login", pool.url, "--user", "李雷"]
    assert "wrong" in npuctl(home, *login, typed="spaces count", status=3).stderr
    assert "token" not in npuctl_json(home, *login, typed=" spaces count ")
    npuctl(admin, "admin", "user", "set", "李雷", "--disable")
    npuctl(home, "jobs", status=3)
    row = npuctl(admin, "admin", "user", "list", "00").stdout.splitlines()[1]
    assert row.split() == ["李雷", "learner", "-", "007", "yes", "yes"]
    assert '{"disabled":true}' in npuctl(admin, "admin", "audit").stdout
    assert npuctl_json(admin, "admin", "audit") == pool.admin.get("admin/audit").expect(200)


def test_joining_with_npuctl_and_forgetting_a_brought_token(pool, tmp_path):
    admin, home = pool.admin.environment, {"HOME": str(tmp_path), "LANG": "C.UTF-8"}
    invite = npuctl_json(admin, "admin", "invite", "add", "--group", "camp", "--max-uses", "2")
    assert "--user" in npuctl(home, "login", invite["url"], status=2).stderr
    npuctl(home, "login", invite["url"], "--user", "han", "--display-name", "韩梅梅", typed=PASSWORD)
    row = npuctl(admin, "admin", "invite", "list").stdout.splitlines()[1]
    assert row.split()[:4] == [invite["code"], "camp", "1", "2"]
    npuctl(admin, "admin", "invite", "revoke", invite["code"])
    late = ["login", pool.url, "--invite", invite["code"], "--user", "late"]
    assert "invite code" in npuctl(home, *late, typed=PASSWORD, status=3).stderr

    npuctl(home, "login", pool.url, typed=pool.admin.token)
    npuctl(home, "logout")
    pool.admin.get("me").expect(200)
