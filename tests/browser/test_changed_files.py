"""What is graded is what is on the disk at Submit, or nothing is sent."""

import io
import tarfile

import pytest

from support.scripted_worker import take_lease

FOLDER_INPUT, ARCHIVE_INPUT = "input[webkitdirectory]", "input[type=file]:not([webkitdirectory])"
CHOOSE_AGAIN = "has changed since you chose it"
CHANGES = {
    "same size": lambda path: path.write_text("new"),
    "longer": lambda path: path.write_text("old, and more"),
    "deleted": lambda path: path.unlink(),
}


@pytest.fixture
def pool(start_pool):
    return start_pool()


@pytest.fixture
def folder(tmp_path):
    made = tmp_path / "Mine"
    made.mkdir()
    for name in "kernel.cpp", "host.cpp":
        (made / name).write_text("old")
    return made


def choose(browser, selector, path):
    browser.find(selector).send_keys(str(path))
    browser.see(f"{path.name} (")


def submitted(browser, pool):
    browser.see("Queued")
    lease = take_lease(pool)
    return lease.client.get(f"{lease.path}/upload").body


def assert_holds(upload, folder):
    with tarfile.open(fileobj=io.BytesIO(upload)) as files:
        sent = {file.name: files.extractfile(file).read() for file in files}
    assert sent == {f"Mine/{path.name}": path.read_bytes() for path in folder.iterdir()}


def test_a_dropped_folder_is_sent_as_it_is_at_submit(browser, pool, learner, folder):
    browser.sign_in(learner, "/submit")
    browser.drop(folder)
    browser.see("Mine (")
    (folder / "kernel.cpp").write_text("new, and longer")
    (folder / "host.cpp").rename(folder / "added.h")
    browser.click("Submit")
    assert_holds(submitted(browser, pool), folder)


@pytest.mark.parametrize("change", CHANGES)
def test_a_chosen_folder_that_has_changed_is_chosen_again(browser, pool, learner, folder, change):
    browser.sign_in(learner, "/submit")
    choose(browser, FOLDER_INPUT, folder)
    CHANGES[change](folder / "kernel.cpp")
    (folder / "added.h").write_text("A browser does not list this until it is chosen again.")
    browser.click("Submit")
    browser.see(f"Mine {CHOOSE_AGAIN}")
    browser.survey("submit-changed")
    assert learner.get("jobs").json["items"] == []

    shown = browser.find(".dropzone strong").text
    browser.find(FOLDER_INPUT).send_keys(str(folder))
    browser.until(lambda: browser.find(".dropzone strong").text != shown)
    assert CHOOSE_AGAIN not in browser.text
    browser.click("Submit")
    assert_holds(submitted(browser, pool), folder)


def test_a_repacked_archive_is_sent_anew_or_chosen_again(browser, pool, learner, tmp_path):
    archive = tmp_path / "a.zip"
    archive.write_bytes(b"old")
    browser.sign_in(learner, "/submit")
    choose(browser, ARCHIVE_INPUT, archive)
    archive.write_bytes(b"repacked")
    browser.click("Submit")
    browser.until(lambda: "Queued" in browser.text or CHOOSE_AGAIN in browser.text)
    if CHOOSE_AGAIN in browser.text:
        browser.find(ARCHIVE_INPUT).send_keys(str(archive))
        browser.see("a.zip (8 B)")
        browser.click("Submit")
    assert submitted(browser, pool) == b"repacked"


def test_no_workspace_is_made_of_a_folder_that_has_changed(browser, learner, folder):
    browser.sign_in(learner, "/workspaces")
    choose(browser, FOLDER_INPUT, folder)
    (folder / "kernel.cpp").write_text("new, and longer")
    browser.click("Create")
    browser.see(CHOOSE_AGAIN)
    assert learner.get("workspaces").json["items"] == []
