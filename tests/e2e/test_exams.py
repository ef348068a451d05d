"""Which jobs count for an exam, and what follows from them."""

import random
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from support.edits import KERNEL, Project
from support.exams import (
    OPEN_EXAM,
    SIGMOID_FOUND,
    add_exam,
    attempt,
    certificate_state,
    change_exam,
    enter,
    extend,
    finish,
    hours_from_now,
    standing,
    start,
    state_of,
)
from support.pool import wait_until
from support.scripted_worker import take_lease
from support.uploads import Upload, stopped

# The kernel notes times in ticks of up to 10 ms.
MARGIN_S = 0.1
# Each macro doubles the one before it, and the condition has 2**40 terms.
ENDLESS_BUILD = "\n#define M0 0\n%s#if M40\n#endif\n" % "".join(
    f"#define M{n + 1} M{n} + M{n}\n" for n in range(40)
)


@pytest.fixture
def pool(start_pool):
    return start_pool()


def test_a_new_pool_has_an_exam_that_an_accepted_sinh_passes(pool, learner):
    (exam,) = learner.get("exams").expect(200)["items"]
    assert (exam["id"], exam["problems"], exam["state"]) == (OPEN_EXAM, ["sinh"], "open")
    bounds = "opens_at", "closes_at", "attempt_limit", "group", "backend", "soc"
    assert all(exam[bound] is None for bound in bounds)
    attempt(learner, 0)
    assert attempt(learner, 100, query={"practice": 1})["attempts"] == []
    assert attempt(learner, 100, found=SIGMOID_FOUND)["attempts"] == []
    learner.get(f"exams/{OPEN_EXAM}/certificate").expect(404)
    job = attempt(learner, 100)
    certificate = learner.get(f"exams/{OPEN_EXAM}/certificate").expect(200)
    assert job["attempts"][0]["certificate"] == certificate["id"]


def test_mailed_archives_and_replays_are_no_attempts(pool):
    job = attempt(pool.admin, 100, query={"label": "mailed.zip"})
    pool.admin.post(f"admin/jobs/{job['id']}/replay").expect(201)
    finish(start(pool), 100)
    assert not standing(pool.admin, OPEN_EXAM)["passed"]


@pytest.mark.parametrize(
    "verdict, result",
    [("system_error", {}), ("unsupported", {}), ("wrong_answer", {"stopped_by": "precheck"})],
)
def test_what_is_not_judged_uses_no_attempt(pool, learner, verdict, result):
    add_exam(pool, attempt_limit=1, pass_mark=50)
    assert state_of(learner, attempt(learner, 60, verdict, **result)) == "free"
    assert not standing(learner)["passed"]
    assert state_of(learner, attempt(learner, 0, "compile_error")) == "counted"
    assert state_of(learner, attempt(learner, 100)) == "over_limit"


def test_a_stop_by_quota_uses_no_attempt(pool):
    add_exam(pool, attempt_limit=1)
    learner = pool.add_user(card_hours=1e-6)
    job = attempt(learner, 0, "time_limit", device_us=1e6)
    assert (job["stopped_by"], state_of(learner, job)) == ("quota", "free")


def test_a_cancel_is_free_only_before_the_cases_run(pool, learner):
    add_exam(pool, attempt_limit=2)
    queued = enter(learner, exam="camp")
    learner.post(f"jobs/{queued['id']}/cancel").expect(200)
    assert state_of(learner, queued) == "free"
    for stage, state in ("build", "free"), ("tile", "free"), ("run", "counted"):
        job = attempt(learner, 0, "cancelled", stages=[{"name": stage, "state": "failed"}])
        assert state_of(learner, job) == state


def test_a_job_tells_when_a_cancel_would_use_an_attempt(pool, learner):
    def at_stake():
        return [each["title"] for each in learner.job(job)["attempts"] if each["cancel_spends"]]

    add_exam(pool, attempt_limit=1, title="Final")
    job = enter(learner, exam="camp")
    assert at_stake() == []
    lease = start(pool)
    assert at_stake() == []
    lease.send("device").expect(200)
    assert at_stake() == ["Final"]
    finish(lease, 0)
    assert at_stake() == []


