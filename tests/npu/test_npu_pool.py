"""The NPU backend behind a real pool, on a host whose cards are stand-ins."""

import fcntl
import shutil
import signal
import subprocess
from contextlib import ExitStack

import pytest

from support.cards import STAND_INS, CardHost
from support.edits import KERNEL, SOLUTION, Project
from support.grading import wrong_solution
from support.npuctl import npuctl, npuctl_json
from support.pool import DEADLINE_S, Pool, wait_until
from support.workspaces import Workspace

OLD, NEW = "8.1.RC1", "8.5.0"
CHIPS = (6, 7)


class Site:
    """A pool, and one host with two chips and two toolkits."""

    def __init__(self, folder):
        self.pool = Pool(folder)
        self.host = CardHost(folder / "host", "910", CHIPS)
        msprof = self.host.add_toolkit(OLD, "V100R001C21", "V100R001C19") / "bin/msprof"
        msprof.unlink()
        shutil.copy(STAND_INS / "msprof.sh", msprof)
        self.host.add_toolkit(NEW, "V100R001C25", "V100R001C19", has_latest=False)
        self.workers = []

    def start_worker(self, name, *arguments, toolkits=None):
        token = self.pool.data / "worker.token"
        arguments += ("--server", self.pool.url, "--token-file", token, "--name", name)
        worker = subprocess.Popen(self.host.command(*arguments, toolkits=toolkits))
        self.workers.append(worker)
        wait_until(lambda: self.chips_of(name) or worker.poll() is not None)
        assert worker.poll() is None
        return worker

    def chips_of(self, name):
        workers = self.pool.admin.get("admin/workers").expect(200)["items"]
        return {c["id"]: c for worker in workers if worker["name"] == name for c in worker["chips"]}

    def stop(self):
        for worker in self.workers:
            worker.send_signal(signal.SIGINT)
            assert worker.wait(DEADLINE_S) == 0
        self.pool.stop()


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    site.start_worker("first")
    yield site
    site.stop()


@pytest.fixture
def site(shared_site):
    yield shared_site
    for chip in CHIPS:
        shared_site.host.node(chip).write_text("")


@pytest.fixture
def learner(site):
    return site.pool.add_user()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "notes.txt").write_text("Something to upload.\n")
    return tmp_path


def start_script(learner, folder, script, **query):
    command = f"bash -c '{script}'"
    return learner.submit(folder, kind="exec", command=command, backend="npu", **query)


def stages_of(job):
    return {stage["name"]: stage["state"] for stage in job["stages"]}


def test_a_graded_job_takes_a_card_and_is_timed_after_warming_up(learner, tmp_path):
    project = Project(tmp_path)
    project.prepend("op_host/sinh_custom.cpp", "#include <unistd.h>\n#include <cstdio>")
    project.in_tiling('printf("tiling sees a node: %d\\n", !access("/dev/davinci_manager", F_OK));')
    job = learner.grade(project.folder)
    assert (job["verdict"], job["backend"], job["toolkit"]) == ("accepted", "npu", OLD), job
    assert job["soc"] == "Ascend910_9382"
    assert list(stages_of(job)) == "unpack precheck build data tile run compare".split()
    assert learner.log(job).count("tiling sees a node: 0") == 1
    (case,) = job["cases"]
    assert (case["kernel_us"], case["timing"]) == (6.5, "measured")
    assert case["spread"] == {"samples": 10, "min_us": 2, "max_us": 60}
    assert job["card_seconds"] > 0
    shown = npuctl(learner.environment, "status", job["id"]).stdout
    assert "6.50 µs measured (2.00–60.00)" in shown


def test_a_changed_input_is_brought_back_from_the_card(learner, tmp_path):
    project = wrong_solution("sinh", "overwrites-input", tmp_path / "project")
    job = learner.grade(project, precheck=0)
    assert (job["verdict"], job["backend"]) == ("wrong_answer", "npu")
    assert "changed its input x" in job["cases"][0]["message"]


def test_timed_launches_have_fresh_inputs_and_checked_outputs(learner, tmp_path):
    """It is right whenever a process launches it on one set of inputs, however often."""
    project = Project(tmp_path)
    project.replace(KERNEL, "class KernelSinh", "static float factor = 0.5F;\nclass KernelSinh")
    project.replace(KERNEL, "rising, 0.5F", "rising, factor")
    project.in_kernel("static long first = *(long *)x; if (first != *(long *)x) factor = 1;")
    job = learner.grade(project.folder, toolkit=NEW, precheck=0)
    assert (job["verdict"], job["toolkit"]) == ("wrong_answer", NEW), job
    assert job["cases"][0]["spread"]["samples"] == 10


def test_the_model_stops_a_definite_fault_unless_told_not_to(site, learner, tmp_path):
    project = Project(tmp_path)
    project.replace(KERNEL, "yGlobal[offset], y", "yGlobal[offset + 100000], y")
    job = learner.grade(project.folder)
    assert (job["verdict"], job["stopped_by"]) == ("runtime_error", "precheck")
    assert stages_of(job) == {"unpack": "done", "precheck": "failed"}
    assert job["findings"][0]["line"] == project.line_of(KERNEL, "offset + 100000")
    assert job["card_seconds"] == learner.get("me").json["card_seconds_used"] == 0

    job = npuctl_json(learner.environment, "submit", project.folder, "--no-precheck", status=1)
    assert "precheck" not in stages_of(job) and job["stopped_by"] is None
    assert job["card_seconds"] > 0


