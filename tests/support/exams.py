"""Exams whose jobs a scripted worker grades, and rosters."""

import itertools
import json
from datetime import datetime, timedelta, timezone

from support.accounts import PASSWORD, client_of
from support.problems import change_problem, copy_problem, push
from support.scripted_worker import SINH_FOUND, take_lease

OPEN_EXAM = "ascend-c-intermediate"
SIGMOID_FOUND = {"operators": ["SigmoidCustom"], "socs": ["ascend910b"]}
UPLOAD_NUMBERS = itertools.count()


def hours_from_now(hours):
    return (datetime.now(timezone.utc) + timedelta(hours=hours)).isoformat()


def add_exam(pool, **terms):
    return pool.admin.post("admin/exams", {"id": "camp", "problems": ["sinh"]} | terms).expect(201)


def change_exam(pool, **terms):
    return pool.admin.request("PATCH", "admin/exams/camp", terms).expect(200)


def extend(pool, learner, **terms):
    return pool.admin.post("admin/exams/camp/extensions", {"user": learner.name} | terms)


def enter(learner, **query):
    return learner.submit(f"upload {next(UPLOAD_NUMBERS)}".encode(), **query)


def start(pool, found=SINH_FOUND, **offer):
    """Takes the next job as far as its problem."""
    lease = take_lease(pool, **offer)
    lease.assignment = lease.send("route", **found).expect(200)
    return lease


def finish(lease, score, verdict=None, **result):
    verdict = verdict or ("accepted" if score == 100 else "wrong_answer")
    lease.finish(verdict, score=score, **result)


def attempt(learner, score, verdict=None, found=SINH_FOUND, query=(), **result):
    job = enter(learner, **dict(query))
    finish(start(learner.pool, found), score, verdict, **result)
    return learner.job(job)


def state_of(learner, job, exam="camp"):
    states = {entry["exam"]: entry["state"] for entry in learner.job(job)["attempts"]}
    return states.get(exam)


def standing(learner, exam="camp"):
    return learner.get(f"exams/{exam}").expect(200)["standing"]


def certificate_state(pool, certificate_id):
    return pool.anonymous.get(f"certificates/{certificate_id}").expect(200)["state"]


def follow_link(pool, url):
    form = {"key": url.partition("#")[2], "password": PASSWORD}
    return client_of(pool, pool.anonymous.post("sign-in/link", form))


def hide_a_case(pool, folder):
    """Gives sinh one public case and one hidden one."""
    copy_problem(folder / "sinh")
    public = json.loads((folder / "sinh/problem.json").read_text())["cases"][0]
    change_problem(folder / "sinh", cases=[public, public | {"name": "secret", "hidden": True}])
    push(pool.admin, folder / "sinh").expect(201)
