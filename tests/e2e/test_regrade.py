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
    hide_a_case,
    standing,
    start,
    state_of,
)
from support.npuctl import npuctl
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
    pool.admin.post(f"{path}/undo").expect(200)
    assert (learner.job(stopped)["stopped_by"], standing(learner)["passed"]) == ("precheck", False)


def regrade_to(pool, *scores):
    path = begin(pool)
    for score in scores:
        finish(start(pool), score)
    return path


def test_undoing_it_brings_back_results_logs_and_printed_certificates(pool, learner):
    job = enter(learner)
    lease = start(pool)
    lease.send("progress", log="the first run").expect(204)
    finish(lease, 100, cases=[{"name": "exam", "verdict": "accepted"}])
    before = learner.job(job), learner.get("certificates").json
    path = regrade_to(pool, 0)
    pool.admin.post(f"{path}/undo").expect(409)
    assert pool.admin.post(f"{path}/apply").expect(200)["can_undo"]
    assert (learner.job(job)["score"], learner.log(job)) == (0, "")

    shown = pool.admin.post(f"{path}/undo", dry_run=1).expect(200)["changes"]
    assert (shown["attempts"][0]["new_score"], shown["certificates"]["restored"]) == (100, 1)
    assert not standing(learner)["passed"]
    assert pool.admin.post(f"{path}/undo").expect(200)["state"] == "undone"
    assert (learner.job(job), learner.get("certificates").json) == before
    assert learner.log(job) == "the first run"
    for again in "undo", "apply":
        pool.admin.post(f"{path}/{again}").expect(409)


def test_regrades_of_the_same_jobs_are_undone_from_the_last(pool, learner):
    job = attempt(learner, 10)
    paths = []
    for score in 20, 30:
        paths.append(regrade_to(pool, score))
        pool.admin.post(f"{paths[-1]}/apply").expect(200)
    pool.admin.post(f"{paths[0]}/undo").expect(409)
    for path, score in zip(reversed(paths), (20, 10)):
        pool.admin.post(f"{path}/undo").expect(200)
        assert learner.job(job)["score"] == score


def test_it_takes_in_jobs_over_the_limit_and_shows_the_other_exams(pool, learner):
    jobs = [attempt(learner, score) for score in (0, 0, 100)]
    assert state_of(learner, jobs[2]) == "over_limit"
    path = regrade_to(pool, 0, 0, 0)
    changes = pool.admin.get(path).expect(200)["changes"]
    assert changes["learners"] == []
    (other,) = changes["other_exams"]
    assert (other["exam"], other["learners"][0]["certificate"]) == (OPEN_EXAM, "withdrawn")
    shown = npuctl(pool.admin.environment, "regrade", "apply", "1").stdout
    assert other["title"] in shown and "regrade undo 1" in shown
    assert not standing(learner, OPEN_EXAM)["passed"]
    npuctl(pool.admin.environment, "regrade", "undo", "1")
    assert standing(learner, OPEN_EXAM)["certificate"]


def test_one_made_with_an_older_version_cannot_be_applied(pool, learner, tmp_path):
    attempt(learner, 100)
    path = regrade_to(pool, 0)
    hide_a_case(pool, tmp_path)
    (outdated,) = pool.admin.get(path).expect(200)["outdated"]
    assert (outdated["version"], outdated["newest_version"]) == (1, 2)
    assert outdated["title"] in pool.admin.post(f"{path}/apply").expect(409)["detail"]
    assert standing(learner)["passed"]
    pool.admin.post(f"{path}/drop").expect(200)
    pool.admin.post(f"{regrade_to(pool, 0)}/apply").expect(200)


def test_a_replay_that_fails_gives_its_cause(pool, learner):
    job = attempt(learner, 100)
    path = begin(pool)
    finish(start(pool), 0, "system_error", message="reference.py divided by zero")
    (failure,) = pool.admin.get(path).expect(200)["failures"]
    assert (failure["job"], failure["message"]) == (job["id"], "reference.py divided by zero")
    assert "divided by zero" in npuctl(pool.admin.environment, "regrade", "show", "1").stdout


def test_a_class_of_several_batches_is_regraded_whole(pool):
    learners = [pool.add_user() for _ in range(40)]
    for learner in learners:
        attempt(learner, 0)
    dropped = begin(pool)
    assert pool.admin.post(f"{dropped}/drop").expect(200)["finished"] == 40
    applied = pool.admin.post(f"{regrade_to(pool, *[100] * 40)}/apply").expect(200)
    assert applied["changes"]["certificates"]["issued"] == 40
    assert all(standing(learner)["certificate"] for learner in learners)


def test_the_leaderboard_follows_when_it_is_applied_and_undone(pool):
    def timed(kernel_us):
        return [{"name": "one", "verdict": "accepted", "kernel_us": kernel_us}]

    def board():
        (only,) = pool.admin.get("problems/sinh/leaderboards").expect(200)["items"]
        return [(entry["user"], entry["kernel_us"], entry["job"]) for entry in only["entries"]]

    falls = attempt(pool.add_user("falls"), 100, cases=timed(1))["id"]
    slows = attempt(pool.add_user("slows"), 100, cases=timed(2))["id"]
    rises = attempt(pool.add_user("rises"), 0, cases=timed(3))["id"]
    before = [("falls", 1, falls), ("slows", 2, slows)]
    path = begin(pool)
    for score, kernel_us in (0, 1), (100, 5), (100, 4):
        finish(start(pool), score, cases=timed(kernel_us))
    pool.admin.post(f"{path}/apply", dry_run=1).expect(200)
    assert board() == before
    pool.admin.post(f"{path}/apply").expect(200)
    assert board() == [("rises", 4, rises), ("slows", 5, slows)]
    pool.admin.post(f"{path}/undo").expect(200)
    assert board() == before
