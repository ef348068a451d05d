"""Cancelling many of one user's jobs at once."""

import os
import pty

import pytest

from support import exams
from support.npuctl import npuctl, npuctl_json, start_npuctl
from support.pool import DEADLINE_S
from support.upkeep import npud


def test_all_of_a_learners_jobs_end_at_once_and_the_queued_ones_spend_no_attempt(start_pool):
    pool = start_pool()
    learner, other = pool.add_user(), pool.add_user()
    exams.add_exam(pool, attempt_limit=50)
    running = exams.enter(learner, problem="sinh")
    lease = exams.start(pool)
    queued = [exams.enter(learner, problem="sinh") for _ in range(30)]
    spared = exams.enter(other, problem="sinh")

    assert learner.post("jobs/cancel", state="queued").expect(200) == {
        "cancelled": 30, "stopping": 0}
    assert {learner.job(job)["verdict"] for job in queued} == {"cancelled"}
    assert {exams.state_of(learner, job) for job in queued} == {"free"}
    assert learner.job(running)["state"] == "running"
    assert other.job(spared)["waiting"]["place"] == 1

    assert learner.post("jobs/cancel").expect(200) == {"cancelled": 0, "stopping": 1}
    assert lease.send("heartbeat").expect(200) == {"cancel": True}
    npud(pool.data, "check")


def test_only_staff_cancel_or_list_the_jobs_of_another_and_the_audit_log_says_so(start_pool):
    pool = start_pool()
    learner, other = pool.add_user(display_name="李雷"), pool.add_user()
    sinh, _ = exams.enter(learner, problem="sinh"), exams.enter(learner, kind="build")
    other.post("jobs/cancel", user=learner.name).expect(403)
    other.get("jobs", user=learner.name).expect(403)
    learner.post("jobs/cancel", state="waiting").expect(400)

    options = "--all", "--user", learner.name, "--problem", "sinh"
    assert npuctl_json(pool.admin.environment, "cancel", *options)["cancelled"] == 1
    ended, = pool.admin.get("jobs", user=learner.name, state="finished").expect(200)["items"]
    assert (ended["id"], ended["user_display_name"]) == (sinh["id"], "李雷")
    assert pool.admin.get("admin/audit").expect(200)["items"][0]["path"] == "/api/v1/jobs/cancel"
    assert "cancelled: 1." in npuctl(learner.environment, "cancel", "--queued").stdout
    for words in [[], [sinh["id"], "--all"], ["--problem", "sinh"]]:
        npuctl(learner.environment, "cancel", *words, status=2)


@pytest.mark.parametrize("answer, status", [(b"n\n", 3), (b"y\n", 0)])
def test_a_terminal_is_asked_before_a_cancel_uses_an_attempt(start_pool, answer, status):
    pool = start_pool()
    learner = pool.add_user()
    exams.add_exam(pool, attempt_limit=1)
    job = exams.enter(learner, problem="sinh")
    lease = exams.start(pool)
    lease.send("device").expect(200)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    with start_npuctl(
        learner.environment, "cancel", job["id"], stdin=terminal, stderr=terminal
    ) as cancel:
        assert cancel.wait(DEADLINE_S) == status
    shown = b""
    while b"[y/N]" not in shown:
        shown += os.read(keyboard, 4096)
    assert b"uses an attempt" in shown
    lease.release().expect(204)
    assert learner.job(job)["verdict"] == ("cancelled" if status == 0 else None)
    os.close(keyboard)
    os.close(terminal)
