"""Real workers and servers that stop, freeze and die in the middle of a job."""

import select
import signal
import subprocess
from os import close, pidfd_open
from pathlib import Path

import pytest

from support.edits import SOLUTION, Project
from support.forms import multipart
from support.paths import BIN
from support.pool import DEADLINE_S, pack, wait_until
from support.scripted_worker import take_lease
from support.small_disk import on_small_disk


@pytest.fixture
def start_worker():
    workers = []

    def start(pool, token_file="worker.token", small_disk=None):
        command = [BIN / "npu-worker", "--server", pool.url, "--token-file", pool.data / token_file]
        if small_disk:
            command = on_small_disk(small_disk, 32, ["env", f"TMPDIR={small_disk}", *command])
        workers.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        return workers[-1]

    yield start
    for worker in workers:
        worker.send_signal(signal.SIGINT)
        worker.send_signal(signal.SIGCONT)
        worker.communicate(timeout=DEADLINE_S)


@pytest.fixture
def local_worker_of():
    """Gives a pidfd, which becomes readable when the process has ended."""
    descriptors = []

    def find(pool):
        pid = pool.process.pid
        (child,) = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        descriptors.append(pidfd_open(int(child)))
        return descriptors[-1]

    yield find
    for descriptor in descriptors:
        close(descriptor)


def start_endless_job(learner, folder):
    project = Project(folder)
    project.in_kernel('printf("spinning\\n"); for (volatile int spin = 1; spin;) {}')
    job = learner.submit(project.folder, time_limit=600)
    wait_until(lambda: "spinning" in learner.log(job))
    return job


def wait_for_second_start(learner, job):
    wait_until(lambda: "spinning" in learner.log(job).partition("starts again")[2])


def test_a_worker_carries_its_job_across_a_server_restart(start_pool, start_worker, tmp_path):
    pool = start_pool()
    learner = pool.add_user()
    start_worker(pool)
    job = start_endless_job(learner, tmp_path)
    pool.stop(signal.SIGKILL)
    pool.start()
    learner.post(f"jobs/{job['id']}/cancel").expect(200)
    job = learner.wait(job)
    assert job["verdict"] == "cancelled" and job["card_seconds"] > 0
    assert "starts again" not in learner.log(job)


def test_a_stopping_worker_gives_its_job_back(start_pool, start_worker, tmp_path):
    pool = start_pool(config="[jobs]\nlease_seconds = 600")
    learner = pool.add_user()
    worker = start_worker(pool)
    job = start_endless_job(learner, tmp_path)
    worker.send_signal(signal.SIGINT)
    assert worker.wait(DEADLINE_S) == 0
    assert learner.job(job)["state"] == "queued"


def start_short_job(learner, folder):
    (folder / "empty").touch()
    job = learner.submit(folder, kind="exec", command="sh -c 'echo begun; sleep 2'")
    wait_until(lambda: "begun" in learner.log(job))
    return job


def test_sigterm_drains_a_worker(start_pool, start_worker, tmp_path):
    pool = start_pool()
    learner = pool.add_user()
    worker = start_worker(pool)
    job = start_short_job(learner, tmp_path)
    worker.terminate()
    following = learner.submit(b"a")
    assert worker.wait(DEADLINE_S) == 0
    assert (learner.job(job)["verdict"], learner.job(following)["state"]) == ("completed", "queued")


def test_sigterm_ends_an_idle_worker_whose_server_has_gone(start_pool, start_worker):
    pool = start_pool()
    worker = start_worker(pool)
    wait_until(lambda: pool.admin.get("admin/workers").json["items"])
    pool.stop()
    worker.terminate()
    assert worker.wait(DEADLINE_S) == 0


@pytest.mark.parametrize("drain_seconds, state", [(600, "finished"), (0, "queued")])
def test_sigterm_drains_the_server_for_a_while(start_pool, tmp_path, drain_seconds, state):
    pool = start_pool(workers=1, config=f"[server]\ndrain_seconds = {drain_seconds}")
    learner = pool.add_user()
    job = (start_short_job if drain_seconds else start_endless_job)(learner, tmp_path)
    pool.stop(signal.SIGTERM)
    pool.options[1] = "0"
    pool.start()
    assert learner.job(job)["state"] == state


def test_a_frozen_worker_drops_the_job_that_it_lost(start_pool, start_worker, tmp_path):
    pool = start_pool(config="[jobs]\nlease_seconds = 3")
    learner = pool.add_user()
    worker = start_worker(pool)
    job = start_endless_job(learner, tmp_path)
    worker.send_signal(signal.SIGSTOP)
    take_lease(pool, wait=300).finish("wrong_answer")
    worker.send_signal(signal.SIGCONT)
    assert learner.grade(b"not an archive")["verdict"] == "invalid_submission"
    assert learner.job(job)["verdict"] == "wrong_answer"


def test_a_workers_full_disk_is_not_the_learners_fault(start_pool, start_worker, tmp_path):
    pool = start_pool()
    learner = pool.add_user()
    disk = tmp_path / "disk"
    disk.mkdir()
    worker = start_worker(pool, small_disk=disk)
    job = learner.grade(SOLUTION, kind="exec", command="dd if=/dev/zero of=big bs=1M count=40")
    assert (job["verdict"], job["card_seconds"]) == ("system_error", 0)

    filler = Path(f"/proc/{worker.pid}/root{disk}/filler")
    filler.write_bytes(bytes(20 << 20))
    job = learner.submit(SOLUTION, kind="exec", command="true")
    assert any("is full" in line for line in worker.stderr)
    assert learner.job(job)["state"] == "queued"
    filler.unlink()
    assert learner.wait(job)["verdict"] == "completed"


def test_a_worker_with_the_wrong_token_says_so_and_ends(start_pool, start_worker):
    worker = start_worker(start_pool(), "admin.token")
    assert worker.wait(DEADLINE_S) != 0
    assert "token" in worker.stderr.read()


def test_the_local_worker_ends_with_the_server(start_pool, local_worker_of, tmp_path):
    pool = start_pool(workers=1, config="[jobs]\nlease_seconds = 600")
    learner = pool.add_user()
    job = start_endless_job(learner, tmp_path)
    worker = local_worker_of(pool)
    pool.stop(signal.SIGKILL)
    assert select.select([worker], [], [], DEADLINE_S)[0]

    pool.start()
    wait_for_second_start(learner, job)
    worker = local_worker_of(pool)
    pool.stop()
    assert select.select([worker], [], [], 0)[0]


def test_a_dead_local_worker_is_replaced(start_pool, local_worker_of, tmp_path):
    pool = start_pool(workers=1, config="[jobs]\nlease_seconds = 600")
    learner = pool.add_user()
    job = start_endless_job(learner, tmp_path)
    signal.pidfd_send_signal(local_worker_of(pool), signal.SIGKILL)
    wait_for_second_start(learner, job)


def test_the_form_grades_a_real_project(pool, learner):
    sent = pool.anonymous.post("/", *multipart(token=learner.token, file=pack(SOLUTION)))
    assert learner.wait(learner.get("jobs").json["items"][0])["verdict"] == "accepted"
    assert '<h1 class="good">accepted</h1>' in pool.anonymous.get(sent.headers["Location"]).text
