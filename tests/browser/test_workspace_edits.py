"""The editor never shows an old text as saved, and no edit is lost on its way to the pool."""

import contextlib
import tarfile

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import Keys

from support.browser import PASSWORD
from support.workspaces import Workspace

MIB = 1 << 20


def begin(browser, user, **files):
    workspace = Workspace(user)
    for name, text in ({"a": "first"} | files).items():
        workspace.write(f"{name}.txt", text)
    browser.sign_in(user, f"/{workspace.path}")
    browser.see("first")
    return workspace


@pytest.fixture
def workspace(browser, learner):
    """Is open in the browser, at a.txt."""
    return begin(browser, learner)


@pytest.fixture
def full_workspace(browser, start_pool):
    """Its owner's space takes not one byte more."""
    browser.allow_error("status of 413")
    browser.pool = start_pool(config="[storage]\nuser_mib = 1\n")
    return begin(browser, browser.pool.add_user(), big="x" * (MIB - len("first")))


def kept_in_browser(browser):
    return "".join(browser.run("return Object.values(localStorage)"))


def end_session(user):
    [session] = (item for item in user.get("tokens").json["items"] if item["kind"] == "session")
    user.request("DELETE", f"tokens/{session['id']}").expect(204)


def sign_in_by_password(browser, user):
    browser.fill({"User name": user.name, "Password": PASSWORD + "\n"})


def test_a_file_that_is_restored_shows_as_restored(browser, editor, workspace, tmp_path):
    def by_a_command():
        editor.run("printf first > a.txt")

    def by_add():
        (tmp_path / "a.txt").write_text("first")
        browser.find(".files-pane input").send_keys(str(tmp_path / "a.txt"))
        browser.dialog().accept()

    def in_another_tab():
        first_tab = browser.open_tab(f"/{workspace.path}")
        editor.paste("a.txt", "first")
        editor.wait_until_saved()
        browser.switch_to(first_tab)

    for restore in by_a_command, by_add, in_another_tab:
        editor.type_at_end("a.txt", ", edited")
        editor.wait_until_saved()
        restore()
        editor.see("first")
        editor.wait_until_saved()
        assert workspace.read("a.txt") == "first"

    editor.focus("a.txt")
    editor.press("z", holding=Keys.CONTROL)
    editor.see("first, edited")


def test_a_job_from_elsewhere_is_followed_to_its_changes(browser, editor, start_pool):
    browser.pool = start_pool()
    workspace = begin(browser, browser.pool.add_user())
    first_tab = browser.open_tab(f"/{workspace.path}")
    editor.run("touch made")
    browser.see("Queued")
    browser.switch_to(first_tab)
    browser.see("touch made")
    browser.click("Stop")
    browser.see("Cancelled")


def test_a_file_that_changed_out_of_view_can_be_replaced(browser, editor, learner, tmp_path):
    workspace = begin(browser, learner, b="second")
    editor.open("b.txt")
    editor.run("echo changed | tee a.txt b.txt")
    editor.see("changed\n")
    (tmp_path / "a.txt").write_text("added")
    browser.find(".files-pane input").send_keys(str(tmp_path / "a.txt"))
    browser.dialog().accept()
    browser.until(lambda: workspace.read("a.txt") == "added")


def test_edits_outlive_a_reload_while_the_pool_is_away(browser, editor, start_pool):
    browser.allow_error("net::ERR_")
    browser.allow_error("status of 412")
    browser.pool = pool = start_pool()
    workspace = begin(browser, pool.add_user(), b="one\r\n")
    first_tab = browser.open_tab(f"/{workspace.path}")
    editor.open("b.txt")
    browser.see("one")
    second_tab = browser.switch_to(first_tab)
    editor.open("b.txt")
    pool.stop()
    for tab in first_tab, second_tab:
        browser.switch_to(tab)
        editor.type_at_end("b.txt", "mine" if tab == first_tab else "the other tab's")
        with contextlib.suppress(WebDriverException):  # Firefox reports its error page.
            browser.driver.refresh()
        assert not browser.all(".cm-editor")
    pool.start()

    browser.switch_to(first_tab)
    browser.open(f"/{workspace.path}")
    editor.see("one\nmine")
    editor.wait_until_saved()
    assert workspace.read("b.txt") == "one\r\nmine"
    browser.switch_to(second_tab)
    browser.open(f"/{workspace.path}")
    browser.see("Which version should stay?")
    editor.see("one\nthe other tab's")
    browser.click("Take the other")
    editor.see("one\nmine")
    assert kept_in_browser(browser) == ""


