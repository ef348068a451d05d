"""Freeing space on the account page, and cancelling every queued job."""

import pytest

from support import exams
from support.pool import Pool
from support.workspaces import Workspace


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    """It has no worker, so that its jobs wait."""
    idle = Pool(tmp_path_factory.mktemp("pool"))
    yield idle
    idle.stop()


def delete_row(browser, words):
    [row] = browser.until(lambda: [row for row in browser.all("tr") if words in row.text])
    row.find_element("tag name", "button").click()


def test_a_learner_frees_space_and_is_told_what_an_exam_needs(browser, pool):
    learner = pool.add_user()
    certified, failed = exams.attempt(learner, 100), exams.attempt(learner, 0)
    learner.submit(bytes(3 << 20), kind="build")
    learner.post("jobs/cancel").expect(200)
    Workspace(learner, name="my notes").write("notes.txt", "notes")
    browser.sign_in(learner, "/account")
    browser.see("3 MiB / 512 MiB", "A certificate", "An exam's regrade", "my notes")
    browser.survey("space")

    browser.click("Delete old jobs' files")
    browser.click("Delete for good")
    browser.see("Freed 3 MiB.")
    delete_row(browser, "An exam's regrade")
    browser.see(failed["id"], "can never be regraded")
    browser.click("Delete for good")
    browser.until(lambda: "An exam's regrade" not in browser.text)
    delete_row(browser, "my notes")
    browser.click("Delete for good")
    browser.until(lambda: "my notes" not in browser.text)
    assert [job["id"] for job in learner.get("storage").json["jobs"]] == [certified["id"]]


def test_staff_cancel_all_of_a_learners_queued_jobs(browser, pool):
    learner = pool.add_user(display_name="李雷")
    jobs = [exams.enter(learner) for _ in range(3)]
    browser.sign_in(pool.add_user(role="instructor"), f"/jobs?user={learner.name}")
    browser.see("李雷", jobs[0]["id"], "Cancel all queued")
    browser.survey("queued-jobs")
    browser.click("Cancel all queued")
    browser.click("Cancel them")
    browser.see("Jobs cancelled: 3.")
    browser.until(lambda: "Cancel all queued" not in browser.text)
    assert {learner.job(job)["verdict"] for job in jobs} == {"cancelled"}
