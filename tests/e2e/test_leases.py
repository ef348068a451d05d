"""The server's side of the worker protocol, and what users see of it."""

import json
import random
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.pool import wait_until
from support.scripted_worker import SINH_FOUND, take_lease, worker_client


@pytest.fixture
def pool(start_pool):
    return start_pool(config="[jobs]\nlease_seconds = 600")


def read_events(response):
    """Yields (name, id, data)."""
    fields = {}
    for line in response:
        name, _, value = line.decode().rstrip("\n").partition(": ")
        if name:
            fields[name] = value
        elif fields:
            yield fields["event"], fields.get("id"), json.loads(fields["data"])
            fields = {}


def test_each_job_goes_to_one_waiting_worker(pool, learner):
    with ThreadPoolExecutor(6) as threads:
        leases = [threads.submit(take_lease, pool, wait=300) for _ in range(6)]
        ids = [learner.submit(b"a")["id"] for _ in range(6)]
    assert sorted(lease.result().job["id"] for lease in leases) == sorted(ids)


def test_jobs_are_leased_oldest_first_and_asking_twice_takes_one(pool, learner):
    first, second = learner.submit(b"a"), learner.submit(b"b")
    lease = take_lease(pool)
    assert lease.job["id"] == lease.take().job["id"] == first["id"]
    assert learner.job(second)["state"] == "queued"
    lease.release().expect(204)
    assert take_lease(pool).job["id"] == first["id"]


def test_a_worker_that_died_waiting_gets_no_job(pool, learner):
    offer = json.dumps({"worker": "w", "backend": "cpu", "socs": ["910B1"], "toolkits": ["model"]})
    with socket.create_connection(("127.0.0.1", pool.port)) as connection:
        connection.sendall(
            f"PUT /api/v1/worker/leases/{'0' * 32}?wait=300 HTTP/1.1\r\nHost: pool\r\n"
            f"Authorization: Bearer {worker_client(pool).token}\r\n"
            f"Content-Length: {len(offer)}\r\n\r\n{offer}".encode()
        )
        wait_until(lambda: pool.admin.get("admin/workers").json["items"])
    job = learner.submit(b"a")
    assert learner.job(job, wait=0.1)["state"] == "queued"


def test_a_silent_worker_loses_its_job_and_its_late_result_is_refused(start_pool):
    pool = start_pool(config="[jobs]\nlease_seconds = 3")
    learner = pool.add_user()
    job = learner.submit(b"a")
    late = take_lease(pool)
    late.send("heartbeat").expect(200)
    take_lease(pool, wait=300).send("heartbeat").expect(200)
    late.send("result", verdict="accepted", device_us=1e6).expect(410)
    late.send("heartbeat").expect(410)
    job = learner.wait(job)
    assert (job["verdict"], job["card_seconds"]) == ("system_error", 0)


def test_heartbeats_keep_a_lease_past_its_term(start_pool):
    pool = start_pool(config="[jobs]\nlease_seconds = 3")
    pool.add_user().submit(b"a")
    lease = take_lease(pool)
    for _ in range(4):
        assert lease.send("heartbeat").expect(200) == {"cancel": False}
    lease.finish()


def test_a_lease_outlives_the_server(pool, learner):
    job = learner.submit(b"a")
    lease = take_lease(pool)
    lease.send("progress", log="before ", log_offset=0).expect(204)
    pool.stop(signal.SIGKILL)
    pool.start()
    lease.send("progress", log="before after", log_offset=0).expect(204)
    lease.send("result", verdict="splendid").expect(400)
    lease.finish(device_us=1e6, score=100)
    lease.send("result", verdict="wrong_answer", device_us=1e6).expect(410)
    assert (learner.job(job)["verdict"], learner.log(job)) == ("accepted", "before after")
    assert learner.get("me").json["card_seconds_used"] == 0.1


