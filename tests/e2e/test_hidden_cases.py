"""In an exam with a limit, nobody meets the hidden cases without paying an attempt."""

import pytest

from support.exams import (
    OPEN_EXAM,
    SIGMOID_FOUND,
    add_exam,
    change_exam,
    enter,
    extend,
    finish,
    hide_a_case,
    hours_from_now,
    standing,
    start,
    state_of,
)
from support.paths import PROBLEMS
from support.scripted_worker import SINH_FOUND, take_lease

CHIPS = "Ascend910B1", "Ascend310P3"


@pytest.fixture
def pool(start_pool, tmp_path):
    pool = start_pool()
    hide_a_case(pool, tmp_path)
    return pool


def has_hidden_cases(lease):
    return any(case["hidden"] for case in lease.assignment["problem"]["cases"])


def meets_hidden_cases(learner, score=0, backend="cpu", **query):
    enter(learner, backend=backend, **query)
    lease = start(learner.pool, backend=backend, socs=CHIPS)
    finish(lease, score)
    return has_hidden_cases(lease)


def test_another_chip_shows_only_public_cases_and_earns_nothing(start_pool, tmp_path):
    pool = start_pool(workers=1)
    hide_a_case(pool, tmp_path)
    add_exam(pool, attempt_limit=1, soc="Ascend910B1")
    learner = pool.add_user()
    probe = learner.grade(PROBLEMS / "sinh/solution", soc="Ascend910B4")
    assert (probe["verdict"], probe["practice"]) == ("accepted", True)
    assert [case["hidden"] for case in probe["cases"]] == [False]
    assert "Only the public cases" in probe["attempts"][0]["message"]
    assert learner.get("certificates").expect(200)["items"] == []
    real = learner.grade(PROBLEMS / "sinh/solution")
    assert [case["hidden"] for case in real["cases"]] == [False, True]
    assert standing(learner)["passed"]


def test_only_an_attempt_meets_them_until_the_close(pool, learner):
    take_lease(pool, worker="cards", backend="npu", socs=CHIPS)
    take_lease(pool, socs=CHIPS)
    add_exam(pool, attempt_limit=1, backend="cpu", soc="ascend910b", opens_at=hours_from_now(1))
    assert not meets_hidden_cases(learner, 100)
    change_exam(pool, opens_at=None, closes_at=hours_from_now(1))
    assert not standing(learner)["passed"]
    assert not meets_hidden_cases(learner, soc="Ascend310P3")
    assert not meets_hidden_cases(learner, backend="npu")
    assert meets_hidden_cases(learner)
    assert not meets_hidden_cases(learner)
    extend(pool, learner, extra_attempts=1).expect(200)
    assert meets_hidden_cases(learner)
    change_exam(pool, closes_at=hours_from_now(0))
    assert meets_hidden_cases(learner, 100)
    assert standing(learner, OPEN_EXAM)["passed"]


def test_without_a_close_the_last_attempt_ends_the_exam(pool, learner):
    add_exam(pool, attempt_limit=1)
    assert meets_hidden_cases(learner) and meets_hidden_cases(learner)


def test_staff_and_attempts_at_other_exams_are_graded_in_full(pool, learner):
    add_exam(pool, attempt_limit=1, opens_at=hours_from_now(24))
    assert meets_hidden_cases(pool.admin)
    assert "Another exam" in learner.post("jobs", b"upload", exam=OPEN_EXAM).expect(409)["detail"]
    add_exam(pool, id="today", closes_at=hours_from_now(1))
    assert meets_hidden_cases(learner, exam="today")


@pytest.mark.parametrize("query", [{}, {"problem": "sinh"}])
@pytest.mark.parametrize("verdict, takes_its_place", [("cancelled", True), ("wrong_answer", False)])
def test_a_job_waits_to_learn_if_an_older_one_leaves_it_an_attempt(
    pool, learner, query, verdict, takes_its_place
):
    add_exam(pool, attempt_limit=1, closes_at=hours_from_now(1))
    enter(learner, **query)
    older = take_lease(pool)
    newer = enter(learner, problem="sinh")
    take_lease(pool).send("route", **SINH_FOUND).expect(204)
    assert take_lease(pool).job is None
    assert learner.job(newer)["waiting"]["reason"] == "older_attempt"

    older.send("route", **SINH_FOUND).expect(200)
    finish(older, 0, verdict)
    lease = start(pool)
    assert has_hidden_cases(lease) == takes_its_place
    finish(lease, 100)
    assert state_of(learner, newer) == ("counted" if takes_its_place else "over_limit")


def test_it_goes_on_once_the_older_one_is_found_to_be_at_another_problem(pool, learner):
    add_exam(pool, problems=["sinh", "sigmoid"], attempt_limit=1)
    enter(learner)
    older = take_lease(pool)
    enter(learner)
    take_lease(pool).send("route", **SINH_FOUND).expect(204)
    older.send("route", **SIGMOID_FOUND).expect(200)
    assert has_hidden_cases(start(pool))


@pytest.mark.parametrize("method, terms", [("DELETE", None), ("PATCH", {"problems": ["tanh"]})])
def test_it_goes_on_once_the_exam_no_longer_asks_it_to_wait(pool, learner, method, terms):
    add_exam(pool, attempt_limit=1)
    enter(learner)
    start(pool)
    enter(learner)
    take_lease(pool).send("route", **SINH_FOUND).expect(204)
    assert pool.admin.request(method, "admin/exams/camp", terms).status in (200, 204)
    assert has_hidden_cases(start(pool))


def test_a_job_for_another_backend_holds_up_no_attempt(pool, learner):
    take_lease(pool, worker="cards", backend="npu")
    take_lease(pool)
    add_exam(pool, attempt_limit=1, backend="cpu")
    enter(learner, problem="sinh", backend="npu")
    assert meets_hidden_cases(learner, 100, exam="camp")
    assert standing(learner)["passed"]


def test_a_repeated_request_gets_the_job_that_became_practice(pool, learner):
    add_exam(pool, attempt_limit=1, opens_at=hours_from_now(1))
    job = learner.post("jobs", b"upload", {"Idempotency-Key": "once"}).expect(201)
    assert not has_hidden_cases(start(pool))
    again = learner.post("jobs", b"upload", {"Idempotency-Key": "once"}).expect(201)
    assert (again["id"], again["practice"]) == (job["id"], True)


def test_no_case_runs_after_a_free_cancel(pool, learner):
    add_exam(pool, attempt_limit=1)
    job = enter(learner)
    lease = start(pool)
    learner.post(f"jobs/{job['id']}/cancel", keep_attempt=1).expect(200)
    lease.send("device").expect(204)
    assert (learner.job(job)["verdict"], state_of(learner, job)) == ("cancelled", "free")

    job = enter(learner)
    lease = start(pool)
    lease.send("device").expect(200)
    refusal = learner.post(f"jobs/{job['id']}/cancel", keep_attempt=1).expect(409)
    assert "uses an attempt" in refusal["detail"]
    finish(lease, 100)
    assert standing(learner)["passed"]
