"""What a workspace's pages start: imports and attempts, each once, and findings in their files."""

import pytest

from support import exams
from support.edits import KERNEL, SOLUTION
from support.workspaces import Workspace

# The first click has mostly been answered by then, which is the harder case.
CLICK_PAUSE_S = 0.15


@pytest.fixture
def idle_pool(browser, start_pool):
    """Has no worker but the test's own."""
    browser.pool = start_pool()
    return browser.pool


def workspace_ids(user):
    return [workspace["id"] for workspace in user.get("workspaces").json["items"]]


def import_junk(browser, folder):
    (folder / "junk.zip").write_text("This is no archive.")
    browser.find("option[value=sinh]")
    browser.fill({"Problem": "sinh"})
    browser.drop(folder / "junk.zip")
    browser.see("junk.zip (")
    browser.double_click("Create", CLICK_PAUSE_S)


def test_a_failed_import_says_why_and_leaves_nothing(browser, learner, tmp_path):
    own = Workspace(learner, problem="sinh")
    browser.sign_in(learner, "/workspaces")
    import_junk(browser, tmp_path)
    browser.see("Invalid submission")
    [job] = learner.get("jobs").json["items"]
    browser.see(job["message"])
    browser.survey("workspaces-failed-import")
    assert workspace_ids(learner) == [own.id]


def test_an_import_that_ends_badly_while_it_is_open_shows_its_job(browser, idle_pool, tmp_path):
    browser.sign_in(idle_pool.add_user(), "/workspaces")
    import_junk(browser, tmp_path)
    browser.see("Queued")
    browser.driver.refresh()
    browser.click("junk")
    browser.click("Stop")
    browser.until(lambda: "/jobs/" in browser.driver.current_url)
    browser.see("Cancelled")


def test_open_in_a_workspace_passes_over_an_empty_one(browser, learner):
    def opened():
        browser.open("/problems/sinh")
        browser.double_click("Open in a workspace", CLICK_PAUSE_S)
        browser.see("class KernelSinh")
        return browser.driver.current_url.rpartition("/")[2]

    def add_empty():
        empty = Workspace(learner)
        learner.request("PATCH", empty.path, {"problem": "sinh"}).expect(200)

    browser.sign_in(learner)
    add_empty()
    own = opened()
    add_empty()
    assert opened() == own
    assert len(workspace_ids(learner)) == 3


def test_a_double_click_acts_once(browser, editor, idle_pool):
    learner = idle_pool.add_user()
    browser.sign_in(learner, "/workspaces")
    browser.find("option[value=sinh]")
    browser.fill({"Problem": "sinh"})
    browser.double_click("Create", CLICK_PAUSE_S)
    editor.open(KERNEL)
    browser.find("input[name=command]").send_keys("ls")
    buttons = "Submit", "Practice", "Build", "Test", "Run"
    for count, button in enumerate(buttons, 1):
        browser.double_click(button, CLICK_PAUSE_S)
        browser.double_click("Stop", CLICK_PAUSE_S)
        browser.see("Cancelled")
        assert len(learner.get("jobs").json["items"]) == count, button
        assert not browser.all("[role=alert]")
    assert len(workspace_ids(learner)) == 1


def test_stop_asks_before_it_uses_an_attempt(browser, idle_pool):
    exams.add_exam(idle_pool, title="Summer camp", attempt_limit=2)
    workspace = Workspace(idle_pool.add_user(), problem="sinh")
    browser.allow_error("status of 409")
    browser.sign_in(workspace.user, f"/{workspace.path}")
    browser.double_click("Submit", CLICK_PAUSE_S)
    browser.see("Queued")
    lease = exams.start(idle_pool)
    lease.send("device").expect(200)
    browser.click("Stop")
    assert "Summer camp" in browser.find("dialog").text
    browser.click("Go back")
    assert [job["state"] for job in workspace.user.get("jobs").json["items"]] == ["running"]
    browser.click("Stop")
    browser.click("Cancel it and use the attempt")
    browser.until(lambda: lease.send("heartbeat").expect(200)["cancel"])
    lease.finish("cancelled", stages=[{"name": "run", "state": "failed"}])
    browser.see("Cancelled")
    assert exams.standing(workspace.user)["problems"][0]["attempts_left"] == 1


def test_a_finding_opens_the_file_that_was_compiled(browser, editor, learner):
    workspace = Workspace(learner, name="copies")
    learner.request("PATCH", workspace.path, {"problem": "sinh"}).expect(200)
    for path in SOLUTION.glob("*/*"):
        text = path.read_text().replace("Exp(rising, rising, count);", "Exp(misspelt);")
        workspace.write(f"Sinh/{path.relative_to(SOLUTION)}", text)
    for copy in "Backup", "Answer":
        workspace.write(f"{copy}/{KERNEL}", (SOLUTION / KERNEL).read_text())
    browser.sign_in(learner, f"/{workspace.path}")
    browser.click("Practice")
    assert editor.faulty_line() == "Exp(misspelt);"
    assert browser.find(".file-pane header code").text == f"Sinh/{KERNEL}"
