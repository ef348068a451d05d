"""A job's page and npuctl give the same figures."""

import re

import pytest

from support import exams
from support.npuctl import npuctl
from support.paths import PROBLEMS

FIGURE = r"[\d,.]+(?: µs|%)"


def figures(text):
    return [figure.replace(",", "") for figure in re.findall(FIGURE, text)]


def assert_same_figures(browser, learner, job, folder):
    browser.sign_in(learner, f"/jobs/{job['id']}")
    browser.see("How busy each pipe is")
    [cases] = (card for card in browser.all(".card") if card.text.startswith("Cases"))
    status = npuctl(learner.environment, "status", job["id"]).stdout
    table = re.search(r"^Case +Verdict.*?(\n\n|\Z)", status, re.M | re.S)[0]
    assert figures(cases.text) == figures(table) != []

    [profile] = (card for card in browser.all(".card") if card.text.startswith("Profile"))
    shown = figures(profile.find_element("css selector", ".facts").text)
    pipes = figures(browser.find(".busy").text)
    for share, time in zip(pipes[::2], pipes[1::2]):
        shown += [time, share]
    for lines in profile.find_elements("css selector", "table"):
        shown += figures(lines.text)
    printed = npuctl(learner.environment, "profile", job["id"], cwd=folder).stdout
    assert shown == figures(printed)


@pytest.mark.parametrize("problem", ["sinh", "matmul-leakyrelu"])
def test_a_real_jobs_figures_agree(browser, learner, problem, tmp_path):
    job = learner.grade(PROBLEMS / problem / "solution", problem=problem, practice=1)
    assert job["verdict"] == "accepted"
    assert_same_figures(browser, learner, job, tmp_path)


def test_figures_halfway_between_two_agree(browser, start_pool, tmp_path):
    browser.pool = start_pool()
    learner = browser.pool.add_user()
    halves = [0.005, 0.125, 0.145, 0.285, 0.995, 1.005]
    pipes = [{"core": "vector", "pipe": "V", "share": half, "busy_us": half} for half in halves]
    profile = {"pipes": pipes, "lines": []}
    case = {"name": "a", "verdict": "accepted", "kernel_us": 1234.5, "profile": profile}
    assert_same_figures(browser, learner, exams.attempt(learner, 100, cases=[case]), tmp_path)
