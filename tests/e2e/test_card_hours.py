"""Grants, reservations and charges."""

import random
from datetime import datetime, timedelta, timezone

import pytest

from support.edits import Project
from support.npuctl import in_chinese, npuctl, npuctl_json
from support.pool import wait_until
from support.scripted_worker import take_lease

SECOND = 1 / 3600


@pytest.fixture
def pool(start_pool):
    return start_pool(config="[jobs]\nlease_seconds = 600")


def grant(pool, user, seconds, lasting_s=None):
    body = {"user": user.name, "card_hours": seconds * SECOND, "reason": "test"}
    if lasting_s:
        body["expires_at"] = (datetime.now(timezone.utc) + timedelta(seconds=lasting_s)).isoformat()
    pool.admin.post("admin/grants", body).expect(200)


def quota(user):
    return user.get("quota").expect(200)


def left(user):
    return quota(user)["card_seconds_left"]


def take_card(pool, **offer):
    return take_lease(pool, backend="npu", **offer)


def allowed_seconds(lease):
    return lease.send("device").expect(200)["time_limit_s"]


def test_a_job_waits_without_a_slot_while_another_holds_the_balance(pool):
    learner, other = pool.add_user(card_hours=15 * SECOND), pool.add_user()
    learner.submit(b"a", time_limit=10)
    second = learner.submit(b"b", time_limit=10)
    first = take_card(pool)
    assert allowed_seconds(first) == allowed_seconds(first) == 10
    assert quota(learner)["card_seconds_reserved"] == 10
    assert take_card(pool).job is None
    assert learner.job(second)["waiting"]["reason"] == "card_hours"
    assert other.submit(b"c")["id"] == take_card(pool).job["id"]
    learner.submit(b"not refused, as the balance may come back")

    first.finish(device_us=8e6)
    assert allowed_seconds(take_card(pool)) == 7


def test_a_grant_lets_a_waiting_job_go(pool):
    learner = pool.add_user(card_hours=10 * SECOND)
    jobs = [learner.submit(b"a", time_limit=10) for _ in range(2)]
    assert take_card(pool).job and not take_card(pool).job
    grant(pool, learner, 10)
    assert take_card(pool).job["id"] == jobs[1]["id"]


def test_a_job_whose_balance_shrank_since_its_lease_goes_back_to_wait(pool):
    learner = pool.add_user(card_hours=20 * SECOND)
    jobs = [learner.submit(b"a", time_limit=10) for _ in range(2)]
    first, second = take_card(pool), take_card(pool)
    assert allowed_seconds(first) == 10
    grant(pool, learner, -1000)
    assert left(learner) == 10
    second.send("device").expect(204)
    assert learner.job(jobs[1])["state"] == "queued"

    first.finish(device_us=10e6)
    take_card(pool).send("device").expect(204)
    job = learner.job(jobs[1])
    assert (job["verdict"], job["stopped_by"], job["card_seconds"]) == ("time_limit", "quota", 0)
    learner.post("jobs", b"a").expect(402)


def test_what_is_free(pool):
    learner = pool.add_user(card_hours=SECOND)
    learner.submit(b"a")
    take_card(pool).finish("system_error", device_us=1e6)
    job = learner.submit(b"a")
    take_card(pool).finish("runtime_error", stopped_by="precheck")
    assert learner.job(job)["stopped_by"] == "precheck"
    learner.submit(b"a")
    given_back = take_card(pool)
    allowed_seconds(given_back)
    build = learner.submit(b"a", kind="build")
    assert take_card(pool).job["id"] == build["id"]
    given_back.release().expect(204)
    assert (left(learner), quota(learner)["card_seconds_reserved"]) == (1, 0)


def test_a_time_limit_that_the_quota_did_not_cause_is_not_put_down_to_it(pool):
    learner = pool.add_user(card_hours=5 * SECOND)
    for limit_s, device_us in (2, 2e6), (30, 1000):
        job = learner.submit(b"a", time_limit=limit_s)
        take_card(pool).finish("time_limit", message="A loop.", device_us=device_us)
        assert (learner.job(job)["message"], learner.job(job)["stopped_by"]) == ("A loop.", None)


def test_a_real_kernel_is_stopped_by_its_quota(start_pool, tmp_path):
    learner = start_pool(workers=1).add_user(card_hours=0.05 * SECOND)
    project = Project(tmp_path)
    project.in_kernel("for (volatile int spin = 1; spin;) {}")
    job = npuctl_json(learner.environment, "submit", project.folder, status=1)
    assert (job["verdict"], job["card_seconds"]) == ("time_limit", 0.05)
    for outcome in job, job["cases"][0]:
        assert "quota" in outcome["message"] and "0.5 s" in outcome["message"]
    assert "spent" in npuctl(learner.environment, "submit", project.folder, status=3).stderr
    assert job["id"] in npuctl(learner.environment, "quota").stdout