@pytest.mark.parametrize(
    "on_the_model",
    [
        "#error Only a card compiles this.",
        "#define Muls(to, from, factor, count) Muls(to, from, 2.0F, count)",
        "#define GetBlockIdx() ({ for (volatile int spin = 1; spin;) {} 0; })",
    ],
    ids=["compile_error", "wrong_answer", "time_limit"],
)
def test_the_models_other_failures_go_on_to_the_card(learner, tmp_path, on_the_model):
    project = Project(tmp_path)
    if_no_driver = '#if !__has_include("/usr/local/Ascend/driver/version.info")'
    lines = f"{if_no_driver}\n{on_the_model}\n#endif\n"
    project.replace(KERNEL, "using namespace", lines + "using namespace")
    spins = "spin" in on_the_model
    job = learner.grade(project.folder, time_limit=2 if spins else 60)
    assert stages_of(job)["precheck"] == stages_of(job)["run"] == "done"
    assert job["stopped_by"] is None
    assert spins or job["verdict"] == "accepted", job


def test_a_command_sees_one_chip_the_driver_and_the_toolkit_that_it_asked_for(learner, folder):
    script = (
        "echo /dev/davinci* /dev/hisi*; : >>/dev/davinci[0-9] && echo opened $STAND_IN_VERSION;"
        "touch /usr/local/Ascend/driver/lib64/x; . /usr/local/Ascend/ascend-toolkit/set_env.sh"
    )
    job = learner.wait(start_script(learner, folder, script, toolkit=NEW))
    log = learner.log(job)
    assert job["exit_code"] == 0, log
    assert "/dev/davinci6 /dev/davinci_manager /dev/hisi_hdc\n" in log
    assert f"opened {NEW}\n" in log and "Read-only file system" in log


def test_a_workspace_keeps_what_a_command_on_a_card_wrote(learner):
    workspace = Workspace(learner)
    workspace.shell("echo /dev/davinci[0-9] >seen; echo kept >~/note", backend="npu")
    assert workspace.shell("cat seen ~/note", backend="npu") == "/dev/davinci6\nkept\n"
    assert workspace.read(".npupool/npu/home/note") == "kept\n"


def test_two_workers_never_share_a_chip(site, learner, folder):
    second = site.start_worker("second", "--chips=6", toolkits=site.host.toolkits[:1])
    assert list(site.chips_of("second")) == ["6"]
    script = "echo in >>/dev/davinci[0-9]; sleep 0.5; echo out >>/dev/davinci[0-9]"
    users = [site.pool.add_user() for _ in range(6)]
    jobs = [(user, start_script(user, folder, script)) for user in users]
    assert [user.wait(job)["exit_code"] for user, job in jobs] == [0] * 6
    second.send_signal(signal.SIGINT)
    second.wait(DEADLINE_S)
    uses = [site.host.node(chip).read_text().split() for chip in CHIPS]
    assert sum(map(len, uses)) == 12
    assert all(use == ["in", "out"] * (len(use) // 2) for use in uses)


def test_builds_go_on_while_a_job_waits_for_a_chip_and_the_wait_is_free(site, learner, folder):
    with ExitStack() as held:
        for chip in CHIPS:
            lock = site.host.root / f"dev/shm/npupool-davinci{chip}.lock"
            fcntl.flock(held.enter_context(lock.open()), fcntl.LOCK_EX)
        waiting = start_script(learner, folder, "true")
        wait_until(lambda: "run" in stages_of(learner.job(waiting)))
        built = site.pool.add_user().grade(SOLUTION, kind="build", backend="npu")
        assert (built["verdict"], built["backend"]) == ("completed", "npu"), built
        learner.post(f"jobs/{waiting['id']}/cancel")
        job = learner.wait(waiting)
    assert (job["verdict"], job["card_seconds"]) == ("cancelled", 0)


def test_a_kernels_exception_is_put_into_words_and_blames_no_chip(site, learner):
    site.host.node(6).write_text("trap")
    job = learner.grade(SOLUTION, precheck=0)
    assert job["verdict"] == "runtime_error" and job["card_seconds"] > 0
    note = job["notes"][-1]
    assert "507035: A vector core" in note["message"] and "越界" in note["message_zh"]
    log = learner.log(job)
    assert "the stand-in failed, runtime result = 507035" in log and len(log) < 40_000
    assert "starts again" not in log


def test_a_command_cannot_talk_a_chip_into_being_sick(learner, folder):
    job = learner.wait(start_script(learner, folder, "echo error 507033; exit 80"))
    assert (job["verdict"], job["exit_code"]) == ("completed", 80) and job["card_seconds"] > 0


def test_a_sick_chips_job_is_tried_on_another_and_the_chip_can_recover(site, learner, folder):
    site.host.node(6).write_text("dying")
    job = learner.grade(SOLUTION, precheck=0)
    assert job["verdict"] == "accepted", job
    assert "the stand-in failed" in learner.log(job)
    run_ms = next(stage["wall_ms"] for stage in job["stages"] if stage["name"] == "run")
    assert 0 < learner.get("me").json["card_seconds_used"] == job["card_seconds"] <= run_ms / 1000
    chips = site.chips_of("first")
    assert chips["7"]["healthy"] and not chips["6"]["healthy"] and "507033" in chips["6"]["detail"]

    site.host.node(6).write_text("")

    def chip_of_next_job():
        return learner.log(learner.wait(start_script(learner, folder, "ls /dev; sleep 2")))

    wait_until(lambda: "davinci6" in chip_of_next_job())