def test_a_real_build_is_cancelled_for_nothing(start_pool, tmp_path):
    pool = start_pool(workers=1)
    add_exam(pool, attempt_limit=1)
    learner, project = pool.add_user(), Project(tmp_path)
    with (project.folder / KERNEL).open("a") as kernel:
        kernel.write(ENDLESS_BUILD)
    job = learner.submit(project.folder)
    wait_until(lambda: "build" in [stage["name"] for stage in learner.job(job)["stages"]])
    learner.post(f"jobs/{job['id']}/cancel", keep_attempt=1).expect(200)
    assert (learner.wait(job)["verdict"], state_of(learner, job)) == ("cancelled", "free")
    assert standing(learner)["problems"][0]["attempts_left"] == 1


def test_a_build_that_fails_just_as_it_is_cancelled_is_free(pool, learner):
    add_exam(pool, attempt_limit=1)
    job = enter(learner)
    lease = start(pool)
    learner.post(f"jobs/{job['id']}/cancel").expect(200)
    finish(lease, 0, "compile_error", stages=[{"name": "build", "state": "failed"}])
    assert state_of(learner, job) == "free"


def test_a_job_that_names_no_problem_waits_its_turn(pool, learner):
    add_exam(pool, problems=["sigmoid"], closes_at=hours_from_now(1))
    first = enter(pool.add_user(), problem="sinh")
    enter(learner)
    assert take_lease(pool).job["id"] == first["id"]


def test_only_a_job_that_earns_the_certificate_leads_to_it(pool, learner):
    add_exam(pool, pass_mark=50, attempt_limit=4)
    entries = [attempt(learner, score)["attempts"][0] for score in (80, 0, 60, 80, 100)]
    assert [bool(each["certificate"]) for each in entries] == [True, False, False, True, False]
    assert entries[1]["message"] == "It used attempt 2 of 4, and scored 0."


def test_a_pass_mark_has_the_two_decimals_of_a_score(pool, learner):
    assert add_exam(pool, pass_mark=200 / 3)["pass_mark"] == 66.66
    attempt(learner, 200 / 3)
    assert (standing(learner)["score"], standing(learner)["passed"]) == (66.66, True)


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_finishing_does_not_matter(pool, seed):
    learner = pool.add_user(card_hours="unlimited")
    add_exam(pool, attempt_limit=2)
    chance = random.Random(seed)
    verdicts = chance.choices(["accepted", "wrong_answer", "system_error"], k=7)
    jobs = [enter(learner) for _ in verdicts]
    leases = {lease.job["id"]: lease for lease in (take_lease(pool) for _ in jobs)}
    for job, verdict in chance.sample(list(zip(jobs, verdicts)), len(jobs)):
        leases[job["id"]].send("route", operators=["SinhCustom"], socs=[]).expect(200)
        finish(leases[job["id"]], 100 * (verdict == "accepted"), verdict)

    counted = [job for job, verdict in zip(jobs, verdicts) if verdict != "system_error"][:2]
    assert [job for job in jobs if state_of(learner, job) == "counted"] == counted
    has_passed = any(verdicts[jobs.index(job)] == "accepted" for job in counted)
    issued = learner.get("certificates").expect(200)["items"]
    assert [item["signed"]["exam"] for item in issued].count("camp") == has_passed


def test_naming_the_exam_refuses_a_job_that_would_not_count(pool, learner):
    def refusal(**query):
        return learner.post("jobs", b"upload", exam="camp", **query).expect(409)["detail"]

    add_exam(pool, attempt_limit=1, backend="cpu", opens_at=hours_from_now(1))
    assert "opens at" in refusal()
    change_exam(pool, opens_at=None, closes_at=hours_from_now(-1))
    assert "closed at" in refusal()
    change_exam(pool, closes_at=None)
    assert "not the exam's" in refusal(backend="npu")
    once = {"Idempotency-Key": "once"}
    job = learner.post("jobs", b"upload", once, exam="camp").expect(201)
    assert "no attempts left" in refusal()
    assert learner.post("jobs", b"upload", once, exam="camp").expect(201)["id"] == job["id"]
    enter(learner, exam="camp", practice=1)
    learner.post("jobs", b"upload", exam="camp", problem="tanh").expect(400)


