"""Pushing problems, the versions that jobs record, replays and leaderboards."""

import sqlite3

import pytest

from support.problems import change_problem, copy_problem, problem_files, push
from support.scripted_worker import SINH_FOUND, take_lease


@pytest.fixture
def pool(start_pool):
    return start_pool()


def route(pool, **offer):
    """Returns the next job's lease and its assignment."""
    lease = take_lease(pool, **offer)
    return lease, lease.send("route", **SINH_FOUND).expect(200)


def test_a_push_makes_a_version_only_of_a_change_and_outlives_a_restart(pool, tmp_path):
    folder = copy_problem(tmp_path / "sinh")
    teacher = pool.add_user("teacher", role="instructor")
    assert push(teacher, folder).expect(200) == {"id": "sinh", "version": 1, "changed": False}
    change_problem(folder, title="Mended")
    assert push(teacher, folder).expect(201)["version"] == 2
    pool.stop()
    pool.start()
    shown = pool.add_user().get("problems/sinh").expect(200)
    assert (shown["title"], shown["version"]) == ("Mended", 2) and "reference" not in shown
    versions = teacher.get("admin/problems/sinh/versions").expect(200)["items"]
    assert [(each["version"], each["author"]) for each in versions] == [(2, "teacher"), (1, None)]
    first = teacher.get("admin/problems/sinh", version=1).expect(200)
    assert first["title"] != "Mended" and "sinh" in first["reference"]
    teacher.get("admin/problems/sinh", version=3).expect(404)


def test_an_upgrade_brings_a_new_version_of_a_shipped_problem(pool):
    pool.stop()
    with sqlite3.connect(pool.data / "npupool.db") as database:
        database.execute(
            "UPDATE problem_versions SET document = json_set(document, '$.title', 'Old')"
            " WHERE problem = 'tanh'"
        )
    pool.start()
    versions = {each["id"]: each["version"] for each in pool.admin.get("problems").json["items"]}
    assert (versions["tanh"], versions["sinh"]) == (2, 1)


@pytest.mark.parametrize(
    "name, changes, cause",
    [
        ("Bad", {}, "lower-case"),
        ("other", {}, "already the default"),
        ("sinh", {"reference.py": None}, "sinh/reference.py"),
        ("sinh", {"problem.json": "{"}, "sinh/problem.json"),
        ("sinh", {"starter/../x": ""}, "relative paths"),
        ("sinh", {"starter//etc/x": ""}, "relative paths"),
    ],
)
def test_a_bad_push_names_its_cause(pool, tmp_path, name, changes, cause):
    before = pool.admin.get("problems").json
    files = problem_files(copy_problem(tmp_path / "sinh")) | changes
    answer = pool.admin.request("PUT", f"admin/problems/{name}", {"files": files})
    assert cause in answer.expect(400)["detail"]
    assert pool.admin.get("problems").json == before


def test_a_replay_has_the_version_and_seed_that_no_learner_sees(pool, tmp_path):
    learner = pool.add_user()
    job = learner.submit(b"upload")
    pool.admin.post(f"admin/jobs/{job['id']}/replay").expect(409)
    lease, first = route(pool)
    lease.finish()
    push(pool.admin, copy_problem(tmp_path / "sinh", precision="mixed_tolerance")).expect(201)

    replay = pool.admin.post(f"admin/jobs/{job['id']}/replay").expect(201)
    lease, again = route(pool)
    assert again == first and lease.client.get(f"{lease.path}/upload").body == b"upload"
    assert (replay["replay_of"], pool.admin.job(replay)["problem_version"]) == (job["id"], 1)
    learner.get(f"jobs/{replay['id']}").expect(404)

    later = learner.submit(b"upload", seed=first["seed"], problem_version=1)
    fresh = route(pool)[1]
    assert fresh["seed"] != first["seed"] and learner.job(later)["problem_version"] == 2
    assert first["seed"] not in learner.get(f"jobs/{job['id']}").text + learner.get("jobs").text


def finish_timed(pool, user, times, verdict="accepted", backend="cpu", chip="Ascend910B1", **query):
    offer = {"backend": backend, "socs": [chip], "worker": backend + chip}
    take_lease(pool, **offer)
    job = user.submit(b"upload", backend=backend, soc=chip, **query)
    cases = [{"name": "case", "kernel_us": time} for time in times]
    route(pool, **offer)[0].finish(verdict, cases=cases)
    return job["id"]


def boards(user, **query):
    items = user.get("problems/sinh/leaderboards", **query).expect(200)["items"]
    return {
        (board["soc"], board["timing"]): [
            (entry["rank"], entry["user"], entry["kernel_us"], entry["job"])
            for entry in board["entries"]
        ]
        for board in items
    }


def test_leaderboards_keep_chips_and_timings_apart(pool, tmp_path):
    ann, bo, cy = (pool.add_user(name) for name in ("ann", "bo", "cy"))
    finish_timed(pool, ann, [9, 9])
    finish_timed(pool, ann, [3, 4])
    finish_timed(pool, bo, [4, 3])
    own = finish_timed(pool, cy, [5, 5])
    finish_timed(pool, cy, [1, 1], verdict="wrong_answer")
    finish_timed(pool, cy, [1], practice=1)
    finish_timed(pool, cy, [1, None])
    finish_timed(pool, pool.admin, [1, 1], label="mailed.zip")
    finish_timed(pool, bo, [1, 2], backend="npu")
    finish_timed(pool, ann, [2, 2], chip="Ascend310P3")
    expected = {
        ("Ascend310P3", "estimated"): [(1, "ann", 4, None)],
        ("Ascend910B1", "estimated"): [(1, "ann", 7, None), (1, "bo", 7, None), (3, "cy", 10, own)],
        ("Ascend910B1", "measured"): [(1, "bo", 3, None)],
    }
    assert boards(cy) == expected
    short = boards(cy, soc="910b1", timing="estimated", limit=1)
    assert short == {("Ascend910B1", "estimated"): [(1, "ann", 7, None), (3, "cy", 10, own)]}

    folder = copy_problem(tmp_path / "sinh", title="Reworded")
    push(pool.admin, folder).expect(201)
    assert boards(cy) == expected
    change_problem(folder, precision="mixed_tolerance")
    push(pool.admin, folder).expect(201)
    assert boards(cy) == {}


def test_only_staff_label_jobs(pool):
    pool.add_user().post("jobs", b"upload", label="someone else").expect(403)
