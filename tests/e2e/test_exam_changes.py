"""Every act on an exam shows what it will change, keeps what it replaces, and can be undone."""

import csv
import io
import os
import random
import select
import signal
import sqlite3
from contextlib import closing, contextmanager

import pytest

from support.exams import (
    SIGMOID_FOUND,
    add_exam,
    attempt,
    certificate_state,
    change_exam,
    extend,
    finish,
    hours_from_now,
    standing,
    start,
    state_of,
)
from support.npuctl import finish as finish_npuctl
from support.npuctl import npuctl, npuctl_json, read_until, start_npuctl
from support.paths import PROBLEMS
from support.pool import DEADLINE_S, wait_until

LAST_YEAR = -365 * 24


@pytest.fixture
def pool(start_pool):
    return start_pool()


def history(pool):
    return pool.admin.get("admin/exam-changes", exam="camp").expect(200)["items"]


def undo(pool, change, **query):
    return pool.admin.post(f"admin/exam-changes/{change['id']}/undo", **query)


def preview(pool, **terms):
    return pool.admin.request("PATCH", "admin/exams/camp", terms, dry_run=1).expect(200)


def gradebook(pool):
    return pool.admin.get("admin/exams/camp/gradebook").expect(200)


def test_a_wrong_date_is_shown_first_and_undone_whole(pool):
    exam = add_exam(pool, closes_at=hours_from_now(1), attempt_limit=3)
    holder, latecomer = pool.add_user(display_name="张三"), pool.add_user()
    attempt(holder, 100)
    printed, before = standing(holder)["certificate"], gradebook(pool)

    shown = preview(pool, closes_at=hours_from_now(LAST_YEAR))
    assert (shown["state"], shown["certificates"]["withdrawn"]) == ("closed", 1)
    (loser,) = shown["learners"]
    assert (loser["display_name"], loser["certificate"]) == ("张三", "withdrawn")
    assert (gradebook(pool), history(pool)) == (before, [])

    change_exam(pool, closes_at=hours_from_now(LAST_YEAR))
    assert certificate_state(pool, printed) == "withdrawn"
    meanwhile = attempt(latecomer, 100)
    assert state_of(latecomer, meanwhile) is None

    (change,) = history(pool)
    assert (change["author"], change["before"]["closes_at"]) == ("admin", exam["closes_at"])
    totals = undo(pool, change, dry_run=1).expect(200)["certificates"]
    assert totals == {"withdrawn": 0, "restored": 1, "issued": 1}
    assert undo(pool, change).expect(200)["undone_at"]
    assert gradebook(pool)["exam"] == exam
    assert (standing(holder)["certificate"], certificate_state(pool, printed)) == (printed, "valid")
    assert state_of(latecomer, meanwhile) == "counted"
    undo(pool, change).expect(409)


def test_undoing_a_wrong_limit_or_group_gives_back_the_jobs_made_under_it(pool, learner):
    pool.admin.post("admin/groups", {"name": "others", "add": []}).expect(200)
    add_exam(pool, attempt_limit=3)
    change_exam(pool, attempt_limit=1)
    jobs = [attempt(learner, 0), attempt(learner, 0)]
    change_exam(pool, group="others")
    jobs.append(attempt(learner, 100))
    assert [state_of(learner, job) for job in jobs] == ["counted", "over_limit", None]
    newer, older = history(pool)
    assert (newer["can_undo"], older["can_undo"]) == (True, False)
    undo(pool, older).expect(409)
    for change in newer, older:
        undo(pool, change).expect(200)
    assert [state_of(learner, job) for job in jobs] == ["counted"] * 3