def test_a_job_counts_by_when_it_was_submitted(pool, learner):
    add_exam(pool, opens_at=hours_from_now(1))
    early = enter(learner)
    change_exam(pool, opens_at=hours_from_now(0))
    in_time = enter(learner)
    change_exam(pool, closes_at=hours_from_now(0))
    late = enter(learner)
    for score in 100, 40, 100:
        finish(start(pool), score)
    assert [state_of(learner, job) for job in (early, in_time, late)] == [
        "early",
        "counted",
        "late",
    ]
    assert standing(learner)["score"] == 40

    extended = extend(pool, learner, closes_at=hours_from_now(1)).expect(200)
    assert (extended["state"], extended["passed"]) == ("open", True)
    assert certificate_state(pool, extended["certificate"]) == "valid"
    assert standing(pool.add_user())["state"] == "closed"


def test_a_busy_server_takes_attempts_in_the_order_of_arrival(pool, learner):
    add_exam(pool, attempt_limit=1)
    small = Upload(learner, b"small", "problem=sinh").begin()
    large = Upload(learner, bytes(3 << 20), "exam=camp").begin()
    with stopped(pool):
        for upload in large, small:
            upload.deliver()
            time.sleep(MARGIN_S)
    (_, first), (_, second) = large.answer(), small.answer()
    for lease in start(pool), start(pool):
        finish(lease, 0)
    assert [state_of(learner, job) for job in (first, second)] == ["counted", "over_limit"]


def test_a_job_that_came_before_the_close_is_not_refused_after_it(pool, learner):
    add_exam(pool)
    upload = Upload(learner, b"upload", "exam=camp")
    with stopped(pool):
        upload.begin().deliver()
        time.sleep(MARGIN_S)
        with closing(sqlite3.connect(pool.data / "npupool.db")) as database, database:
            database.execute("UPDATE exams SET closes_ms = ?", [int(time.time() * 1000)])
        time.sleep(MARGIN_S)
    status, job = upload.answer()
    assert status == 201, job
    finish(start(pool), 100)
    assert state_of(learner, job) == "counted"


def test_older_jobs_do_not_use_up_an_extra_attempt(pool, learner):
    add_exam(pool, attempt_limit=1, closes_at=hours_from_now(1))
    attempt(learner, 0)
    attempt(learner, 0)
    extend(pool, learner, extra_attempts=1).expect(200)
    extended = extend(pool, learner, closes_at=hours_from_now(2)).expect(200)
    assert extended["problems"][0]["attempts_left"] == 1
    assert attempt(learner, 100)["attempts"][0]["message"] == "It counts, as attempt 2 of 2."


def test_the_score_is_the_mean_of_the_best_of_each_problem(pool, learner):
    add_exam(pool, problems=["sinh", "sigmoid"], pass_mark=60, attempt_limit=2)
    attempt(learner, 100)
    attempt(learner, 0)
    attempt(learner, 19.999, found=SIGMOID_FOUND)
    assert (standing(learner)["score"], standing(learner)["passed"]) == (59.99, False)
    attempt(learner, 20, found=SIGMOID_FOUND)
    assert (standing(learner)["score"], standing(learner)["passed"]) == (60, True)


def test_only_the_group_sees_and_takes_an_exam(pool, learner):
    member = pool.add_user()
    pool.admin.post("admin/groups", {"name": "class", "add": [member.name]}).expect(200)
    add_exam(pool, group="class")
    learner.get("exams/camp").expect(404)
    learner.post("jobs", b"upload", exam="camp").expect(404)
    assert state_of(learner, attempt(learner, 100)) is None
    assert state_of(member, attempt(member, 100)) == "counted"