def test_a_cancel_answers_the_waiting_heartbeat(pool, learner):
    job = learner.submit(b"a")
    lease = take_lease(pool)
    with ThreadPoolExecutor(1) as threads:
        beat = threads.submit(lease.send, "heartbeat")
        assert learner.post(f"jobs/{job['id']}/cancel").expect(200)["state"] == "running"
    assert beat.result().expect(200) == {"cancel": True}
    lease.release().expect(204)
    assert learner.job(job)["verdict"] == "cancelled"


def test_routing_picks_the_problem_and_a_fresh_secret_seed(pool, learner):
    seeds = set()
    for _ in range(2):
        job = learner.submit(b"a", time_limit=7)
        assignment = take_lease(pool).send("route", **SINH_FOUND).expect(200)
        assert (assignment["problem"]["id"], assignment["time_limit_s"]) == ("sinh", 7)
        job = learner.job(job)
        assert (job["problem"], job["soc"], job["backend"]) == ("sinh", "Ascend910B1", "cpu")
        assert assignment["seed"] not in json.dumps(job)
        seeds.add(assignment["seed"])
    assert len(seeds) == 2


def test_another_operator_is_an_invalid_submission(pool, learner):
    job = learner.submit(b"a", problem="tanh")
    take_lease(pool).send("route", **SINH_FOUND).expect(204)
    job = learner.job(job)
    assert job["verdict"] == "invalid_submission"
    assert "TanhCustom" in job["message"] and "SinhCustom" in job["message_zh"]


def test_a_job_waits_for_a_worker_with_its_chip(pool, learner):
    small, large = ({"backend": "npu", "socs": [soc]} for soc in ("Ascend310P3", "Ascend910B3"))
    assert take_lease(pool, **large).job is None
    job = learner.submit(b"a")
    take_lease(pool, **small).send("route", **SINH_FOUND).expect(204)
    assert learner.job(job)["state"] == "queued"
    assert take_lease(pool, **small).job is None
    assert take_lease(pool, socs=["Ascend910B3"]).job is None
    assert take_lease(pool, **large).send("route", **SINH_FOUND).json["soc"] == "Ascend910B3"


def test_events_come_as_they_happen(pool, learner):
    job = learner.submit(b"a")
    with learner.open("GET", f"jobs/{job['id']}/events") as response:
        assert response.headers["Content-Type"] == "text/event-stream"
        events = read_events(response)
        assert next(events) == ("job", None, job)
        lease = take_lease(pool)
        assert next(events)[2]["state"] == "running"
        stages = [{"name": "unpack", "state": "running"}]
        lease.send("progress", stages=stages, log="\n\nevent: job\n").expect(204)
        assert next(events) == ("log", "13", "\n\nevent: job\n")
        assert next(events)[2]["stages"] == stages
        lease.finish()
        assert list(events) == [("job", None, learner.job(job))]


def test_a_log_arrives_once_and_whole_from_any_piece(pool, learner):
    generator = random.Random(2)
    job = learner.submit(b"a")
    lease = take_lease(pool)
    log = ""
    for _ in range(10):
        piece = "".join(generator.choices('a\n"é算😀', k=generator.randrange(20_000)))
        for _ in range(generator.randint(1, 2)):
            lease.send("progress", log=piece, log_offset=len(log.encode())).expect(204)
        log += piece
    lease.finish()
    assert learner.log(job) == log and not any((pool.data / "logs").iterdir())

    def pieces(headers=()):
        with learner.open("GET", f"jobs/{job['id']}/events", headers=headers) as response:
            return [(end, text) for name, end, text in read_events(response) if name == "log"]

    first, *rest = pieces()
    assert rest and "".join(text for _, text in [first, *rest]) == log
    assert pieces({"Last-Event-ID": first[0]}) == rest
    assert learner.get(f"jobs/{job['id']}/log", offset=first[0]).text == log[len(first[1]):]


def test_the_server_stops_cleanly_while_clients_wait(pool, learner):
    job = learner.submit(b"a")
    with learner.open("GET", f"jobs/{job['id']}/events") as response:
        assert next(read_events(response))[0] == "job"
        pool.stop()
    assert pool.process.returncode == 0
