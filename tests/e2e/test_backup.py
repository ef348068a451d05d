"""npud backup, restore and check."""

import hashlib
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import exams
from support.pool import Client, Pool, wait_until
from support.scripted_worker import take_lease
from support.upkeep import all_files, all_items, change_database, npud


@pytest.fixture
def restore(tmp_path):
    pools = []

    def start_from(backup):
        assert "is whole" in npud(tmp_path / "restored/data", "restore", backup)
        pools.append(Pool(tmp_path / "restored"))
        return pools[-1]

    yield start_from
    for pool in pools:
        pool.stop()


def pass_exam(pool):
    learner = pool.add_user()
    job = exams.enter(learner)
    lease = exams.start(pool)
    lease.send("progress", log=f"the log of {job['id']}").expect(204)
    exams.finish(lease, 100, device_us=1_000_000)
    certificate = learner.get(f"exams/{exams.OPEN_EXAM}/certificate").expect(200)
    return learner, learner.job(job), certificate


def keep_passing(pool, passes, should_stop):
    while not should_stop.is_set():
        passes.append(pass_exam(pool))


def test_a_backup_under_load_has_every_job_and_certificate(start_pool, restore, tmp_path):
    pool = start_pool()
    passes, should_stop = [], threading.Event()
    with ThreadPoolExecutor() as threads:
        load = threads.submit(keep_passing, pool, passes, should_stop)
        try:
            wait_until(lambda: len(passes) >= 20 or load.done())
            before = list(passes)
            assert "is whole" in npud(pool.data, "backup", tmp_path / "backup")
            assert "is whole" in npud(pool.data, "check")
        finally:
            should_stop.set()
        load.result()

    restored = restore(tmp_path / "backup")
    assert restored.admin.token == pool.admin.token
    assert restored.anonymous.get("certificate-key").json == pool.admin.get("certificate-key").json
    for learner, job, certificate in before:
        same = Client(restored, learner.token)
        assert same.job(job) == job and same.log(job) == f"the log of {job['id']}"
        assert same.get("quota").json == learner.get("quota").json
        assert [held["signed"] for held in all_items(same, "certificates")] == [
            certificate["signed"]
        ]
    # Of the work that overlapped the backup, it has all or nothing.
    for learner, job, _ in passes[len(before):]:
        same = Client(restored, learner.token)
        if same.get("me").status == 200:
            has_passed = any(job["verdict"] for job in all_items(same, "jobs"))
            assert len(all_items(same, "certificates")) == has_passed
            assert (same.get("quota").json["card_seconds_used"] > 0) == has_passed


def test_a_job_that_was_running_runs_again_after_a_restore(start_pool, restore, tmp_path):
    pool = start_pool()
    job = pool.add_user().submit(b"half done")
    exams.start(pool).send("device").expect(200)
    npud(pool.data, "backup", tmp_path / "backup")
    assert {path.stat().st_mode & 0o077 for path in (tmp_path / "backup").rglob("*")} == {0}
    saved = all_files(tmp_path / "backup")
    lease = take_lease(restore(tmp_path / "backup"))
    assert lease.job["id"] == job["id"]
    assert lease.client.get(f"{lease.path}/upload").body == b"half done"
    assert all_files(tmp_path / "backup") == saved


def test_nothing_is_overwritten_and_half_a_copy_is_no_pool(start_pool, tmp_path):
    pool = start_pool()
    backup = tmp_path / "backup"
    npud(pool.data, "backup", backup)
    assert "not empty" in npud(pool.data, "backup", backup, status=1)
    assert "not empty" in npud(pool.data, "restore", backup, status=1)
    assert "cannot read a pool" in npud(tmp_path / "new", "restore", tmp_path / "no", status=1)
    assert "backup FOLDER" in npud(pool.data, "backup", status=2)
    assert not (tmp_path / "new").exists()
    (backup / "npupool.db").rename(backup / "npupool.db.partial")
    assert "did not finish" in npud(backup, status=1)
    assert "did not finish" in npud(tmp_path / "new", "restore", backup, status=1)


@pytest.fixture(scope="module")
def sound_backup(tmp_path_factory):
    pool = Pool(tmp_path_factory.mktemp("pool"))
    try:
        pass_exam(pool)
        pool.add_user().submit(b"waiting")
        npud(pool.data, "backup", pool.folder / "backup")
    finally:
        pool.stop()
    return pool.folder / "backup"


@pytest.mark.parametrize(
    "damage, named",
    [
        ("UPDATE users SET balance_us = balance_us + 1 WHERE used_us > 0", "ledger: learner1"),
        ("UPDATE users SET used_us = 0", "ledger: learner1"),
        ("UPDATE jobs SET user_id = 1", "no charge to the owner"),
        ("UPDATE jobs SET state = 'running' WHERE state = 'queued'", "its state, running"),
        ("DELETE FROM users WHERE name = 'learner2'", "a row of jobs names one of users"),
        ("UPDATE certificates SET signed = json_set(signed, '$.score', 99)", "signature"),
        ("UPDATE jobs SET upload_removed = TRUE", "is not kept"),
        (
            "PRAGMA writable_schema = ON; UPDATE sqlite_schema"
            " SET sql = replace(sql, 'user_id, number', 'id, number') WHERE name = 'jobs_by_user'",
            "missing from index",
        ),
    ],
)
def test_check_names_damaged_rows(sound_backup, tmp_path, damage, named):
    npud(tmp_path, "restore", sound_backup)
    change_database(tmp_path, damage)
    assert named in npud(tmp_path, "check", status=1)


def test_a_damaged_file_is_named_and_the_rest_is_still_backed_up(sound_backup, tmp_path):
    data = tmp_path / "data"
    npud(data, "restore", sound_backup)
    (upload,) = data.rglob(hashlib.sha256(b"waiting").hexdigest())
    upload.write_bytes(b"Waiting")
    assert f"{upload} has changed" in npud(data, "check", status=1)
    upload.unlink()
    report = npud(data, "backup", tmp_path / "backup", status=1)
    assert report.count("fault: the upload of job") == 1 and "certificates: 1" in report


@pytest.mark.parametrize("command", [(), ("check",), ("backup", "copy")])
def test_a_newer_folder_is_refused_untouched(start_pool, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pool = start_pool()
    pool.stop(signal.SIGKILL)
    # After a crash too, the version is in the file itself and not only in the write-ahead log.
    assert (pool.data / "npupool.db").read_bytes()[60:64] != bytes(4)
    change_database(pool.data, "PRAGMA user_version = 999")
    (pool.data / "incoming/unknown").write_text("a later npud's")
    (pool.data / "logs").rmdir()
    files = all_files(pool.data)
    assert "version 999" in npud(pool.data, *command, status=1)
    assert all_files(pool.data) == files and not (pool.data / "logs").exists()
    assert list(tmp_path.iterdir()) == []
