"""Whatever a server refuses of a real worker, the job ends with its verdict and frees the slot."""

import contextlib
import re
import subprocess
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from support.paths import BIN
from support.pool import DEADLINE_S, Client, wait_until
from support.scripted_worker import take_lease
from support.small_disk import on_small_disk
from support.upkeep import change_database, npud
from support.workspaces import Workspace

WRITER = "sh -c 'head -c 3000000 /dev/urandom >dump; echo done'"


class Gateway(BaseHTTPRequestHandler):
    """Passes requests on to the pool, but for those to which `server.judge` gives a status."""

    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, answer = self.server.judge(self.path.rpartition("/")[2], body), b""
        if not status:
            upstream = HTTPConnection("127.0.0.1", self.server.pool.port)
            upstream.request(self.command, self.path, body, dict(self.headers, Connection="close"))
            with upstream.getresponse() as response:
                status, answer = response.status, response.read()
        self.send_response(status)
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    do_GET = do_PUT = do_POST = do_DELETE = relay

    def log_message(self, *_):
        pass


@pytest.fixture
def start_behind_gateway(start_pool):
    """Returns a learner of a pool whose one slot reaches it through a gateway."""
    ends = []

    def start(judge, lease_seconds=3):
        pool = start_pool(config=f"[jobs]\nlease_seconds = {lease_seconds}\n")
        gateway = ThreadingHTTPServer(("127.0.0.1", 0), Gateway)
        gateway.pool, gateway.judge, gateway.handle_error = pool, judge, lambda *_: None
        threading.Thread(target=gateway.serve_forever, daemon=True).start()
        worker = subprocess.Popen([
            BIN / "npu-worker", "--server", f"http://127.0.0.1:{gateway.server_port}",
            "--token-file", pool.data / "worker.token", "--backend", "cpu", "--slots", "1",
        ])
        ends.append((worker, gateway))
        return pool.add_user()

    yield start
    for worker, gateway in ends:
        worker.terminate()
        worker.wait(DEADLINE_S)
        gateway.shutdown()


def project(learner):
    workspace = Workspace(learner, problem="sinh")
    return learner.get(f"{workspace.path}/archive").body


def notes(job):
    return " ".join(note["message"] for note in job["notes"])


def test_artifacts_past_the_users_space_become_a_note(start_pool):
    learner = start_pool(workers=1, config="[storage]\nuser_mib = 2\n").add_user()
    job = learner.grade(project(learner), kind="exec", command=WRITER)
    assert (job["verdict"], job["artifacts"], learner.log(job)) == ("completed", [], "done\n")
    assert re.search("could not be kept: .* 2 MiB of space", notes(job))


@pytest.mark.parametrize("status", [413, 500, 502, 507])
def test_refused_artifacts_become_a_note(start_behind_gateway, status):
    learner = start_behind_gateway(lambda step, _: step == "artifacts" and status)
    job = learner.grade(project(learner), kind="exec", command=WRITER)
    assert (job["verdict"], job["artifacts"]) == ("completed", [])
    assert "could not be kept" in notes(job)


@pytest.mark.parametrize("failing, mark, note", [
    ("artifacts", b"", "not be kept"),
    ("progress", rb"done\n", "the log"),
    # The job cannot get past routing meanwhile, and the cancel may find it on either side of that.
    ("progress", b"unpack", "the log"),
])
def test_a_cancel_ends_the_wait_to_store_files(start_behind_gateway, failing, mark, note):
    asked = threading.Event()
    learner = start_behind_gateway(
        lambda step, body: step == failing and mark in body and (asked.set() or 500),
        lease_seconds=3600)
    job = learner.submit(project(learner), kind="exec", command=WRITER)
    wait_until(asked.is_set)
    learner.post(f"jobs/{job['id']}/cancel").expect(200)
    assert note in notes(learner.wait(job))


def test_refused_changes_leave_the_workspace_as_it_was(start_behind_gateway):
    workspace = Workspace(start_behind_gateway(lambda step, _: step == "changes" and 507))
    workspace.write("old", "my work")
    job = workspace.run(kind="exec", command="mv old new")
    assert job["verdict"] == "completed" and "workspace is as it was" in notes(job)
    assert workspace.kinds() == {"old": "file"}


def test_a_log_that_finds_no_room_does_not_hold_up_the_verdict(start_behind_gateway):
    learner = start_behind_gateway(lambda step, _: step == "progress" and 507)
    job = learner.grade(project(learner), kind="exec", command="echo lost")
    assert job["verdict"] == "completed" and "all of the log" in notes(job)


def test_a_refused_result_is_sent_again_without_its_details(start_behind_gateway):
    learner = start_behind_gateway(
        lambda step, body: step == "result" and b"stages" in body and 413)
    job = learner.grade(project(learner), kind="exec", command="true")
    assert (job["verdict"], job["exit_code"]) == ("completed", 0)
    assert "not its details" in notes(job)


class SmallPool:
    """A pool with one slot, on a disk of 24 MiB."""

    tls = None

    def __init__(self, folder):
        data = folder / "data"
        data.mkdir()
        (folder / "npud.ini").write_text("[server]\nmin_free_mib = 2\nlocal_workers = 1\n")
        command = [BIN / "npud", "--data", data, "--config", folder / "npud.ini"]
        command += ["--listen", "127.0.0.1:0"]
        self.process = subprocess.Popen(on_small_disk(data, 24, command), stdout=subprocess.PIPE)
        self.port = int(self.process.stdout.readline().rpartition(b":")[2])
        self.data = Path(f"/proc/{self.process.pid}/root{data}")
        self.admin = Client(self, (self.data / "admin.token").read_text().strip())

    def close(self):
        self.process.terminate()
        self.process.communicate(timeout=DEADLINE_S)


def test_on_a_real_disk_a_job_that_writes_too_much_ends_and_a_full_one_still_downloads(tmp_path):
    with contextlib.closing(SmallPool(tmp_path)) as pool:
        archive = project(pool.admin)
        job = pool.admin.grade(archive, kind="exec", command=WRITER.replace("3000000", "30000000"))
        assert job["verdict"] == "completed" and "disk is full" in notes(job)
        job = pool.admin.grade(archive, kind="exec", command=WRITER)
        assert job["artifacts"] == [{"path": "dump", "bytes": 3000000}]

        (workspace,) = pool.admin.get("workspaces").expect(200)["items"]
        with pytest.raises(OSError, match="No space"):
            (pool.data / "filler").write_bytes(bytes(24 << 20))
        assert pool.admin.get(f"workspaces/{workspace['id']}/archive").body == archive


def test_a_log_that_goes_on_after_a_failed_end_leaves_another_jobs_log_alone(start_pool):
    pool = start_pool()
    learner = pool.add_user()
    failing, other = learner.submit(b"a"), learner.submit(b"b")
    leases = [take_lease(pool) for _ in range(2)]
    for lease in leases:
        lease.send("progress", log="the same").expect(204)
    change_database(pool.data, f"""CREATE TRIGGER fault BEFORE UPDATE OF verdict ON jobs
        WHEN NEW.id = '{failing["id"]}' BEGIN SELECT RAISE(ABORT, 'a fault'); END""")
    leases[0].send("result", verdict="completed").expect(500)
    leases[1].finish("completed")
    leases[0].send("progress", log=" and more", log_offset=8).expect(204)
    assert (learner.log(failing), learner.log(other)) == ("the same and more", "the same")
    npud(pool.data, "check")
