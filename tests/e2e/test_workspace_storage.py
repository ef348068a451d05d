"""Workspaces' files as blobs: streamed, imported whole, backed up, and moved out of version 1."""

import hashlib
import io
import os
import shutil
import socket
import sqlite3
import tarfile
from contextlib import ExitStack, closing

from support.paths import ROOT
from support.pool import Pool, wait_until
from support.scripted_worker import take_lease
from support.slow_clients import peak_memory_mib
from support.upkeep import is_stored, npud
from support.workspaces import Workspace, finish_with_changes, send_changes

MIB = 1 << 20


def unpack(archive):
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        return {entry.name: tar.extractfile(entry).read() for entry in tar if entry.isfile()}


def begin_download(learner, path):
    """Returns a socket that has had the first bytes of the body, and reads no more."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    client.connect(("127.0.0.1", learner.pool.port))
    client.sendall(
        f"GET /api/v1/{path} HTTP/1.1\r\nHost: pool\r\n"
        f"Authorization: Bearer {learner.token}\r\n\r\n".encode()
    )
    with client.makefile("rb") as answer:
        assert answer.read(2000).startswith(b"HTTP/1.1 200")
    return client


def test_a_full_workspace_is_merged_packed_and_downloaded_100_times_in_little_memory(start_pool):
    pool = start_pool()
    learner = pool.add_user()
    workspace = Workspace(learner)
    files = {f"data/{number}.bin": os.urandom(7 * MIB) for number in range(4)}
    files |= {f"src/kernel_{number}.cpp": os.urandom(2000) for number in range(1996)}
    workspace.start(kind="exec", command="true")
    finish_with_changes(take_lease(pool), files)

    with ExitStack() as downloads:
        for _ in range(100):
            downloads.enter_context(begin_download(learner, f"{workspace.path}/archive"))
        for _ in range(20):
            path = f"{workspace.path}/file?path=data/0.bin"
            downloads.enter_context(begin_download(learner, path))
        workspace.start(kind="build")
        lease = take_lease(pool)
        assert unpack(lease.client.get(f"{lease.path}/upload").body) == files
        assert unpack(learner.get(f"{workspace.path}/archive").body) == files
        assert peak_memory_mib(pool) < 150
        pool.stop()


def test_a_user_has_only_so_many_copies_under_way(start_pool):
    pool = start_pool()
    mine, other = Workspace(pool.add_user()), Workspace(pool.add_user())
    mine.write("data.bin", os.urandom(7 * MIB))
    with ExitStack() as downloads:
        for _ in range(128):
            downloads.enter_context(begin_download(mine.user, f"{mine.path}/archive"))
        mine.user.get(f"{mine.path}/archive").expect(429)
        mine.user.post(f"{mine.path}/jobs", kind="build").expect(429)
        other.start(kind="build")
    wait_until(lambda: mine.user.post(f"{mine.path}/jobs", kind="build").status == 201)


def test_a_download_is_of_one_moment_whatever_is_deleted_meanwhile(start_pool):
    pool = start_pool()
    learner = pool.add_user()
    workspace = Workspace(learner)
    files = {name: os.urandom(7 * MIB) for name in "abcd"}
    for name, content in files.items():
        workspace.write(name, content)
    with learner.open("GET", f"{workspace.path}/archive") as download:
        workspace.write("witness", b"goes at once")
        learner.request("DELETE", workspace.path).expect(204)
        wait_until(lambda: not is_stored(pool, b"goes at once"))
        assert unpack(download.read()) == files
    wait_until(lambda: not list(pool.data.glob("blobs/*/*")))


def test_a_jobs_changes_outlast_a_restart_and_count_only_with_its_result(start_pool):
    pool = start_pool()
    workspace = Workspace(pool.add_user())
    workspace.start(kind="exec", command="true")
    lease = take_lease(pool)
    send_changes(lease, {"lost": b"of the first run"}).expect(204)
    lease.release().expect(204)

    lease = take_lease(pool)
    for broken in (b"{}\n", b'[{"kind": "pipe"}]\n', b'[{"kind": "file", "bytes": 9}]\nshort'):
        lease.client.request("PUT", f"{lease.path}/changes", broken).expect(400)
    send_changes(lease, {"kept": b"of the second run"}).expect(204)
    wait_until(lambda: not is_stored(pool, b"of the first run"))
    pool.stop()
    pool.start()
    assert workspace.kinds() == {}
    lease.finish("completed", changes=True)
    assert workspace.kinds() == {"kept": "file"} and workspace.read("kept") == "of the second run"


def test_an_import_makes_a_whole_workspace_or_none(learner):
    def names():
        return [workspace["name"] for workspace in learner.get("workspaces").expect(200)["items"]]

    archive = learner.get(f"{Workspace(learner, problem='sinh').path}/archive").body
    learner.post("workspaces/import", archive).expect(400)
    learner.post("workspaces/import", archive, name="two\nlines").expect(400)
    learner.post("workspaces/import", archive, problem="nothing").expect(404)
    job = learner.post("workspaces/import", b"no archive", name="broken").expect(201)
    assert learner.wait(job)["verdict"] == "invalid_submission" and names() == ["sinh"]

    key, query = {"Idempotency-Key": "once"}, {"name": "我的", "problem": "sinh"}
    job, again = (learner.post("workspaces/import", archive, key, **query).json for _ in range(2))
    assert job["id"] == again["id"] and learner.wait(job)["verdict"] == "completed"
    made = learner.get(f"workspaces/{job['workspace']}").expect(200)
    assert (made["problem"], made["last_job"], names()) == ("sinh", job["id"], ["我的", "sinh"])
    assert unpack(learner.get(f"workspaces/{made['id']}/archive").body) == unpack(archive)


def test_two_clicks_on_submit_at_once_make_one_job(start_pool):
    learner = start_pool().add_user()
    workspace = Workspace(learner, problem="sinh")
    workspace.write("data.bin", os.urandom(4 * MIB))
    headers = {"Idempotency-Key": "click", "Authorization": f"Bearer {learner.token}"}
    clicks = [learner.connect() for _ in range(2)]
    for click in clicks:
        click.request("POST", f"/api/v1/{workspace.path}/jobs", headers=headers)
    answers = [click.getresponse() for click in clicks]
    assert len({(answer.status, answer.headers["Location"]) for answer in answers}) == 1
    assert len(learner.get("jobs").expect(200)["items"]) == 1
    for click in clicks:
        click.close()


def test_backups_and_checks_know_a_workspaces_files(start_pool, tmp_path):
    pool = start_pool()
    workspace = Workspace(pool.add_user())
    workspace.write("kernel.cpp", "my work")
    npud(pool.data, "backup", tmp_path / "backup")
    (blob,) = tmp_path.glob("backup/blobs/*/*")
    assert blob.read_text() == "my work"
    blob.unlink()
    assert f"kernel.cpp in workspace {workspace.id}" in npud(tmp_path / "backup", "check", status=1)


def fill_version_1(data, files):
    shutil.copytree(ROOT / "tests/formats/version-1/data", data)
    with closing(sqlite3.connect(data / "npupool.db")) as database, database:
        database.create_function("now_ms", 0, lambda: 0)
        database.execute(
            "INSERT INTO workspaces (id, user_id, name, created_ms, changed_ms)"
            " SELECT 'big', id, 'big', 0, 0 FROM users WHERE name = 'admin'")
        entries = [(path, "file", content) for path, content in files.items()]
        for path, kind, content in entries + [("link", "link", b"empty"), ("hole", "folder", b"")]:
            database.execute(
                "INSERT INTO workspace_entries VALUES ('big', ?, ?, ?, 0, ?)",
                (path, kind, hashlib.sha256(content).hexdigest(), content))


def test_version_1s_contents_leave_the_database_even_if_the_first_try_fails(tmp_path):
    data = tmp_path / "data"
    files = {f"many/{number}": b"%d" % (number % 50) for number in range(1100)}
    files |= {"empty": b"", "large": os.urandom(8 * MIB)}
    fill_version_1(data, files)
    npud(data, "backup", tmp_path / "backup")

    obstacle = data / "blobs" / hashlib.sha256(b"empty").hexdigest()[:2]
    obstacle.touch()
    assert "cannot store" in npud(data, status=1)
    obstacle.unlink()
    with ExitStack() as stack:
        pool = Pool(tmp_path)
        stack.callback(pool.stop)
        admin = pool.admin
        assert unpack(admin.get("workspaces/big/archive").body) == files
        assert admin.get("workspaces/big/file?path=link").body == b"empty"
        assert sum(file.stat().st_size for file in data.glob("npupool.db*")) < 2 * MIB
        users = [user["name"] for user in admin.get("admin/users").expect(200)["items"]]
        assert any(admin.get("storage", user=name).json["upload_bytes"] for name in users)
        npud(data, "check")
