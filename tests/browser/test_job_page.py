"""A job's page and the list of jobs, with a worker that does as the test says."""

import io
import json
import sqlite3
import tarfile

import pytest

from support import exams
from support.pool import wait_until
from support.scripted_worker import take_lease

MARKUP = '<img src=x onerror="console.error(1)"><b>&amp;'


@pytest.fixture
def pool(start_pool):
    return start_pool()


def open_new_job(browser, learner):
    job = learner.submit(b"an archive")
    browser.sign_in(learner, f"/jobs/{job['id']}")
    browser.see("Queued")
    return job


def log_text(browser):
    return browser.run("return document.querySelector('.log')?.textContent")


def test_a_job_is_followed_from_the_queue_and_its_texts_stay_text(browser, pool):
    learner = pool.add_user("<i>name", display_name=MARKUP)
    pool.add_user().submit(b"ahead in the queue")
    open_new_job(browser, learner)
    browser.see("number 2 in line")
    browser.survey("job-queued")
    take_lease(pool).finish()
    lease = take_lease(pool)
    stages = [{"name": "unpack", "state": "done", "wall_ms": 12}]
    stages += [{"name": "build", "state": "running"}]
    lease.send("progress", stages=stages, log=f"\x1b[31mlog{MARKUP}\n", log_offset=0).expect(204)
    browser.see("Running", "12 ms", "Build")
    browser.until(lambda: log_text(browser) == f"log{MARKUP}\n")

    def said(where):
        return {"message": f"{where}{MARKUP}", "message_zh": f"{where}中文{MARKUP}"}

    finding = {"kind": "out_of_bounds", "severity": "error", "file": MARKUP, "line": 41}
    lease.finish(
        "runtime_error",
        **said("job"),
        notes=[said("note")],
        cases=[{"name": f"name{MARKUP}", "verdict": "runtime_error", **said("case")}],
        findings=[finding | {"source": f"source{MARKUP}", **said("finding")}],
    )
    places = "job", "note", "name", "case", "finding", "source"
    browser.see("Runtime error", "<i>name", f"{MARKUP}:41", *(f"{at}{MARKUP}" for at in places))
    assert not browser.all("main img, b, i")
    browser.click("中文")
    browser.see("运行错误", f"finding中文{MARKUP}")


def test_a_job_is_cancelled(browser, learner):
    job = open_new_job(browser, learner)
    browser.click("Cancel the job")
    browser.see("Cancelled")
    assert learner.job(job)["verdict"] == "cancelled"


def test_someone_elses_job_is_refused_with_the_reason(browser, pool, learner):
    job = pool.add_user().submit(b"an archive")
    browser.allow_error("status of 404")
    browser.sign_in(learner, f"/jobs/{job['id']}")
    browser.see(learner.get(f"jobs/{job['id']}").json["detail"])


def test_a_long_log_is_whole_yet_only_its_end_is_laid_out(browser, pool, learner):
    open_new_job(browser, learner)
    log = "".join(f"line {number} 日志 {'x' * 40}\n" for number in range(72000))
    log += "y" * 100000 + "\nthe end\n"
    assert len(log.encode()) > 4 << 20
    lease = take_lease(pool)
    lease.send("progress", log=log, log_offset=0).expect(204)
    lease.finish()
    browser.see("Accepted")
    assert log_text(browser) == log
    laid_out = """
        const blocks = [...document.querySelectorAll(".log span")];
        return blocks.filter((block) => block.innerText).map((block) => block.textContent);
    """
    browser.find(".log").click()
    browser.until(lambda: "".join(browser.run(laid_out)).endswith("the end\n"))
    assert len("".join(browser.run(laid_out))) < len(log) / 10


def test_the_page_catches_up_after_the_server_was_away(browser, pool, learner):
    open_new_job(browser, learner)
    lease = take_lease(pool)
    lease.send("progress", log="before\n", log_offset=0).expect(204)
    browser.until(lambda: log_text(browser) == "before\n")
    browser.allow_error("net::ERR_")
    pool.stop()
    browser.see("The connection is lost")
    pool.start()
    lease.send("progress", log="after\n", log_offset=len("before\n")).expect(204)
    lease.finish()
    browser.see("Accepted")
    assert log_text(browser) == "before\nafter\n"
    browser.until(lambda: "The connection is lost" not in browser.text)


def test_an_upload_waits_for_the_server_and_makes_one_job(browser, pool, learner, tmp_path):
    (tmp_path / "a.zip").write_bytes(b"an archive")
    browser.sign_in(learner, "/problems/sinh")
    browser.see("None yet")
    browser.find("input[type=file]:not([webkitdirectory])").send_keys(str(tmp_path / "a.zip"))
    browser.see("a.zip (")
    browser.allow_error("net::ERR_")
    pool.stop()
    browser.click("Submit")
    browser.see("The connection is lost")
    assert browser.all("progress")
    pool.start()
    browser.see("Queued")
    assert len(learner.get("jobs").json["items"]) == 1