def test_the_exam_chooses_the_backend_and_the_chip(pool, learner):
    chips = "Ascend910B1", "Ascend310P3"
    take_lease(pool, socs=chips)
    take_lease(pool, worker="cards", backend="npu")
    add_exam(pool, backend="cpu", soc="ascend310p")

    def run(backend_of_worker, **query):
        job = enter(learner, **query)
        finish(start(pool, backend=backend_of_worker, socs=chips), 100)
        return learner.job(job)["soc"], state_of(learner, job)

    assert run("cpu", soc="Ascend910B1") == ("Ascend910B1", "other_target")
    assert run("npu", backend="npu") == ("Ascend910B1", "other_target")
    assert not standing(learner)["passed"]
    assert run("cpu") == ("Ascend310P3", "counted")


def test_attempts_at_an_exam_that_closes_go_first(pool, learner):
    add_exam(pool, problems=["sigmoid"], closes_at=hours_from_now(1), attempt_limit=1)
    others = [enter(pool.add_user(), problem="sinh"), enter(learner, exam="camp", practice=1)]
    urgent = enter(learner, problem="sigmoid")
    others.append(enter(learner, problem="sigmoid"))
    order = []
    for _ in range(4):
        lease = take_lease(pool)
        order.append(lease.job["id"])
        lease.finish("system_error")
    assert order[:2] == [urgent["id"], others[0]["id"]]


@pytest.mark.parametrize(
    "verdict, stages, blocks, expected",
    [
        ("compile_error", ["build"], None, ["failed", "not_reached", "not_reached"]),
        ("runtime_error", ["build", "tile"], None, ["passed", "not_reached", "failed"]),
        ("wrong_answer", ["build", "tile", "run"], 8, ["passed", "failed", "failed"]),
        ("unsupported", ["build"], None, ["not_reached"] * 3),
    ],
)
def test_the_report_follows_the_three_demands(pool, learner, verdict, stages, blocks, expected):
    stages = [{"name": name, "state": "done"} for name in stages]
    cases = [{"name": "exam", "verdict": verdict, "blocks": blocks}]
    job = attempt(learner, 0, verdict, stages=stages, cases=cases)
    assert [demand["state"] for demand in job["demands"]] == expected


def test_attempts_and_certificates_survive_a_crash(pool, learner):
    add_exam(pool, attempt_limit=1)
    attempt(learner, 100)
    before = standing(learner), pool.anonymous.get("certificate-key").json
    pool.stop(signal.SIGKILL)
    pool.start()
    assert (standing(learner), pool.anonymous.get("certificate-key").json) == before


@pytest.mark.parametrize(
    "terms, cause",
    [
        ({"id": "Camp 1"}, "id"),
        ({"problems": []}, "one or more"),
        ({"problems": ["sinh", "sinh"]}, "each once"),
        ({"problems": ["absent"]}, "absent"),
        ({"pass_mark": 0}, "pass_mark"),
        ({"attempt_limit": 1.5}, "attempt_limit"),
        ({"closes_at": "2030-07-31 18:00"}, "zone"),
        ({"opens_at": "2030-07-31T11:00:00Z", "closes_at": "2030-07-31T18:00:00+08:00"}, "before"),
        ({"backend": "gpu"}, "cpu or npu"),
        ({"soc": "A100"}, "A100"),
        ({"group": "absent"}, "absent"),
        ({"passmark": 60}, "unknown"),
    ],
)
def test_bad_terms_are_refused(pool, terms, cause):
    answer = pool.admin.post("admin/exams", {"id": "camp", "problems": ["sinh"]} | terms)
    assert answer.status in (400, 404) and cause in answer.json["detail"]
    pool.admin.get("exams/camp").expect(404)


def test_a_change_keeps_the_other_terms_and_results_keep_an_exam(pool, learner):
    exam = add_exam(pool, closes_at="2030-07-31T18:00:00.123+08:00", attempt_limit=3)
    assert exam["closes_at"] == "2030-07-31T10:00:00.123Z"
    assert change_exam(pool, title="Camp") == exam | {"title": "Camp"}
    pool.admin.request("DELETE", "admin/exams/camp").expect(204)
    add_exam(pool)
    attempt(learner, 0)
    pool.admin.request("DELETE", "admin/exams/camp").expect(409)
