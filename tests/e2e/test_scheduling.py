"""Whose job goes next, on which worker, and what a waiting job is told."""

import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from support.npuctl import npuctl, npuctl_json
from support.pool import wait_until
from support.scripted_worker import SINH_FOUND, take_lease

CARD = {"worker": "card", "backend": "npu", "socs": ["Ascend910B3"], "toolkits": ["8.1", "8.0"]}


@pytest.fixture
def pool(start_pool):
    return start_pool(config="[jobs]\nlease_seconds = 600\nmax_running_per_user = 2")


def use(pool, user, seconds):
    user.submit(b"a", time_limit=600)
    take_lease(pool).finish(device_us=seconds * 1e6)


def drain_queue(pool):
    """Runs the queue on one slot, and returns the jobs' ids."""
    order = []
    while (lease := take_lease(pool)).job:
        order.append(lease.job["id"])
        lease.finish()
    return order


def test_the_lighter_user_goes_first_even_after_a_restart(pool):
    heavy, light = pool.add_user(), pool.add_user()
    use(pool, heavy, 100)
    use(pool, light, 1)
    later, sooner = heavy.submit(b"a"), light.submit(b"a")
    pool.stop(signal.SIGKILL)
    pool.start()
    assert [heavy.job(later)["waiting"]["place"], light.job(sooner)["waiting"]["place"]] == [2, 1]
    assert drain_queue(pool) == [sooner["id"], later["id"]]


def test_old_use_is_forgotten(start_pool):
    pool = start_pool(config="[jobs]\nuse_half_life_hours = 0.0001")
    early, recent = pool.add_user(), pool.add_user()
    use(pool, early, 2)
    time.sleep(2 * 0.36)
    use(pool, recent, 1)
    later, sooner = recent.submit(b"a"), early.submit(b"a")
    assert drain_queue(pool) == [sooner["id"], later["id"]]


def test_a_flood_delays_even_a_heavier_user_by_one_job(pool):
    heavy, flooder = pool.add_user(), pool.add_user()
    use(pool, heavy, 100)
    flood = [flooder.submit(b"a")["id"] for _ in range(20)]
    running = take_lease(pool)
    job = heavy.submit(b"a")
    running.finish()
    assert drain_queue(pool) == [job["id"], *flood[1:]]


def test_a_higher_class_goes_before_all_else(pool, learner):
    ids = [learner.submit(b"a")["id"] for _ in range(3)]
    pool.stop()
    with closing(sqlite3.connect(pool.data / "npupool.db")) as database, database:
        database.executemany("UPDATE jobs SET priority = ? WHERE id = ?", zip([-1, 0, 1], ids))
    pool.start()
    assert drain_queue(pool) == ids[::-1]


def test_a_waiting_job_says_why(pool, learner):
    jobs = [learner.submit(b"a") for _ in range(4)]
    assert [job["waiting"]["place"] for job in jobs] == [1, 2, 3, 4]
    assert jobs[0]["waiting"]["reason"] == "no_worker"
    first = take_lease(pool)
    assert learner.job(jobs[0])["waiting"] is None
    assert learner.job(jobs[3])["waiting"]["reason"] == "turn"
    assert take_lease(pool).job and not take_lease(pool).job
    assert learner.job(jobs[3])["waiting"]["reason"] == "running_limit"
    status = npuctl(learner.environment, "status", jobs[3]["id"]).stdout
    assert "place 2 in the queue. You are at the limit of 2" in status
    with ThreadPoolExecutor(1) as threads:
        sleeper = threads.submit(take_lease, pool, wait=300)
        first.finish()
    assert sleeper.result().job["id"] == jobs[2]["id"]


def test_what_the_pool_has_never_had_is_refused_with_the_choices(pool, learner):
    def refusal(**asked):
        return learner.post("jobs", b"a", **asked).expect(400)["detail"]

    take_lease(pool, **CARD)
    assert refusal(backend="cpu").endswith("for the backend: npu.")
    assert refusal(kind="exec", command="true").endswith("for the backend: npu.")
    assert refusal(soc="ascend310p").endswith("for the chip: Ascend910B3.")
    assert refusal(toolkit="7.0").endswith("for the toolkit: 8.1, 8.0.")
    pool.stop()
    pool.start()
    job = learner.submit(b"a", soc="ascend910b", toolkit="8.0")
    assert job["waiting"]["reason"] == "no_worker"