def test_ten_thousand_jobs_come_a_page_at_a_time(browser, pool, learner):
    learner.submit(b"an archive")
    take_lease(pool).finish()
    pool.stop()
    copied = "user_id, state, asked, upload_hash, view_key, priority, created_ms, verdict"
    with sqlite3.connect(next(pool.data.glob("*.db"))) as database:
        database.executemany(
            f"INSERT INTO jobs (id, {copied}) SELECT ?, {copied} FROM jobs WHERE number = 1",
            [(f"{number:012}",) for number in range(1, 10001)],
        )
    database.close()
    pool.start()

    browser.sign_in(learner, "/jobs")
    browser.see("000000010000")
    assert len(browser.all("tbody tr")) == 50
    browser.click("Next")
    browser.see("000000009950")
    assert len(browser.all("tbody tr")) == 50
    browser.click("Previous")
    browser.see("000000010000")
    browser.survey("jobs")


def stop_when_told(lease, stage):
    wait_until(lambda: lease.send("heartbeat").expect(200)["cancel"])
    lease.finish("cancelled", stages=[{"name": stage, "state": "failed"}])


def test_cancelling_asks_first_only_when_it_would_use_an_attempt(browser, pool, learner):
    exams.add_exam(pool, title="Summer camp", attempt_limit=1)
    open_new_job(browser, learner)
    lease = exams.start(pool)
    browser.see("Running")
    browser.click("Cancel the job")
    stop_when_told(lease, "build")
    browser.see("It used no attempt")

    job = learner.submit(b"another archive")
    browser.open(f"/jobs/{job['id']}")
    lease = exams.start(pool)
    lease.send("device").expect(200)
    browser.see("Running")
    browser.allow_error("status of 409")
    browser.double_click("Cancel the job", pause_s=0.1)
    assert "Summer camp" in browser.find("dialog").text
    browser.survey("job-cancel")
    browser.click("Go back")
    browser.until(lambda: not browser.all("dialog"))
    assert learner.job(job)["state"] == "running"
    browser.click("Cancel the job")
    browser.click("Cancel it and use the attempt")
    stop_when_told(lease, "run")
    browser.see("Cancelled")
    assert exams.standing(learner)["problems"][0]["attempts_left"] == 0


def test_only_a_job_that_earns_the_certificate_offers_it(browser, pool, learner):
    exams.add_exam(pool, title="Summer camp")
    passed, failed = exams.attempt(learner, 100), exams.attempt(learner, 0)
    browser.sign_in(learner, f"/jobs/{passed['id']}")
    browser.see("Summer camp: It counts. Open the certificate")
    browser.open(f"/jobs/{failed['id']}")
    browser.see("Wrong answer", "Summer camp")
    assert "certificate" not in browser.text and "It counts" not in browser.text
    assert not browser.all(".notice.good")


def test_a_fault_that_hits_several_cases_is_told_once(browser, pool, learner, tmp_path):
    def said(text):
        return {"message": text, "message_zh": text}

    def finding(kind, line, case):
        place = {"file": "k.cpp", "line": line, "case": case}
        return {"kind": kind, "severity": "error", **place, **said(f"The {kind} fault in {case}.")}

    (tmp_path / "a.zip").write_bytes(b"an archive")
    browser.open("/plain")
    browser.fill({"Token": learner.token, "Project": tmp_path / "a.zip"})
    browser.click("Submit")
    lease = wait_until(lambda: (taken := take_lease(pool)).job and taken)
    findings = [finding("crash", 7, case) for case in "abc"] + [finding("misuse", 9, "c")]
    details = {each["case"]: each["message"] for each in findings} | dict.fromkeys("de", "Slow.")
    cases = [{"name": name, "verdict": "runtime_error", **said(details[name])} for name in details]
    lease.finish("runtime_error", **said("It failed."), cases=cases, findings=findings)

    def assert_told_once():
        browser.see("a, b, c", "The crash fault in a.", "The misuse fault in c.", "As in d")
        assert [browser.text.count(part) for part in ("crash fault", "Slow.")] == [1, 1]

    assert_told_once()
    browser.sign_in(learner, f"/jobs/{learner.get('jobs').json['items'][0]['id']}")
    assert_told_once()
    browser.click("中文")
    browser.see("崩溃", "接口使用不当", "用例 a、b、c")
    browser.survey("job-faults")


def test_a_timeline_that_is_cut_short_says_so(browser, pool, learner):
    events = [{"ph": "X", "name": "Add", "pid": 0, "tid": 0, "ts": 0, "dur": 1}]
    trace = json.dumps(events + [{"ph": "i"}] * 20000).encode()
    artifacts = io.BytesIO()
    with tarfile.open(fileobj=artifacts, mode="w:gz") as files:
        header = tarfile.TarInfo("trace.json")
        header.size = len(trace)
        files.addfile(header, io.BytesIO(trace))
    open_new_job(browser, learner)
    lease = take_lease(pool)
    lease.client.request("PUT", f"{lease.path}/artifacts", artifacts.getvalue()).expect(204)
    profile = {"pipes": [], "lines": [], "trace": "trace.json"}
    lease.finish(cases=[{"name": "a", "verdict": "accepted", "profile": profile}])
    browser.see("Only the first 20,000 events are drawn")
