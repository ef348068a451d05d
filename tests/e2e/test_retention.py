"""What retention removes, and what it must not."""

import fcntl
import os
import re

from support import exams
from support.pool import wait_until
from support.scripted_worker import take_lease
from support.upkeep import change_database, is_stored, npud
from support.workspaces import Workspace

SETTINGS = "[retention]\nupload_days = 30\nartifact_days = 7\n"


def run_command(learner, upload, artifacts):
    job = learner.submit(upload, kind="exec", command="true")
    lease = take_lease(learner.pool)
    lease.client.request("PUT", f"{lease.path}/artifacts", artifacts).expect(204)
    lease.send("progress", log="its log").expect(204)
    lease.finish("completed")
    return job


def grade(learner, upload, score, **query):
    job = learner.submit(upload, **query)
    exams.finish(exams.start(learner.pool), score)
    return job


def restart_days_later(pool, days):
    pool.stop()
    change_database(pool.data, f"UPDATE jobs SET finished_ms = finished_ms - {days} * 86400000")
    pool.start()


def test_old_files_go_but_none_that_a_grade_rests_on(start_pool):
    pool = start_pool(config=SETTINGS)
    learner = pool.add_user()
    grade(learner, b"failed", 0)
    grade(learner, b"certified", 100)
    run_command(learner, b"certified", b"failed")
    run_command(learner, b"its log", b"still wanted")
    practice = grade(learner, b"practice", 100, practice=1)
    for _ in range(70):
        learner.post(f"jobs/{learner.submit(b'filler', kind='build')['id']}/cancel").expect(200)
    command = run_command(learner, b"command", b"its artifacts")

    restart_days_later(pool, 8)
    wait_until(lambda: not is_stored(pool, b"its artifacts"))
    assert learner.get(f"jobs/{command['id']}/artifacts").status == 410
    assert is_stored(pool, b"command") and is_stored(pool, b"practice")

    learner.submit(b"filler")
    restart_days_later(pool, 23)
    wait_until(lambda: not is_stored(pool, b"command"))
    assert not is_stored(pool, b"practice") and not is_stored(pool, b"still wanted")
    assert all(is_stored(pool, kept) for kept in (b"failed", b"certified", b"its log", b"filler"))
    assert learner.log(command) == "its log" and learner.job(practice)["score"] == 100
    assert pool.admin.post(f"admin/jobs/{practice['id']}/replay").status == 410
    assert "certificates: 1" in npud(pool.data, "check")


def test_what_has_no_term_is_kept_for_ever(start_pool):
    pool = start_pool(config="[retention]\nartifact_days = 7\n")
    run_command(pool.add_user(), b"command", b"artifacts")
    restart_days_later(pool, 10_000)
    wait_until(lambda: not is_stored(pool, b"artifacts"))
    assert is_stored(pool, b"command")


def test_the_copies_of_a_workspace_go_by_default_unless_they_are_graded(start_pool):
    pool = start_pool()
    learner = pool.add_user()
    run_command(learner, b"sent by hand", b"artifacts")
    workspace = Workspace(learner, problem="sinh")
    jobs = []
    for query in ({}, {"practice": 1}, {"kind": "build"}):
        workspace.write("notes.txt", f"before {query}")
        jobs.append(workspace.start(**query)["id"])
        learner.post(f"jobs/{jobs[-1]}/cancel").expect(200)

    def removed():
        return re.findall(r'"upload_removed","job":"(\w+)"', pool.errors.read_text())

    restart_days_later(pool, 8)
    wait_until(lambda: len(removed()) >= 2)
    assert sorted(removed()) == sorted(jobs[1:]) and is_stored(pool, b"sent by hand")
    assert workspace.read("notes.txt") == "before {'kind': 'build'}"
    npud(pool.data, "check")


def test_nothing_goes_while_a_backup_holds_the_files(start_pool):
    pool = start_pool(config=SETTINGS)
    learner = pool.add_user()
    job = run_command(learner, b"command", b"artifacts")
    hold = os.open(pool.data / "blobs", os.O_RDONLY)
    fcntl.flock(hold, fcntl.LOCK_SH)
    restart_days_later(pool, 31)
    assert learner.get(f"jobs/{job['id']}/artifacts").body == b"artifacts"
    os.close(hold)
    wait_until(lambda: not is_stored(pool, b"artifacts"))


def test_an_upload_that_was_no_project_goes_by_default(start_pool):
    pool = start_pool()
    learner = pool.add_user()
    learner.submit(b"a project that does not fit its problem")
    exams.start(pool).finish("invalid_submission")
    junk = learner.submit(b"junk", problem="sinh")
    take_lease(pool).finish("invalid_submission")
    restart_days_later(pool, 2)
    wait_until(lambda: not is_stored(pool, b"junk"))
    assert is_stored(pool, b"a project that does not fit its problem")
    assert learner.job(junk)["verdict"] == "invalid_submission"
    npud(pool.data, "check")
