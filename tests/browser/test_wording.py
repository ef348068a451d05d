"""Pages speak of labels, names, titles and local times, and not in the API's terms."""

import pytest

from support import exams
from support.scripted_worker import take_lease


@pytest.fixture
def pool(start_pool):
    return start_pool()


def test_a_refused_field_is_called_by_its_label(browser, pool):
    invite = pool.admin.post("admin/invites", {}).expect(201)
    browser.open(invite["url"])
    browser.allow_error("status of 400")
    browser.fill({"User name": "li", "New password": "a long password", "Full name": "李" * 65})
    browser.click("Join")
    browser.see('"Full name" must have at most 64 characters')
    assert browser.driver.switch_to.active_element == browser.field("Full name")
    browser.click("中文")
    browser.click("加入")
    browser.see("“姓名”最多 64 个字符")


def test_a_refused_number_is_called_by_its_label(browser, pool):
    browser.sign_in(pool.admin, "/admin/groups")
    browser.allow_error("status of 400")
    browser.fill({"Places": 10**12})
    browser.click("Make an invite")
    browser.see("Places must be a whole number")


def test_an_instant_in_a_message_is_in_local_time(browser, pool, learner, tmp_path):
    exams.add_exam(pool, opens_at="2099-07-31T16:30:00Z")
    (tmp_path / "a.zip").write_bytes(b"an archive")
    browser.set_time_zone("Asia/Shanghai")
    browser.emulate(language="zh-CN")
    browser.sign_in(learner, "/problems/sinh?exam=camp")
    browser.drop(tmp_path / "a.zip")
    browser.see("a.zip (")
    browser.allow_error("status of 409")
    browser.click("提交")
    browser.see("2099年8月1日 00:30")
    assert "--" not in browser.find("[role=alert]").text


def test_staff_see_learners_by_their_names(browser, pool):
    learner = pool.add_user("2024001", display_name="李明")
    job = exams.attempt(learner, 100, cases=[{"name": "a", "verdict": "accepted", "kernel_us": 5}])
    teacher = pool.add_user("1007", role="admin", display_name="王老师")
    grant = {"user": learner.name, "card_hours": 1, "reason": "Week 2"}
    teacher.post("admin/grants", grant).expect(200)
    teacher.post("admin/roster", b"name\nwang\n", dry_run=1).expect(200)

    browser.sign_in(teacher, f"/jobs/{job['id']}")
    browser.see("李明 (2024001)", learner.get("problems/sinh").json["title"])
    browser.open("/problems/sinh/leaderboards")
    browser.see("李明 2024001")
    browser.open("/admin/audit")
    browser.see("Grant card-hours", "Preview: Import a roster")
    rows = [row.text for row in browser.all("tbody tr")]
    [granted] = (row for row in rows if "Grant card-hours" in row)
    assert all(part in granted for part in ("王老师", "李明", "reason: Week 2", "Done"))
    assert any("Add a user" in row and "李明 2024001" in row for row in rows)
    assert any("Make a sign-in link" in row and "王老师 1007" in row for row in rows)
    browser.survey("staff-audit-names")


def test_a_score_is_never_rounded_up(browser, learner):
    job = exams.attempt(learner, 200 / 3)
    browser.sign_in(learner)
    for address in f"/jobs/{job['id']}", "/jobs", "/problems":
        browser.open(address)
        browser.see("66.66")


def test_a_sign_in_link_says_whom_it_is_for(browser, pool):
    pool.add_user("2024001", display_name="李明")
    browser.sign_in(pool.admin, "/admin/users/2024001")
    browser.click("Make a sign-in link")
    browser.see("Send this sign-in link to 李明 (2024001).")


def test_a_long_leaderboard_says_that_there_is_more(browser, pool, learner):
    for kernel_us in range(1, 53):
        case = {"name": "a", "verdict": "accepted", "kernel_us": kernel_us}
        exams.attempt(pool.add_user(), 100, cases=[case])
    browser.sign_in(learner, "/problems/sinh/leaderboards")
    browser.see("The first 50 of 52")
    browser.click("Show more")
    browser.see("52.00 µs")
    assert "The first" not in browser.text


def test_an_address_that_was_cut_says_what_is_missing(browser, learner):
    browser.allow_error("status of 404")
    browser.sign_in(learner, "/jobs/%E4%BD")
    browser.see("You have no job")
    browser.open("/certificates/0")
    browser.see("certificate", "Go to the first page")
    assert not browser.all("form")


def test_the_options_that_a_worker_advises_are_on_the_page(browser, pool, learner, tmp_path):
    def submit():
        browser.drop(tmp_path / "a.zip")
        browser.see("a.zip (")
        browser.click("Submit")
        browser.see("Queued")
        return take_lease(pool).job

    (tmp_path / "a.zip").write_bytes(b"an archive")
    browser.sign_in(learner, "/submit")
    browser.click("Backend and chip")
    browser.click("Skip the precheck on the CPU model, and go straight to a card")
    assert submit()["precheck"] is False
    browser.open("/submit")
    browser.fill({"What to do": "test", "Operator": "scopy"})
    assert submit()["op"] == "scopy"
