"""A workspace's page: editing, running, and two tabs on one file."""

from selenium.webdriver import Keys

from support.edits import KERNEL, SOLUTION
from support.scripted_worker import take_lease
from support.workspaces import Workspace

GOOD_LINE = "Exp(rising, rising, count);"
BAD_LINE = "Exp(rising, rising, count * 99);"
# The editor parses for a few milliseconds at each key, and the rest when the browser is idle.
# This browser is never idle, and its clock races during the keys that `slowKeys` marks.
BUSY_MACHINE = """
    const now = Date.now;
    let skewMs = 0, isSlow = false;
    Date.now = () => now() + (skewMs += isSlow ? 1000 : 0);
    window.requestIdleCallback = () => 0;
    addEventListener("keydown", () => (isSlow = window.slowKeys?.shift()), { capture: true });
"""


def test_a_fault_shows_at_its_line_and_is_mended(browser, editor, learner):
    browser.sign_in(learner, "/problems/sinh")
    browser.click("Open in a workspace")
    browser.find(".cm-content .tok-keyword")
    for path in SOLUTION.glob("*/*"):
        text = path.read_text().replace(GOOD_LINE, BAD_LINE)
        editor.paste(str(path.relative_to(SOLUTION)), text)
    browser.click("Practice")
    assert editor.faulty_line() == BAD_LINE
    assert "Out of bounds" in editor.marked_findings()
    browser.survey("workspace")

    editor.faulty_line()
    editor.retype_line(GOOD_LINE)
    browser.click("Submit")
    browser.see("Accepted")
    assert not browser.all(".cm-line.faulty")
    (workspace,) = learner.get("workspaces").json["items"]
    saved = learner.get(f"workspaces/{workspace['id']}/file?path={KERNEL}")
    assert saved.text == (SOLUTION / KERNEL).read_text()


def test_typing_stays_in_place_when_highlighting_catches_up(browser, editor, learner):
    workspace = Workspace(learner)
    workspace.write("a.cpp", "")
    browser.sign_in(learner, f"/{workspace.path}")
    editor.open("a.cpp")
    browser.run(BUSY_MACHINE)
    for slow in range(1, 5), range(2, 9), range(3, 7):
        editor.paste("a.cpp", f"void f() {{\n    {BAD_LINE}\n}}")
        editor.press(Keys.UP, Keys.END)
        editor.press(Keys.HOME, holding=Keys.SHIFT)
        browser.run("window.slowKeys = arguments[0]", [key in slow for key in range(10)])
        editor.press(GOOD_LINE)
        editor.wait_until_saved()
        assert workspace.read("a.cpp") == f"void f() {{\n    {GOOD_LINE}\n}}"


def test_an_edit_from_elsewhere_is_never_overwritten_unasked(browser, editor, learner):
    browser.allow_error("status of 412")
    workspace = Workspace(learner)
    workspace.write("a.txt", "first")
    browser.sign_in(learner, f"/{workspace.path}")
    for choice, kept in ("Keep mine", "mine"), ("Take the other", "<b>theirs</b>"):
        editor.paste("a.txt", "agreed")
        editor.wait_until_saved()
        workspace.write("a.txt", "<b>theirs</b>")
        editor.retype_line("mine")
        browser.click("Show the other version")
        browser.see("<b>theirs</b>", "Not saved")
        browser.click("Build")
        browser.see("a.txt could not be saved")
        browser.survey("workspace-conflict")
        assert workspace.read("a.txt") == "<b>theirs</b>"
        browser.click(choice)
        editor.wait_until_saved()
        assert (workspace.read("a.txt"), editor.open("a.txt").text) == (kept, kept)


def test_files_and_commands(browser, editor, learner, tmp_path):
    workspace = Workspace(learner)
    workspace.write("old.cpp", "// 中文\r\nint a;\r\n".encode("gbk"))
    browser.sign_in(learner, f"/{workspace.path}")
    browser.see("// 中文")
    editor.focus("old.cpp")
    editor.press("x")
    editor.wait_until_saved()
    assert workspace.read("old.cpp") == "x// 中文\r\nint a;\r\n"
    editor.press(Keys.ESCAPE, Keys.TAB)
    assert browser.run("return document.activeElement.innerText") == "Build"

    browser.answer_dialog("New", "src/note.txt")
    editor.paste("src/note.txt", "typed")
    editor.run("echo \"it's $((6 * 7))\" | tee -a src/note.txt; cp /bin/true program")
    browser.see("typedit's 42")
    browser.find('.tree button[title="program"]').click()
    browser.see("This file is no text")
    browser.answer_dialog("Delete")
    browser.see("Choose a file")
    editor.open("src/note.txt")
    browser.answer_dialog("Rename", "moved.txt")
    browser.find('.cm-content[aria-label="moved.txt"]')
    (tmp_path / "added.h").write_text("added")
    browser.find(".files-pane input").send_keys(str(tmp_path / "added.h"))
    assert editor.open("added.h").text == "added"
    assert list(workspace.kinds()) == ["added.h", "moved.txt", "old.cpp"]


def test_edits_are_saved_when_the_pool_is_back(browser, editor, start_pool):
    browser.allow_error("net::ERR_")
    browser.pool = pool = start_pool()
    workspace = Workspace(pool.add_user())
    workspace.write("a.txt", "")
    browser.sign_in(workspace.user, f"/{workspace.path}")
    editor.open("a.txt")
    pool.stop()
    editor.paste("a.txt", "typed meanwhile")
    browser.see("The connection is lost")
    pool.start()
    editor.wait_until_saved()
    assert workspace.read("a.txt") == "typed meanwhile"


def test_a_workspace_begins_from_an_upload(browser, editor, learner):
    browser.sign_in(learner, "/workspaces")
    browser.find("input[webkitdirectory]").send_keys(str(SOLUTION))
    browser.see("solution (")
    browser.click("Create")
    browser.see("unpacked into the workspace", "class KernelSinh")
    browser.click("Workspaces")
    browser.see("Changed")
    browser.survey("workspaces")
    browser.answer_dialog("Delete")
    browser.see("No workspaces yet")


def test_a_marked_line_is_edited_like_any_other(browser, editor, start_pool):
    browser.pool = pool = start_pool()
    workspace = Workspace(pool.add_user())
    workspace.write("a.cpp", "one\n    two\n    three\n")
    workspace.start(kind="build")
    finding = dict(kind="compile", severity="error", file="a.cpp", line=2, message="<i>no</i>")
    take_lease(pool).finish("compile_error", findings=[finding | {"source": "    two"}])
    browser.sign_in(workspace.user, f"/{workspace.path}")
    assert editor.faulty_line() == "two"
    assert "<i>no</i>" in editor.marked_findings()
    editor.retype_line("22")
    editor.wait_until_saved()
    assert workspace.read("a.cpp") == "one\n    22\n    three\n"
