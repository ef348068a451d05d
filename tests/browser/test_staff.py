"""The staff's other pages. A scripted worker grades the jobs."""

import pytest

from support import exams
from support.edits import KERNEL, SOLUTION
from support.scripted_worker import take_lease


@pytest.fixture
def pool(start_pool):
    return start_pool()


def test_users_groups_and_grants(browser, pool):
    browser.sign_in(pool.admin, "/admin/users")
    browser.fill({"User name": "alice", "Name": "<i>艾丽丝</i>"})
    browser.click("Add")
    browser.see("<i>艾丽丝</i>", "Send this sign-in link")
    alice = exams.follow_link(pool, browser.find(".copyable input").get_attribute("value"))
    browser.survey("staff-users")

    browser.click("Groups and invites")
    browser.fill({"Group": "autumn", "Places": 30})
    browser.click("Make an invite")
    browser.see("0 / 30")
    browser.survey("staff-groups")
    browser.click("autumn")
    browser.fill({"User names to add": "alice"})
    browser.click("Add")
    browser.named("a", "<i>艾丽丝</i> alice")
    browser.survey("staff-group")

    before = alice.get("me").json["card_seconds_left"]
    browser.click("Grants")
    browser.fill({"Or to each member of a group": "autumn", "Card-hours": 1.5, "Reason": "Week 2"})
    browser.click("Grant")
    browser.see("Granted")
    browser.survey("staff-grants")
    assert alice.get("me").json["card_seconds_left"] == before + 5400

    browser.click("alice")
    browser.see("Week 2")
    browser.fill({"Student number": "007"})
    browser.click("Save")
    browser.see("Saved.")
    browser.survey("staff-user")
    changed = alice.get("me").json
    assert (changed["student_number"], changed["role"]) == ("007", "learner")
    browser.answer_dialog("Disable")
    browser.see("This user is disabled")
    alice.get("me").expect(401)
    browser.click("Audit log")
    browser.see("PATCH /admin/users/alice")
    browser.survey("staff-audit")


def test_the_pool_shows_its_load_and_its_sick_chips(browser, pool):
    learner = pool.add_user()
    exams.attempt(learner, 100, device_us=3_000_000)
    sick = {"id": "1", "soc": "Ascend910B1", "healthy": False, "detail": "Too hot"}
    chips = [{"id": "0", "soc": "Ascend910B1", "healthy": True}, sick]
    take_lease(pool, worker="rack-1", backend="npu", chips=chips)
    exams.enter(learner)
    browser.sign_in(pool.admin, "/admin")
    browser.see("Now 1 queued", "300 ms in all", "rack-1", "Sick", "Too hot")
    browser.survey("staff-pool")
    browser.click("Drain")
    browser.named("button", "Resume")
    assert pool.admin.get("admin/workers").json["items"][0]["state"] == "drained"


def test_an_exam_is_extended_and_regraded(browser, pool):
    closes_at = "2099-03-01T08:30:00.000Z"
    exam = exams.add_exam(pool, attempt_limit=1, closes_at=closes_at, backend="cpu")
    learner = pool.add_user()
    exams.attempt(learner, 0)
    browser.set_time_zone("Asia/Shanghai")
    browser.sign_in(pool.admin, "/admin/exams/camp/terms")
    assert browser.field("Closes").get_attribute("value") == "2099-03-01T16:30"
    browser.survey("staff-terms")
    browser.click("Save")
    browser.click("Extend")
    assert pool.admin.get("admin/exams/camp/gradebook").json["exam"] == exam
    browser.fill({"Extra attempts for each problem": 2})
    browser.survey("staff-extension")
    browser.click("Save")
    browser.until(lambda: exams.standing(learner)["attempt_limit"] == 3)

    browser.click("Regrades")
    browser.click("Start a regrade")
    browser.see("0 of 1 graded")
    exams.finish(exams.start(pool), 100)
    browser.see("Waits for your decision", "Wrong answer", "Accepted")
    browser.survey("staff-regrades")
    assert not exams.standing(learner)["passed"]
    browser.click("Apply")
    browser.click("Go ahead")
    browser.see("Applied")
    certificate = exams.standing(learner)["certificate"]
    browser.click("Gradebook")
    browser.answer_dialog("Revoke", "Copied")
    browser.see("Revoked")
    assert exams.certificate_state(pool, certificate) == "revoked"


def test_similar_submissions_stand_side_by_side(browser, pool):
    for name, first_line in ("ann", 10), ("ben", 50):
        marks = [[mark, 0, first_line + mark // 10, first_line + 6] for mark in range(60)]
        files = {KERNEL: f"// <b>{name}</b>\n" + (SOLUTION / KERNEL).read_text()}
        exams.attempt(pool.add_user(name), 100, fingerprint={"marks": marks, "files": files})
    browser.sign_in(pool.admin, "/admin/problems/sinh")
    browser.see("100%", "ann", "ben", "x: float16 [8, 2048]")
    browser.survey("staff-problem")
    browser.click("Side by side")
    browser.see("<b>ann</b>", "<b>ben</b>")
    starts = [side.get_attribute("data-line") for side in browser.all(":not(.current) + .current")]
    assert sorted(starts) == ["10", "50"]
    browser.survey("staff-pair")


def test_a_learner_is_told_whose_pages_they_are(browser, pool):
    browser.sign_in(pool.add_user(), "/admin/roster")
    browser.see("This page is for instructors and administrators")
    assert "Manage" not in browser.text
