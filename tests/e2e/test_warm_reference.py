"""A problem's reference stays loaded between jobs, which must not show in any of them."""

import itertools

import pytest

from support.edits import SOLUTION
from support.pool import wait_until
from support.problems import copy_problem, push

# Its answer is wrong for every project, so the result shows the number that it chose.
REFERENCE = """
import os, time
import numpy as np

def earlier_jobs():
    with open("/tmp/jobs", "a") as log:
        log.write(".")
        return log.tell() - 1

def reference(x):
    return np.full(x.shape, -float({}))
"""
NUMBERS = itertools.count()


@pytest.fixture
def problem(pool, tmp_path):
    def write(expression, name=None):
        folder = copy_problem(tmp_path / str(next(NUMBERS)) / (name or f"warm-{next(NUMBERS)}"))
        (folder / "reference.py").write_text(REFERENCE.format(expression))
        push(pool.admin, folder).expect(201)
        return folder.name

    return write


def mismatch(pool, name):
    job = pool.admin.grade(SOLUTION, problem=name)
    assert job["verdict"] == "wrong_answer", job["message"]
    return job["cases"][0]["mismatches"]["first"][0]


def chosen(pool, name):
    return -mismatch(pool, name)["expected"]


def test_a_sandbox_serves_one_reference_of_one_problem(pool, problem):
    first, twin = problem("earlier_jobs()"), problem("earlier_jobs()")
    assert [chosen(pool, name) for name in (first, first, twin, first)] == [0, 1, 0, 2]
    problem("earlier_jobs() + 10", name=first)
    assert chosen(pool, first) == 10


def test_each_job_has_fresh_inputs_and_random_numbers(pool, problem):
    name = problem("np.random.uniform(1, 2)")
    results = [mismatch(pool, name) for _ in range(4)]
    assert len({each["expected"] for each in results}) == 4
    assert len({each["inputs"]["x"] for each in results}) > 1


def test_a_job_finds_nothing_of_the_one_before(pool, problem):
    name = problem("len(os.listdir('/job/work/made/cases')) + hasattr(np, 'mark')"
                   " + bool(setattr(np, 'mark', 1) or os.mkdir('/job/work/made/cases/left'))")
    assert [chosen(pool, name), chosen(pool, name)] == [1, 1]


@pytest.mark.parametrize(
    "ending", ["1 / 0", "os.abort()", "os.kill(os.getppid(), 9) or time.sleep(99)"]
)
def test_a_used_sandbox_that_ends_costs_no_job(pool, problem, ending):
    name = problem(f"({ending}) if earlier_jobs() else 7")
    assert [chosen(pool, name), chosen(pool, name)] == [7, 7]


@pytest.mark.parametrize("ending, words", [("1 / 0", "line 11"), ("os.abort()", "crashed")])
def test_a_reference_that_fails_in_a_new_sandbox_is_reported(pool, problem, ending, words):
    job = pool.admin.grade(SOLUTION, problem=problem(ending))
    assert job["verdict"] == "system_error" and words in job["message"]


def test_a_cancel_stops_a_reference_that_hangs(pool, problem):
    job = pool.admin.submit(SOLUTION, problem=problem("time.sleep(1000)"))
    wait_until(lambda: "data" in [stage["name"] for stage in pool.admin.job(job)["stages"]])
    pool.admin.post(f"jobs/{job['id']}/cancel")
    assert pool.admin.wait(job)["verdict"] == "cancelled"
    assert chosen(pool, problem("3")) == 3