def test_the_grant_that_expires_is_spent_first_and_a_reservation_outlasts_it(pool):
    learner = pool.add_user(card_hours=10 * SECOND)
    learner.submit(b"a", time_limit=25)
    lease = take_card(pool)
    grant(pool, learner, 20, lasting_s=5)
    assert allowed_seconds(lease) == 25
    wait_until(lambda: left(learner) == 25)
    lease.finish(device_us=12e6)
    wait_until(lambda: left(learner) == 10)
    entries = [(entry["kind"], entry["card_seconds"]) for entry in quota(learner)["items"]]
    assert entries[:4] == [("expiry", -3), ("charge", -12), ("expiry", -5), ("grant", 20)]


def test_being_unlimited_for_a_while_leaves_the_balance_as_it_was(pool):
    learner = pool.add_user(card_hours=SECOND)
    admin = pool.admin.environment
    npuctl(admin, "admin", "grant", learner.name, "unlimited", "--reason", "teaching")
    learner.submit(b"a")
    take_card(pool).finish(device_us=20e6)
    assert (left(learner), quota(learner)["card_seconds_used"]) == (None, 20)
    npuctl(admin, "admin", "grant", learner.name, "limited", "--reason", "done")
    assert left(learner) == 1


def test_a_group_is_granted_hours_from_the_command_line(pool):
    admin = pool.admin.environment | {"TZ": "CST-8"}
    users = [pool.add_user(name, card_hours=0) for name in ("张三", "bob", "eve")]
    npuctl(admin, "admin", "group", "add", "夏令营 1", "张三", "BOB", "eve")
    npuctl(admin, "admin", "group", "remove", "夏令营 1", "eve")
    refused = npuctl(admin, "admin", "group", "add", "other", "eve", "nobody", status=3)
    assert "nobody" in refused.stderr
    assert npuctl_json(admin, "admin", "groups")["items"] == [{"name": "夏令营 1", "member_count": 2}]
    assert npuctl(admin, "admin", "groups", "夏令营 1").stdout.split() == ["bob", "张三"]

    giving = ["admin", "grant", "夏令营 1", "1.5", "--group", "--reason", "期末"]
    npuctl(admin, *giving, "--expires", "2999-07-31")
    npuctl(admin, "admin", "grant", "bob", "0.5", "--take-back", "--reason", "a slip")
    assert [left(user) for user in users] == [5400, 3600, 0]
    entry = npuctl_json(admin, "quota", "--user", "张三")["items"][0]
    assert (entry["reason"], entry["expires_at"]) == ("期末", "2999-07-31T15:59:59.000Z")
    assert "剩余 1.500 小时" in npuctl(in_chinese(users[0].environment), "quota").stdout
    npuctl(users[0].environment, "quota", "--user", "bob", status=3)
    npuctl(admin, *giving, "--expires", "31/07/2999", status=2)


def test_bad_grants_change_nothing(pool):
    learner = pool.add_user(card_hours=0)
    good = {"user": learner.name, "card_hours": 1, "reason": "test"}
    for fault in [
        {"reason": ""},
        {"group": "too"},
        {"expires": "2999-01-01T00:00:00Z"},
        {"user": None},
        {"card_hours": "1"},
        {"card_hours": 1e7},
        {"expires_at": "2001-01-01T00:00:00Z"},
        {"expires_at": "2999-01-01"},
        {"expires_at": "2999-01-01T00:00:00Z", "card_hours": "unlimited"},
    ]:
        pool.admin.post("admin/grants", good | fault).expect(400)
    pool.admin.post("admin/grants", good | {"user": "nobody"}).expect(404)
    pool.admin.post("admin/grants", good | {"user": None, "group": "none"}).expect(404)
    assert left(learner) == 0


def test_no_order_of_events_overdraws(pool):
    generator = random.Random(5)
    learner = pool.add_user(card_hours=40 * SECOND)
    leases = []
    for _ in range(250):
        step = generator.random()
        if step < 0.25:
            learner.post("jobs", b"a", time_limit=generator.randint(1, 15))
        elif step < 0.5:
            leases += [lease for lease in [take_card(pool)] if lease.job]
        elif step < 0.6:
            grant(pool, learner, generator.choice([-20, 15, 30]))
        elif leases and step < 0.85:
            generator.choice(leases).send("device")
        elif leases:
            lease = leases.pop(generator.randrange(len(leases)))
            lease.send("result", verdict="accepted", device_us=generator.uniform(0, 20e6))
        now = learner.get("quota", limit=1).json
        assert 0 <= now["card_seconds_reserved"] <= now["card_seconds_left"]
    page = learner.get("quota", limit=7).json
    entries = page["items"]
    while page["next"]:
        page = learner.get("quota", limit=7, cursor=page["next"]).json
        entries += page["items"]
    assert entries == npuctl_json(learner.environment, "quota")["items"]
    assert sum(entry["card_seconds"] for entry in entries) == pytest.approx(left(learner), abs=1e-6)
    jobs = learner.get("jobs", limit=1000).json["items"]
    charges = {entry["job"]: -entry["card_seconds"] for entry in entries if entry["job"]}
    assert charges == {job["id"]: job["card_seconds"] for job in jobs if job["card_seconds"]} != {}
