"""`make test-slurm`: the launcher and its workers under a real Slurm, with stand-ins for chips."""

import re
import subprocess

import pytest

from support.cards import CardHost
from support.edits import SOLUTION
from support.paths import BIN
from support.pool import Pool, pack, wait_until
from support.slurm import Slurm
from support.upkeep import all_items, npud

LONG_WAIT_S = 900
# Chip 1 is not Slurm's, so an index is neither a chip's number nor its place on the host.
HOST_CHIPS, SLURM_CHIPS = (1, 2, 3, 5), (2, 3, 5)


class Site:
    def __init__(self, folder, slurm, host):
        self.folder, self.slurm, self.host = folder, slurm, host
        self.pool = Pool(folder)
        self.learner = self.pool.add_user()
        self.launcher = None

    def launch(self, *options, has_cards=True):
        command = [BIN / "npupool-slurm", "--server", self.pool.url, "--poll-seconds=1"]
        command += ["--token-file", self.pool.data / "worker.token", "--idle-seconds=3", *options]
        if has_cards:
            command += ["--", "--sysroot", self.host.root, "--toolkit-dir", self.host.toolkits[0]]
        self.launcher = subprocess.Popen(command, env=self.slurm.environment, cwd=self.folder)

    def submit(self, script, backend="npu"):
        options = dict(kind="exec", backend=backend, command=f"sh -c '{script}'", time_limit=600)
        return self.learner.submit(pack(SOLUTION), **options)

    def stop(self):
        self.launcher.terminate()
        self.launcher.wait()
        self.slurm.cancel_all()
        self.pool.stop()
        for log in self.folder.glob("npupool-*.log"):
            print(log.read_text()[-4000:])


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    host = CardHost(tmp_path_factory.mktemp("host"), "910b", HOST_CHIPS)
    rows = [f"| {n} 910B3 | OK | 88.1 |\n| 0 | 0000:C{n}:00.0 | 0 |\n" for n in HOST_CHIPS]
    host.listing.write_text("".join(rows))
    host.add_toolkit("8.0.0", "V100R001C20", compatible="V100R001C19")
    return host


@pytest.fixture(scope="module")
def slurm(tmp_path_factory, host):
    slurm = Slurm(tmp_path_factory.mktemp("slurm"), f"{host.root}/dev/davinci[2-3,5]", 3)
    try:
        slurm.start()
        yield slurm
    finally:
        slurm.stop()


@pytest.fixture
def site(tmp_path, slurm, host):
    site = Site(tmp_path, slurm, host)
    yield site
    site.stop()


def test_200_jobs_bring_workers_up_survive_scancel_and_leave_none(site):
    slurm, learner = site.slurm, site.learner
    site.launch("--max-workers=3")
    jobs = [site.submit("sleep 0.3; ls /dev") for _ in range(200)]
    wait_until(lambda: len(slurm.jobs("--states=running")) == 3)
    wait_until(lambda: learner.job(jobs[15])["state"] == "finished", LONG_WAIT_S)
    slurm.run("scancel", slurm.jobs("--states=running")[0])

    for job in jobs:
        wait_until(lambda: learner.job(job, wait=10)["state"] == "finished", LONG_WAIT_S)
        assert len(slurm.jobs()) <= 3
    assert [job["verdict"] for job in all_items(learner, "jobs")] == ["completed"] * 200
    events = site.pool.errors.read_text()
    assert "job_requeued" in events and "lost its worker" not in events
    seen = [re.findall(r"davinci(\d+)", learner.log(job).rpartition("again")[2]) for job in jobs]
    assert {tuple(chips) for chips in seen} == {(str(chip),) for chip in SLURM_CHIPS}

    wait_until(lambda: not slurm.jobs())
    assert len(site.pool.admin.get("admin/workers").json["items"]) == 3
    npud(site.pool.data, "check")


def test_a_worker_keeps_off_the_chips_of_other_allocations(site):
    site.slurm.run("sbatch", "--gres=npu:2", "--wrap=sleep 600")
    wait_until(lambda: site.slurm.jobs("--states=running"))
    site.launch("--max-workers=1")
    job = site.learner.wait(site.submit("ls /dev"))
    assert re.findall(r"davinci\d+", site.learner.log(job)) == ["davinci5"]


def test_jobs_that_its_workers_could_not_start_bring_up_none(site):
    allocations_before = set(site.slurm.jobs("--states=all"))
    for _ in range(8):
        site.learner.submit(pack(SOLUTION), kind="build", backend="npu", soc="Ascend310P3")
    job = site.submit("true")
    site.launch("--soc=910B3", "--poll-seconds=60")
    assert site.learner.wait(job)["verdict"] == "completed"
    wait_until(lambda: not site.slurm.jobs())
    assert len(set(site.slurm.jobs("--states=all")) - allocations_before) == 1


def test_scancel_in_the_middle_of_a_command_gives_the_job_back(site):
    site.launch("--backend=cpu", has_cards=False)
    job = site.submit("echo working; sleep 600", backend="cpu")
    for start in range(1, 6):
        wait_until(lambda: site.learner.log(job).count("\nworking") == start)
        site.slurm.run("scancel", *site.slurm.jobs("--states=running"))
    wait_until(lambda: site.learner.log(job).count("\nworking") == 6)
    assert site.learner.job(job)["verdict"] is None


def test_a_worker_drains_before_its_allocation_ends(site):
    """It is told to drain within a minute, by when the first job has not ended."""
    site.launch("--backend=cpu", "--max-workers=1", "--minutes=10", "--drain-seconds=539",
                has_cards=False)
    first, second = (site.submit(script, backend="cpu") for script in ("sleep 70", "true"))
    (allocation,) = wait_until(site.slurm.jobs)
    assert site.learner.wait(first)["verdict"] == "completed"
    assert site.learner.wait(second)["verdict"] == "completed"
    assert "job_requeued" not in site.pool.errors.read_text()
    wait_until(lambda: allocation in site.slurm.jobs("--states=completed"))
    assert max(map(int, site.slurm.jobs("--states=all"))) > int(allocation)
