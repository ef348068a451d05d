"""Sending a project from the browser, and reading what a real worker made of it."""

import json
import tarfile

import pytest

from support.edits import KERNEL, Project
from support.pool import pack


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def only_job(browser, learner):
    browser.until(lambda: "/jobs/" in browser.driver.current_url)
    [job] = learner.get("jobs").json["items"]
    return learner.wait(job)


def test_a_dropped_folder_passes_and_shows_its_profile(browser, learner, project):
    project.write("说明/" + "很长的名字" * 12 + ".txt", "A name that a plain tar header cannot hold.")
    project.write("build/CMakeCache.txt", "")
    with (project.folder / "build/product").open("wb") as product:
        product.truncate(200 << 20)
    browser.sign_in(learner, "/problems/sinh")
    browser.see("None yet", "training_sample")
    browser.drop(project.folder)
    browser.see("SinhCustom (")
    browser.survey("problem")
    browser.click("Submit")
    job = only_job(browser, learner)
    assert job["verdict"] == "accepted"
    browser.see("Accepted", "Compare", "The costliest lines", "Exp(rising, rising, count);")

    timeline = browser.find(".timeline")
    assert len(browser.all(".timeline .core")) == job["cases"][0]["blocks"]
    browser.survey("job-accepted")
    call = browser.all(".timeline rect")[-1]
    width = call.rect["width"]
    browser.click("Zoom in")
    browser.until(lambda: call.rect["width"] > 1.9 * width)
    assert timeline.get_property("scrollLeft") > 0
    browser.run("arguments[0].dispatchEvent(new PointerEvent('pointerenter'))", call)
    line = project.line_of(KERNEL, "DataCopyPad(yGlobal")
    browser.see(f"DataCopyPad · sinh_custom.cpp:{line} · at ")

    browser.click("Download the files")
    with tarfile.open(browser.downloaded("*.tar.gz")) as files:
        assert json.load(files.extractfile("trace.json"))["traceEvents"]

    browser.click("Back to the problem")
    browser.see("100 of 100")
    browser.click("Leaderboards")
    browser.see(f"{learner.name} you", "Estimated by the CPU model")
    browser.survey("leaderboards")
    browser.click("My jobs")
    browser.see(job["id"])
    browser.click("Problems")
    browser.see("TanhCustom", "100 of 100")
    browser.survey("problems")
    browser.click("Exams")
    browser.see("Passed", "Valid")
    browser.survey("exams")
    browser.find("td a[href^='/exams/']").click()
    browser.see("Open the certificate", job["id"])
    browser.survey("exam")


def test_a_lost_tail_is_plotted_at_the_end_of_each_share(browser, learner, project, tmp_path):
    project.replace(KERNEL, "CopyOut(offset, count);", "CopyOut(offset, count - 128);")
    archive = tmp_path / "SinhCustom.tar"
    archive.write_bytes(pack(project.folder))
    browser.sign_in(learner, "/submit")
    browser.click("Submit")
    browser.see("Choose a folder or an archive first.")
    browser.find("input[type=file]:not([webkitdirectory])").send_keys(str(archive))
    browser.see("SinhCustom.tar (")
    assert not browser.all("[role=alert]")
    browser.click("Practice: public cases only, uses no attempt")
    browser.survey("submit")
    browser.click("Submit")
    job = only_job(browser, learner)
    assert job["practice"] and job["verdict"] == "wrong_answer"
    browser.see("Wrong answer", job["message"], "never written")

    [case] = job["cases"]
    assert sum(case["series"]["unwritten"]) == case["mismatched"]
    shares = [share.rect for share in browser.all(".shares > div")]
    ends = [span.rect["x"] + span.rect["width"] for span in browser.all(".error-plot .span")]
    assert len(shares) == case["blocks"] and len(ends) < 256 / 4
    for share in shares:
        assert any(abs(share["x"] + share["width"] - end) < 2 for end in ends)
    browser.survey("job-wrong")


def test_the_starter_downloads_as_a_project(browser, learner):
    browser.sign_in(learner, "/problems/sinh/starter")
    browser.click("Download the starter")
    with tarfile.open(browser.downloaded("sinh.tar.gz")) as files:
        saved = {file.name: files.extractfile(file).read().decode() for file in files}
    starter = learner.get("problems/sinh").json["starter"]
    assert saved == {f"sinh/{path}": text for path, text in starter.items()}
    browser.survey("starter")


def test_a_refused_upload_says_why(browser, pool, project, tmp_path):
    browser.sign_in(pool.add_user(card_hours=0), "/problems/sinh")
    large = tmp_path / "large.zip"
    with large.open("wb") as file:
        file.truncate(129 << 20)
    browser.drop(large)
    browser.see("over the upload limit of 128 MiB")

    with large.open("wb") as file:
        file.truncate(8 << 20)
    browser.drop(large)
    browser.see("large.zip (8 MiB)")
    browser.allow_error("status of 402")
    browser.click("Submit")
    browser.see("spent")


def test_the_plain_form_works_without_javascript(browser, learner, tmp_path):
    archive = tmp_path / "notes.txt"
    archive.write_text("This is no archive.")
    browser.emulate(scripts=False)
    browser.open("/")
    browser.fill({"Token": learner.token, "Project": archive})
    browser.screenshot("plain")
    browser.click("Submit")
    browser.see("invalid_submission")
