"""Three workers in network namespaces of their own serve one pool while their links are cut."""

import ctypes
import json
import os
import signal
import subprocess

import pytest

from support.edits import SOLUTION
from support.paths import BIN
from support.pool import DEADLINE_S, Pool, wait_until
from support.upkeep import all_items, npud

CLONE_NEWNET = 0x40000000
# These addresses exist only inside the test's namespaces, which have no link to any other.
SERVER_ADDRESS = "192.0.2.1"
HOSTS = {"first": "192.0.2.11", "second": "192.0.2.12", "third": "192.0.2.13"}


def ip(*commands, inside=None):
    prefix = ["nsenter", f"--net=/proc/{inside}/ns/net"] if inside else []
    subprocess.run([*prefix, "ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)


@pytest.fixture
def switch():
    """Moves this thread, and so what it starts, to a new namespace with a bridge."""
    libc = ctypes.CDLL(None)
    with open("/proc/thread-self/ns/net") as original:
        if libc.unshare(CLONE_NEWNET) != 0:
            pytest.skip("making network namespaces needs root")
        try:
            ip("link set lo up", "link add switch up type bridge",
               f"address add {SERVER_ADDRESS}/24 dev switch")
            yield
        finally:
            assert libc.setns(original.fileno(), CLONE_NEWNET) == 0


class Site(Pool):
    def __init__(self, folder):
        super().__init__(folder, config="[jobs]\nlease_seconds = 5\n")
        self.learner = self.add_user()
        self.workers = []

    def start(self):
        self.options += ["--listen", "0.0.0.0:0"]
        super().start()

    def start_worker(self, name):
        command = ["unshare", "--net", BIN / "npu-worker", "--name", name, "--slots=2"]
        command += [f"--server=http://{SERVER_ADDRESS}:{self.port}"]
        command += ["--token-file", self.data / "worker.token"]
        with (self.folder / name).open("w") as log:
            worker = subprocess.Popen(command, stderr=log, env=self.environment_without_proxies())
        self.workers.append(worker)
        ours = os.readlink("/proc/thread-self/ns/net")
        wait_until(lambda: os.readlink(f"/proc/{worker.pid}/ns/net") != ours)
        ip(f"link add {name} up master switch type veth peer name eth0 netns {worker.pid}")
        ip(f"address add {HOSTS[name]}/24 dev eth0", "link set eth0 up", inside=worker.pid)

    @staticmethod
    def environment_without_proxies():
        return {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}

    def cut(self, *names):
        """Packets vanish, and no connection is told."""
        ip(*(f"link set {name} nomaster" for name in names))

    def heal(self, *names):
        ip(*(f"link set {name} master switch" for name in names))

    def jobs_by_worker(self):
        return {row["name"]: row["jobs"] for row in self.admin.get("admin/workers").json["items"]}

    def submit(self, command="true"):
        return self.learner.submit(SOLUTION, kind="exec", command=command)

    def events(self, event, job):
        lines = map(json.loads, self.errors.read_text().split("\n")[:-1])
        return [line for line in lines if (line["event"], line.get("job")) == (event, job["id"])]

    def assert_nothing_lost(self, jobs):
        assert [self.learner.wait(job)["verdict"] for job in jobs] == ["completed"] * len(jobs)
        assert all(len(self.events("job_finished", job)) == 1 for job in jobs)
        charged = sum(job["card_seconds"] for job in all_items(self.learner, "jobs"))
        assert self.learner.get("quota").json["card_seconds_used"] == pytest.approx(charged)
        npud(self.data, "check")


@pytest.fixture
def site(switch, tmp_path):
    site = Site(tmp_path)
    try:
        for name in HOSTS:
            site.start_worker(name)
        wait_until(lambda: site.jobs_by_worker().keys() == HOSTS.keys())
        yield site
    finally:
        for worker in site.workers:
            worker.send_signal(signal.SIGINT)
        for worker in site.workers:
            worker.wait(DEADLINE_S)
        site.stop()


def test_the_others_take_over_and_the_cut_off_worker_comes_back(site):
    jobs = [site.submit("sleep 4") for _ in range(6)]
    stranded = {"id": wait_until(lambda: site.jobs_by_worker()["first"])[0]}
    site.cut("first")
    jobs += [site.submit() for _ in range(10)]
    result = site.learner.wait(stranded)
    assert site.events("job_finished", stranded)[0]["worker"] != "first"
    site.assert_nothing_lost(jobs)

    site.heal("first")
    for name in "second", "third":
        site.admin.post(f"admin/workers/{name}/drain").expect(200)
    jobs += [site.submit("sleep 1") for _ in range(2)]
    wait_until(lambda: (site.folder / "first").read_text().count("lease has ended") >= 1)
    site.assert_nothing_lost(jobs)
    assert site.learner.job(stranded) == result


def test_a_job_outlasts_the_loss_of_every_link(site):
    """The idle slots' requests stay open, so the server offers the job to one after another."""
    site.cut(*HOSTS)
    job = site.submit()
    wait_until(lambda: site.events("job_started", job)[2:] or site.events("job_finished", job))
    site.heal(*HOSTS)
    site.assert_nothing_lost([job])