def test_edits_outlive_the_session_and_wait_for_their_own_user(browser, editor, pool, workspace):
    browser.allow_error("status of 401")
    end_session(workspace.user)
    editor.paste("a.txt", "typed too late")
    browser.see("Your session has ended")
    browser.driver.refresh()

    neighbour = pool.add_user()
    browser.sign_in(neighbour, "/workspaces")
    browser.see("No workspaces yet")
    assert "a.txt" not in browser.text
    browser.click(neighbour.name)
    browser.click("Sign out")
    browser.see("Lost your password?")

    browser.open(f"/{workspace.path}")
    sign_in_by_password(browser, workspace.user)
    editor.see("typed too late")
    editor.wait_until_saved()
    assert workspace.read("a.txt") == "typed too late"
    assert kept_in_browser(browser) == ""


def test_signing_out_saves_what_an_earlier_visit_left(browser, editor, workspace):
    browser.allow_error("status of 401")
    end_session(workspace.user)
    editor.paste("a.txt", "typed too late")
    browser.see("Your session has ended")
    browser.open("/account")
    sign_in_by_password(browser, workspace.user)
    browser.click("Sign out")
    browser.see("Lost your password?")
    assert workspace.read("a.txt") == "typed too late"
    assert kept_in_browser(browser) == ""


def test_signing_out_asks_before_it_deletes_an_edit(browser, editor, full_workspace):
    editor.paste("a.txt", "this does not fit")
    browser.see("Not saved")
    editing_tab = browser.open_tab("/account")
    browser.click("Sign out")
    browser.see("signing out deletes them", "a.txt")
    browser.survey("workspace-sign-out")
    browser.click("Download my text")
    assert browser.downloaded("a.txt").read_text() == "this does not fit"
    browser.click("Go back")
    browser.until(lambda: not browser.all("dialog"))
    assert "this does not fit" in kept_in_browser(browser)

    browser.click("Sign out")
    browser.click("Delete them and sign out")
    browser.see("Lost your password?")
    browser.switch_to(editing_tab)
    browser.see("Lost your password?")
    assert kept_in_browser(browser) == ""


def test_an_edit_that_does_not_fit_is_saved_once_there_is_room(browser, editor, full_workspace):
    editor.type_at_end("a.txt", ", and more")
    browser.see("Not saved", "1 MiB of space")
    browser.survey("workspace-full")
    browser.click("Download")
    browser.see("The archive will lack these edits")
    browser.click("Download without them")
    assert browser.downloaded("scratch.tar.gz")

    browser.driver.refresh()
    browser.see("Not saved")
    editor.see("first, and more")
    browser.find('.tree button[title="big.txt"]').click()
    browser.answer_dialog("Delete")
    browser.until(lambda: full_workspace.read("a.txt") == "first, and more")


def test_the_download_has_the_last_key(browser, editor, workspace):
    download = browser.named("a, button", "Download")
    browser.run("document.addEventListener('keyup', () => arguments[0].click())", download)
    editor.focus("a.txt")
    editor.press("x")
    with tarfile.open(browser.downloaded("scratch.tar.gz")) as archive:
        [file] = (member for member in archive if member.name.endswith("a.txt"))
        assert archive.extractfile(file).read() == b"xfirst"


@pytest.mark.parametrize(
    "choice, files",
    [
        ("Save to moved.txt", {"moved.txt": "first, edited"}),
        ("Make this file again", {"a.txt": "first, edited", "moved.txt": "first"}),
        ("Drop mine", {"moved.txt": "first"}),
    ],
)
def test_an_edit_to_a_file_renamed_elsewhere_finds_a_place(browser, editor, learner, choice, files):
    browser.allow_error("status of 412")
    browser.allow_error("status of 404")
    workspace = begin(browser, learner, b="second")
    editor.focus("a.txt")
    learner.post(f"{workspace.path}/move", {"from": "a.txt", "to": "moved.txt"}).expect(204)
    editor.press(Keys.END, ", edited")
    browser.find('.tree button[title="moved.txt"]')
    editor.open("b.txt")
    editor.open("a.txt")
    editor.open("b.txt")
    editor.run("true")
    browser.see("a.txt could not be saved", "renamed or deleted this file")
    editor.see("first, edited")
    browser.survey("workspace-renamed")

    browser.click(choice)
    browser.until(lambda: "Not saved" not in browser.text)
    editor.run("echo ran")
    browser.see("Completed")
    assert {path: workspace.read(path) for path in workspace.kinds()} == files | {"b.txt": "second"}
    assert kept_in_browser(browser) == ""


def test_an_edit_outlives_its_workspace(browser, editor, learner, workspace):
    browser.allow_error("status of 404")
    editor.focus("a.txt")
    learner.request("DELETE", workspace.path).expect(204)
    editor.press("x")
    browser.see("their workspace has been deleted")
    browser.open("/workspaces")
    browser.click("Download my text")
    assert browser.downloaded("a.txt").read_text() == "xfirst"
    browser.survey("workspace-gone")
    browser.click("Drop the edits")
    browser.until(lambda: "a.txt" not in browser.text)
    assert kept_in_browser(browser) == ""