def test_an_extension_is_shown_first_and_undone_alone(pool, learner):
    add_exam(pool, closes_at=hours_from_now(-1), attempt_limit=1)
    attempt(learner, 100)
    body = {"user": learner.name, "closes_at": hours_from_now(1)}
    shown = pool.admin.post("admin/exams/camp/extensions", body, dry_run=1).expect(200)
    assert shown["certificates"]["issued"] == 1 and not standing(learner)["passed"]

    printed = extend(pool, learner, closes_at=hours_from_now(1)).expect(200)["certificate"]
    extend(pool, learner, closes_at=None).expect(200)
    assert certificate_state(pool, printed) == "withdrawn"
    other = pool.add_user()
    extend(pool, other, extra_attempts=2).expect(200)
    undo(pool, history(pool)[1]).expect(200)
    assert certificate_state(pool, printed) == "valid"
    assert standing(other)["extra_attempts"] == 2


def test_a_removed_exam_comes_back_with_its_entries_and_extensions(pool, learner):
    add_exam(pool, closes_at=hours_from_now(-2), attempt_limit=1)
    late = attempt(learner, 100)
    extend(pool, learner, closes_at=hours_from_now(-1), extra_attempts=2).expect(200)
    before = gradebook(pool)
    assert pool.admin.request("DELETE", "admin/exams/camp", dry_run=1).expect(200)["after"] is None
    pool.admin.request("DELETE", "admin/exams/camp").expect(204)
    removal, extension = history(pool)
    undo(pool, extension).expect(409)

    add_exam(pool, title="A namesake")
    undo(pool, removal).expect(409)
    pool.admin.request("DELETE", "admin/exams/camp").expect(204)
    undo(pool, history(pool)[0]).expect(200)
    assert gradebook(pool)["exam"]["title"] == "A namesake"
    pool.admin.request("DELETE", "admin/exams/camp").expect(204)

    assert undo(pool, removal, dry_run=1).expect(200)["state"] == "closed"
    undo(pool, removal).expect(200)
    assert (gradebook(pool), state_of(learner, late)) == (before, "late")


def outcomes(pool):
    return {each["name"]: (each["score"], each["passed"]) for each in gradebook(pool)["learners"]}


@pytest.mark.parametrize("seed", range(2))
def test_a_preview_is_what_then_happens_and_undoing_all_is_the_start(pool, seed):
    chance = random.Random(seed)
    add_exam(pool, problems=["sinh", "sigmoid"], pass_mark=40, attempt_limit=2)
    moments = []
    for learner in [pool.add_user(card_hours="unlimited") for _ in range(40)]:
        attempt(learner, chance.choice([0, 50, 100]))
        moments.append(attempt(learner, chance.choice([0, 100]), found=SIGMOID_FOUND)["created_at"])
    first = gradebook(pool)
    for _ in range(6):
        terms = chance.choice(
            [
                {"pass_mark": chance.randint(1, 100)},
                {"closes_at": chance.choice(moments)},
                {"problems": chance.choice([["sinh"], ["sigmoid"], ["sigmoid", "sinh"]])},
            ]
        )
        expected = outcomes(pool) | {
            each["name"]: (each["new_score"], each["new_passed"])
            for each in preview(pool, **terms)["learners"]
        }
        change_exam(pool, **terms)
        assert outcomes(pool) == expected
    for change in history(pool):
        undo(pool, change).expect(200)
    assert outcomes(pool) == {e["name"]: (e["score"], e["passed"]) for e in first["learners"]}
    printed = [each["certificate"] for each in first["learners"] if each["certificate"]]
    assert {certificate_state(pool, each) for each in printed} == {"valid"}


def test_what_a_crash_left_unjudged_is_judged_at_the_next_start(pool, learner):
    add_exam(pool)
    attempt(learner, 50)
    pool.stop()
    with closing(sqlite3.connect(pool.data / "npupool.db")) as database, database:
        database.execute("UPDATE exams SET pass_mark = 50 WHERE id = 'camp'")
        database.execute("INSERT INTO chores VALUES (1, 1, 'camp', 0, 0, 0, 0)")
    pool.start()
    wait_until(lambda: standing(learner)["certificate"])


