"""An instructor imports a roster, opens an exam and exports the gradebook, with a real worker."""

import csv

from support.edits import KERNEL, SOLUTION, Project
from support.exams import follow_link

ROSTER = "学号,姓名\r\n00701,张三\r\n00702,=1+1\r\n00703,<b>王五</b>\r\n"


def read_sheet(path):
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))[1:]


def import_roster(browser, folder):
    """Returns the sign-in links."""
    roster = folder / "名单.csv"
    roster.write_bytes((ROSTER + "00701,重复\r\n").encode("gbk"))
    browser.click("Roster")
    browser.fill({"CSV file": roster, "Put them in a group": "spring"})
    browser.click("Preview")
    browser.see("Rows with faults: 1")
    browser.survey("staff-roster-faults")

    roster.write_bytes(ROSTER.encode("gbk"))
    browser.fill({"CSV file": roster})
    browser.click("Preview")
    browser.see("New: 3", "张三", "<b>王五</b>")
    assert not browser.pool.admin.get("admin/users", search="00701").json["items"]
    browser.click("Import")
    browser.click("Download the links")
    browser.survey("staff-roster")
    rows = read_sheet(browser.downloaded("sign-in-links.csv"))
    assert rows[1][1:3] == ["'=1+1", "00702\t"]
    return [row[3] for row in rows]


def open_exam(browser):
    browser.find(".staff-bar a[href='/admin/exams']").click()
    terms = {"Title in English": "Spring camp", "Title in Chinese": "春季训练营", "Group": "spring"}
    browser.fill({"Id": "spring", "Attempts for each problem": 3} | terms)
    browser.click("Hyperbolic sine")
    browser.survey("staff-exams")
    browser.click("Open the exam")
    browser.see("Pass rates", "<b>王五</b>")


def test_from_a_roster_to_a_gradebook(browser, pool, tmp_path):
    browser.sign_in(pool.add_user(role="instructor"))
    browser.click("Manage")
    links = import_roster(browser, tmp_path)
    open_exam(browser)

    faulty = Project(tmp_path)
    faulty.replace(KERNEL, "Exp(rising, rising, count);", "Exp(rising, rising, count * 99);")
    learners = [follow_link(pool, link) for link in links[:2]]
    jobs = [each.submit(project) for each, project in zip(learners, [SOLUTION, faulty.folder])]
    verdicts = [each.wait(job)["verdict"] for each, job in zip(learners, jobs)]
    assert verdicts == ["accepted", "runtime_error"]

    browser.driver.refresh()
    browser.see("50%", "Out of bounds", "Certificate")
    browser.survey("staff-gradebook")
    browser.click("Export for Excel")
    first, second, third = read_sheet(browser.downloaded("*spring*.csv"))
    assert {"张三", "00701\t", "100", "TRUE"} <= set(first)
    assert {"'=1+1", "FALSE"} <= set(second)
    assert "<b>王五</b>" in third
