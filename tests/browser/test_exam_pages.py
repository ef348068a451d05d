"""Acts on exams show what they change and can be undone, and results read as they are."""

import csv

import pytest

from support import exams

CLOSES_AT = "2099-03-01T08:30:00.123Z"


@pytest.fixture
def pool(start_pool):
    return start_pool()


@pytest.fixture
def holder(pool):
    """Has passed an exam that closes."""
    exams.add_exam(pool, title="Final", title_zh="期末考试", closes_at=CLOSES_AT, attempt_limit=3)
    learner = pool.add_user("2024001", display_name="张三")
    exams.attempt(learner, 100)
    learner.printed = exams.standing(learner)["certificate"]
    return learner


def set_time(browser, label, value):
    browser.run("arguments[0].value = arguments[1]", browser.field(label), value)


def test_a_wrong_date_asks_first_and_is_undone(browser, pool, holder):
    browser.sign_in(pool.admin, "/admin/exams/camp/terms")
    browser.see("Hyperbolic sine")
    set_time(browser, "Closes", "2020-03-01T08:30")
    browser.click("Save")
    browser.see("The exam will be closed.", "Certificates withdrawn: 1.", "张三")
    browser.survey("exam-wrong-date")
    browser.click("Go back")
    assert exams.certificate_state(pool, holder.printed) == "valid"

    browser.click("Save")
    browser.click("Withdraw 1 certificate")
    browser.see("Pass rates")
    assert exams.certificate_state(pool, holder.printed) == "withdrawn"

    browser.click("Terms")
    browser.click("Undo")
    browser.see("Certificates valid again: 1.")
    browser.click("Go ahead")
    browser.see("Undone")
    browser.until(lambda: browser.field("Closes").get_attribute("value").startswith("2099"))
    browser.survey("exam-history")
    assert pool.admin.get("exams/camp").json["closes_at"] == CLOSES_AT
    browser.open(f"/certificates/{holder.printed}")
    browser.see("genuine and valid")


def test_an_old_tab_saves_only_what_was_edited_in_it(browser, pool, holder):
    browser.sign_in(pool.admin, "/admin/exams/camp/terms")
    browser.see("Hyperbolic sine")
    changed = exams.change_exam(pool, pass_mark=60)
    browser.fill({"Title in English": "Last"})
    browser.click("Save")
    browser.see("Pass rates")
    assert pool.admin.get("admin/exams/camp/gradebook").json["exam"] == changed | {"title": "Last"}


def test_a_deleted_exam_is_brought_back(browser, pool):
    exams.add_exam(pool, title="Final")
    browser.sign_in(pool.admin, "/admin/exams/camp/terms")
    browser.answer_dialog("Delete the exam")
    browser.click("Bring back")
    browser.click("Go ahead")
    browser.see("Final", "Pass rates")


def test_a_regrade_shows_other_exams_causes_and_stale_versions(browser, pool, holder, tmp_path):
    exams.attempt(pool.add_user(display_name="李四"), 0)
    browser.sign_in(pool.admin, "/admin/exams/camp/regrades")
    browser.click("Start a regrade")
    browser.see("0 of 2 graded")
    exams.finish(exams.start(pool), 0)
    exams.finish(exams.start(pool), 0, "system_error", message="The reference failed.")
    browser.see("The same jobs count for “Ascend C operator", "李四", "The reference failed.")
    browser.survey("exam-regrade")
    browser.click("Apply")
    browser.click("Withdraw 2 certificates")
    browser.see("Applied")
    browser.click("Undo")
    browser.click("Go ahead")
    browser.see("Undone")
    assert exams.certificate_state(pool, holder.printed) == "valid"

    browser.click("Start a regrade")
    browser.see("0 of 2 graded")
    for _ in range(2):
        exams.finish(exams.start(pool), 0)
    exams.hide_a_case(pool, tmp_path)
    browser.driver.refresh()
    browser.see("It used version 1 of “Hyperbolic sine”")
    assert "Apply" not in [button.text for button in browser.all("button")]


def test_a_fail_never_shows_the_pass_mark(browser, pool, learner):
    exams.add_exam(pool, title="Final", pass_mark=66.7)
    exams.attempt(learner, 66.66)
    for user, address in (learner, "/exams/camp"), (pool.admin, "/admin/exams/camp"):
        browser.sign_in(user, address)
        browser.see("Final", "Hyperbolic sine", "66.66")
        assert browser.text.count("66.7") == (user is learner)


def test_the_gradebook_and_its_export_show_extensions_and_revocations(browser, pool, holder):
    exams.extend(pool, holder, closes_at="2099-03-01T09:30:00Z", extra_attempts=2).expect(200)
    browser.set_time_zone("Asia/Shanghai")
    browser.sign_in(pool.admin, "/admin/exams/camp")
    browser.answer_dialog("Revoke", "Copied")
    browser.see("Revoked", "attempts +2", "5:30")
    browser.survey("exam-gradebook")
    browser.click("Export for Excel")
    (row,) = csv.DictReader(browser.downloaded("camp.csv").read_text("utf-8-sig").splitlines())
    assert (row["Passed"], row["Extended to"]) == ("FALSE", "2099-03-01 17:30 UTC+08:00")
    browser.sign_in(holder, "/exams/camp")
    browser.see("Your certificate was revoked")
    assert "Passed" not in browser.text


def test_leaving_a_group_names_the_exams_that_it_costs(browser, pool, holder):
    pool.admin.post("admin/groups", {"name": "spring", "add": [holder.name]}).expect(200)
    exams.change_exam(pool, group="spring")
    browser.sign_in(pool.admin, "/admin/groups/spring")
    browser.click("Remove")
    browser.see("Remove 张三 (2024001)?", "can no longer take: Final")
    browser.click("Remove from the group")
    browser.see("was removed")
    browser.survey("exam-group")
    browser.click("Undo")
    browser.until(lambda: pool.admin.get("admin/groups/spring").json["members"] == [holder.name])
