"""Whatever a server refuses of a real worker, the job ends with its verdict and frees the slot."""

import re
import subprocess
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.paths import BIN
from support.pool import DEADLINE_S, wait_until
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


def test_a_cancel_ends_the_wait_to_store_artifacts(start_behind_gateway):
    asked = threading.Event()
    learner = start_behind_gateway(
        lambda step, _: step == "artifacts" and (asked.set() or 500), lease_seconds=3600)
    job = learner.submit(project(learner), kind="exec", command=WRITER)
    wait_until(asked.is_set)
    learner.post(f"jobs/{job['id']}/cancel").expect(200)
    assert "could not be kept" in notes(learner.wait(job))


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