def test_npuctl_shows_the_change_and_takes_it_back(pool):
    def staff(*words, **options):
        return npuctl(pool.admin.environment, "exam", *words, **options).stdout

    add_exam(pool)
    learner = pool.add_user(display_name="张三")
    attempt(learner, 100)
    printed = standing(learner)["certificate"]
    shown = staff("set", "camp", "--closes", "2020-01-01", "--dry-run")
    assert "closes: none → 2020-01-01" in shown and "张三" in shown and "withdrawn: 1" in shown
    assert certificate_state(pool, printed) == "valid"
    exam = npuctl_json(pool.admin.environment, "exam", "set", "camp", "--closes", "2020-01-01")
    assert (exam["state"], certificate_state(pool, printed)) == ("closed", "withdrawn")
    assert "closes: none → 2020-01-01" in staff("history", "camp")
    staff("undo", "camp", "7", status=3)
    assert "Valid again: 1" in staff("undo", "camp")
    assert certificate_state(pool, printed) == "valid"
    staff("undo", "camp", status=3)


@contextmanager
def on_a_terminal(environment, *words):
    """Gives the running npuctl, and a function that answers its question."""
    screen, terminal = os.openpty()
    process = start_npuctl(environment, *words, stdin=terminal, stderr=terminal)
    os.close(terminal)

    def answer(text):
        shown = b""
        while b"[y/N]" not in shown:
            assert select.select([screen], [], [], DEADLINE_S)[0], shown
            shown += os.read(screen, 4096)
        os.write(screen, text)
        return shown.decode()

    try:
        yield process, answer
    finally:
        process.kill()
        os.close(screen)


@pytest.mark.parametrize("reply, status, state", [(b"n\n", 3, "valid"), (b"y\n", 0, "withdrawn")])
def test_a_terminal_is_asked_before_results_change(pool, learner, reply, status, state):
    add_exam(pool)
    attempt(learner, 100)
    printed = standing(learner)["certificate"]
    words = "exam", "set", "camp", "--closes", "2020-01-01"
    with on_a_terminal(pool.admin.environment, *words) as (process, answer):
        answer(reply)
        assert "withdrawn: 1" in finish_npuctl(process, status, None).stdout
    assert certificate_state(pool, printed) == state


def test_ctrl_c_asks_before_it_uses_an_attempt(pool, learner):
    add_exam(pool, attempt_limit=1, title="Final")
    solution = PROBLEMS / "sinh/solution"
    with on_a_terminal(learner.environment, "submit", solution) as (submit, answer):
        lease = start(pool, wait=30)
        lease.send("device").expect(200)
        lease.send("progress", log="running\n").expect(204)
        read_until(submit.stdout, "running")
        submit.send_signal(signal.SIGINT)
        assert 'uses an attempt at "Final"' in answer(b"n\n")
        finish(lease, 100)
        assert 'exam "Final": It counts' in finish_npuctl(submit, 0, None).stdout


def test_the_export_fails_a_revoked_learner_and_shows_extensions(pool):
    add_exam(pool, closes_at="2099-01-01T00:00:00Z", attempt_limit=1, pass_mark=60)
    revoked, extended = pool.add_user(), pool.add_user()
    for learner in revoked, extended:
        attempt(learner, 200 / 3)
    pool.admin.post(f"admin/certificates/{standing(revoked)['certificate']}/revoke", {}).expect(200)
    extend(pool, extended, closes_at="2099-01-01T01:30:00Z", extra_attempts=2).expect(200)
    sheet = pool.admin.get("admin/exams/camp/gradebook.csv", utc_offset_minutes=480).body
    rows = csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))
    columns = "Score", "Passed", "Extended to", "Extra attempts"
    assert [[row[key] for key in columns] for row in rows] == [
        ["66.66", "FALSE", "", "0"],
        ["66.66", "TRUE", "2099-01-01 09:30 UTC+08:00", "2"],
    ]
    assert gradebook(pool)["summary"]["passed"] == 1
