"""Publishing a problem, undoing that, and importing a roster."""

import csv

import pytest

from support import exams
from support.problems import add_wrong, change_problem, copy_bare_problem, push
from support.scripted_worker import take_lease

TIMED = [{"name": "exam", "verdict": "accepted", "kernel_us": 3}]


@pytest.fixture
def pool(start_pool):
    return start_pool()


def send_folder(browser, folder):
    browser.open("/admin/problems")
    browser.see("Drop the folder here")
    browser.drop(folder)
    browser.see(f"{folder.name} (")
    browser.double_click("Check the folder")
    browser.see(f"A draft of {folder.name}")


def offers(browser, words):
    return words in [button.text for button in browser.all("button")]


def test_a_problem_is_published_only_once_a_worker_has_proved_it(browser, start_pool, tmp_path):
    pool = browser.pool = start_pool(workers=1)
    folder = copy_bare_problem(tmp_path / "mine", title="My own")
    add_wrong(folder, "drops-tail", "offset < length;", "offset + tileLength <= length;")
    browser.sign_in(pool.add_user(role="instructor"))
    send_folder(browser, folder)
    browser.see("cannot be published", "wrong/drops-tail is accepted", "passes under 20 seeds")
    browser.survey("staff-draft-failed")
    assert not offers(browser, "Publish")

    ragged = {"name": "ragged", "inputs": {"x": {"shape": [63, 69], "range": [1, 5]}}}
    change_problem(folder, cases=[ragged])
    statement = (folder / "statement.md").read_text()
    (folder / "statement.md").write_bytes(statement.replace("\n", "\r\n").encode())
    send_folder(browser, folder)
    browser.see("wrong/drops-tail fails under 20 seeds", "passed its check")
    pool.admin.get("problems/mine").expect(404)
    browser.click("Publish")
    browser.see("mine, version 1", "In use")
    assert pool.admin.get("problems/mine").json["statement"] == statement


def test_replacing_a_live_problem_is_shown_first_and_can_be_undone(browser, pool, tmp_path):
    exams.add_exam(pool, title="Spring camp", title_zh="春季训练营")
    exams.attempt(pool.add_user(), 100, cases=TIMED)
    first = pool.admin.get("problems/sinh").json
    folder = copy_bare_problem(tmp_path / "sinh", title="<b>Mine</b>", precision="mixed_tolerance")
    browser.sign_in(pool.add_user("1042", role="instructor", display_name="王老师"))
    send_folder(browser, folder)
    browser.see("replaces its version 1", "Grading changes", "Spring camp", "times leave the")

    lease = take_lease(pool)
    row = {"name": "solution", "outcome": "passed", "message": "So far", "message_zh": "目前"}
    stage = {"name": "check", "state": "running", "gradings": 21, "gradings_done": 7}
    lease.send("progress", stages=[stage | {"checks": [row]}]).expect(204)
    browser.see("7 of 21", "So far")
    browser.driver.refresh()
    browser.see("7 of 21", "So far")
    browser.survey("staff-draft")
    assert not offers(browser, "Replace version 1")
    browser.open("/admin/problems")
    browser.see("Drafts", "王老师")
    browser.survey("staff-problems")
    browser.click("<b>Mine</b>")
    lease.finish("accepted")

    browser.named("button", "Replace version 1")
    push(pool.admin, copy_bare_problem(tmp_path / "theirs/sinh", title="Theirs")).expect(201)
    browser.allow_error("status of 409")
    browser.click("Replace version 1")
    browser.see("version 2 by now", 'from "Theirs"')
    browser.double_click("Replace version 2")
    browser.see("sinh, version 3", "王老师")

    browser.until(lambda: len(browser.all("td button")) == 2)
    browser.all("td button")[-1].click()
    browser.see("Go back to version 1?", "times return to the leaderboards: 1")
    browser.screenshot("staff-restore")
    assert pool.admin.get("problems/sinh").json["version"] == 3
    browser.click("Restore version 1")
    browser.see("4, restored from 1")
    browser.survey("staff-versions")
    assert pool.admin.get("problems/sinh").json == first | {"version": 4}


def import_roster(browser, file, text):
    file.write_text(text)
    browser.open("/admin/roster")
    browser.fill({"CSV file": file})
    browser.click("Preview")
    browser.see("These columns are passed over: 电话.")
    browser.click("Import")
    browser.see("Imported")


def test_a_roster_offers_only_the_links_that_it_made(browser, pool, tmp_path):
    roster = "学号/工号,姓名,电话\n001,李雷,1\n"
    pool.admin.post("admin/roster", roster.encode()).expect(200)
    browser.sign_in(pool.admin)
    import_roster(browser, tmp_path / "class.csv", roster)
    browser.see("No link was made")
    browser.survey("staff-roster-again")
    assert "Save the links" not in browser.text and not offers(browser, "Download the links")

    import_roster(browser, tmp_path / "class.csv", roster + "002,王芳,2\n")
    browser.click("Download the links")
    sheet = browser.downloaded("sign-in-links.csv").read_text(encoding="utf-8-sig")
    assert [row[1] for row in csv.reader(sheet.splitlines())] == ["Name", "王芳"]


def test_a_taken_number_is_refused_in_the_pages_own_words(browser, pool):
    pool.add_user("001", display_name="李雷", student_number="001")
    pool.add_user("002", display_name="王芳")
    browser.allow_error("status of 40")
    browser.sign_in(pool.admin, "/admin/users/002")
    browser.see("王芳 (002)")
    browser.fill({"Student number": "001"})
    browser.click("Save")
    browser.see("belongs to 李雷 (001)")
    browser.fill({"Student number": "002", "Name": "长" * 65})
    browser.click("Save")
    browser.see("64 characters")
    assert "display_name" not in browser.text

    browser.forget_cookies()
    browser.open(pool.admin.post("admin/invites", {}).json["url"])
    fields = {"User name": "twin", "Student number (optional)": "001"}
    browser.fill(fields | {"New password": "a long password"})
    browser.find("form button.primary").click()
    browser.see("already has an account")