def test_jobs_match_workers_by_toolkit(pool, learner):
    take_lease(pool, **CARD)
    old, usual = learner.submit(b"a", toolkit="8.0"), learner.submit(b"a")
    assert take_lease(pool, **CARD | {"toolkits": ["8.1"]}).job["id"] == usual["id"]
    assert take_lease(pool, **CARD).job["toolkit"] == "8.0"
    assert [learner.job(job)["toolkit"] for job in (old, usual)] == ["8.0", "8.1"]


def test_only_grading_takes_a_card_unasked(pool, learner, tmp_path):
    take_lease(pool, **CARD)
    take_lease(pool, socs=["Ascend910B1", "Ascend310B1"])
    assert learner.submit(b"a")["backend"] == "npu"
    (tmp_path / "upload").write_text("a")
    npuctl(learner.environment, "submit", tmp_path / "upload", "--no-precheck", "--no-wait")
    assert take_lease(pool).job is None
    leases = [take_lease(pool, **CARD) for _ in range(2)]
    assert [lease.job["precheck"] for lease in leases] == [True, False]
    leases[0].finish()
    assert learner.submit(b"a", kind="test")["backend"] == "cpu"
    assert learner.submit(b"a", soc="Ascend310B1")["backend"] is None
    assert take_lease(pool, **CARD).job is None


def test_a_sick_chips_job_is_tried_again_uncharged_but_not_for_ever(pool, learner):
    job = learner.submit(b"a")
    for _ in range(3):
        lease = take_lease(pool, **CARD)
        lease.send("route", **SINH_FOUND).expect(200)
        lease.finish("runtime_error", device_us=1e6, sick_chip="0: Critical")
    job = learner.job(job)
    assert (job["verdict"], job["card_seconds"]) == ("system_error", 0)

    learner.submit(b"a")
    chips = [{"id": "0", "soc": "Ascend910B3", "healthy": False, "detail": "Critical"}]
    assert take_lease(pool, **CARD | {"socs": [], "chips": chips}).job is None
    listing = npuctl(pool.admin.environment, "admin", "workers").stdout
    assert "Chip 0 of card is set aside: Critical" in listing


def test_a_drained_worker_finishes_its_job_and_takes_none_until_it_is_resumed(pool, learner):
    def act(action):
        return npuctl_json(pool.admin.environment, "admin", "workers", action, "scripted")["state"]

    learner.submit(b"a")
    lease = take_lease(pool)
    assert act("drain") == "draining"
    lease.finish()
    job = learner.submit(b"a")
    pool.stop()
    pool.start()
    assert take_lease(pool).job is None and act("drain") == "drained"
    assert learner.job(job)["waiting"]["reason"] == "no_worker"
    with ThreadPoolExecutor(1) as threads:
        sleeper = threads.submit(take_lease, pool, wait=300)
        act("resume")
    assert sleeper.result().job["id"] == job["id"]
    pool.admin.post("admin/workers/nobody/drain").expect(404)


def test_a_slot_that_is_drained_in_its_sleep_passes_its_call_on(pool, learner):
    def has_come(name):
        return name in [worker["name"] for worker in pool.admin.get("admin/workers").json["items"]]

    with ThreadPoolExecutor(2) as threads:
        drained = threads.submit(take_lease, pool, worker="drained", wait=300)
        wait_until(lambda: has_come("drained"))
        other = threads.submit(take_lease, pool, worker="other", wait=300)
        wait_until(lambda: has_come("other"))
        pool.admin.post("admin/workers/drained/drain").expect(200)
        assert learner.submit(b"a")["id"] == other.result(60).job["id"]
        pool.admin.post("admin/workers/drained/resume").expect(200)
        assert learner.submit(b"a")["id"] == drained.result(60).job["id"]


def test_forgetting_the_last_card_ends_the_default(pool, learner):
    take_lease(pool, **CARD)
    take_lease(pool)
    pool.admin.post("admin/workers/card/forget").expect(409)
    pool.stop()
    pool.start()
    assert pool.admin.get("admin/workers").json["items"][0]["state"] == "absent"
    pool.admin.post("admin/workers/card/forget").expect(200)
    assert learner.submit(b"a")["id"] == take_lease(pool).job["id"]


def test_uploads_leave_room_on_the_disk(start_pool):
    pool = start_pool(config="[server]\nmin_free_mib = 1000000000")
    learner = pool.add_user()
    assert "disk is full" in learner.post("jobs", b"a").expect(507)["detail"]
    assert learner.get("jobs").json["items"] == []
