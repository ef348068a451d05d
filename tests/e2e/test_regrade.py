"""Regrades, with a scripted worker."""

import pytest

from support.exams import (
    OPEN_EXAM,
    add_exam,
    attempt,
    certificate_state,
    change_exam,
    enter,
    finish,
    standing,
    start,
    state_of,
)
from support.scripted_worker import take_lease


@pytest.fixture
def pool(start_pool):
    pool = start_pool()
    add_exam(pool, pass_mark=50, attempt_limit=2)
    return pool


def begin(pool):
    regrade = pool.admin.post("admin/regrades", {"exam": "camp"}).expect(201)
    return f"admin/regrades/{regrade['id']}"


def test_it_changes_nothing_until_applied_and_then_certificates_follow(pool):
    falling, sinking, rising, unlucky = learners = [pool.add_user() for _ in range(4)]
    jobs = [attempt(learner, score) for learner, score in zip(learners, [100, 100, 0, 100])]
    before = [standing(learner) for learner in learners]
    path = begin(pool)
    pool.admin.post("admin/regrades", {"exam": "camp"}).expect(409)
    pool.admin.post(f"{path}/apply").expect(409)
    for score, verdict in (0, None), (70, None), (100, None), (0, "system_error"):
        finish(start(pool), score, verdict)

    preview = pool.admin.get(path).expect(200)
    assert (preview["state"], preview["failed"]) == ("ready", 1)
    changes = [(c["name"], c["new_score"], c["new_passed"]) for c in preview["changes"]["learners"]]
    assert changes == [(falling.name, 0, False), (sinking.name, 70, True), (rising.name, 100, True)]
    assert [standing(learner) for learner in learners] == before

    assert pool.admin.post(f"{path}/apply").expect(200)["changes"] == preview["changes"]
    assert rising.job(jobs[2])["verdict"] == "accepted"
    old_states = [certificate_state(pool, before[i]["certificate"]) for i in (0, 1, 3)]
    assert old_states == ["withdrawn", "withdrawn", "valid"]
    assert sinking.get("exams/camp/certificate").expect(200)["signed"]["score"] == 70
    assert standing(rising, OPEN_EXAM)["certificate"]
    assert not standing(falling, OPEN_EXAM)["certificate"]
    assert standing(rising)["problems"][0]["attempts_used"] == 1
    pool.admin.post(f"{path}/drop").expect(409)


def test_it_yields_to_live_jobs_and_charges_nobody(pool, learner):
    attempt(learner, 0, device_us=1e6)
    balances = [user.get("me").json for user in (learner, pool.admin)]
    begin(pool)
    live = enter(pool.add_user(), practice=1)
    assert take_lease(pool).job["id"] == live["id"]
    replay = start(pool)
    finish(replay, 100, device_us=1e6)
    assert pool.admin.job(replay.job)["card_seconds"] == 0
    assert [user.get("me").json for user in (learner, pool.admin)] == balances
    assert len(learner.get("jobs").json["items"]) == 1


def test_dropping_cancels_its_jobs_and_keeps_the_results(pool, learner):
    change_exam(pool, attempt_limit=None)
    for _ in range(3):
        attempt(learner, 0)
    path = begin(pool)
    finish(start(pool), 100)
    running = start(pool)
    assert pool.admin.post(f"{path}/drop").expect(200)["state"] == "dropped"
    assert running.send("heartbeat").expect(200)["cancel"]
    assert take_lease(pool).job is None
    assert not standing(learner)["passed"]
    pool.admin.post(f"{path}/apply").expect(409)


def test_a_job_that_the_precheck_wrongly_stopped_counts_and_stays_free(pool, learner):
    stopped = attempt(learner, 0, stopped_by="precheck")
    path = begin(pool)
    finish(start(pool), 100)
    pool.admin.post(f"{path}/apply").expect(200)
    change_exam(pool, title="Judged again")
    assert state_of(learner, stopped) == "free"
    assert standing(learner)["passed"]
    assert standing(learner)["problems"][0]["attempts_left"] == 2
