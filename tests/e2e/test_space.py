"""Each user's space on the disk: its limit, what counts, and freeing it."""

import hashlib
import os
import random
import socket

import pytest

from support import exams
from support.npuctl import npuctl, npuctl_json
from support.pool import wait_until
from support.scripted_worker import take_lease
from support.upkeep import is_stored, npud
from support.workspaces import Workspace, finish_with_changes

MIB = 1 << 20


@pytest.fixture
def small_pool(start_pool):
    started = start_pool(config="[storage]\nuser_mib = 4\n")
    yield started
    npud(started.data, "check")


def usage(viewer, **query):
    return viewer.get("storage", **query).expect(200)


def free(user, owner=None, **deletion):
    return user.post("storage/free", deletion, **({"user": owner.name} if owner else {}))


def junk(learner, size):
    job = learner.submit(os.urandom(size))
    take_lease(learner.pool).finish("invalid_submission")
    return job


def begin_upload(learner, size, more_headers=""):
    """Sends only the headers, and returns the socket and the first status."""
    client = socket.create_connection(("127.0.0.1", learner.pool.port))
    client.sendall(
        f"POST /api/v1/jobs HTTP/1.1\r\nHost: pool\r\nAuthorization: Bearer {learner.token}\r\n"
        f"Expect: 100-continue\r\nContent-Length: {size}\r\n{more_headers}\r\n".encode()
    )
    return client, int(client.recv(1024).split()[1])


def test_a_full_user_is_refused_alone_and_gets_room_back_by_deleting(small_pool):
    learner, other = small_pool.add_user(), small_pool.add_user()
    jobs = [junk(learner, size) for size in (MIB, 2 * MIB)]
    refusal = learner.post("jobs", os.urandom(2 * MIB)).expect(413)["detail"]
    assert "4 MiB" in refusal and "3.0 MiB of uploads" in refusal and "Delete" in refusal
    junk(other, 2 * MIB)

    listed = npuctl(learner.environment, "storage", "list").stdout
    assert listed.index(jobs[1]["id"]) < listed.index(jobs[0]["id"])
    freed = npuctl_json(learner.environment, "storage", "free", jobs[1]["id"])
    assert freed == {"freed_bytes": 2 * MIB, "used_bytes": MIB}
    assert learner.job(jobs[1])["verdict"] == "invalid_submission"
    junk(learner, 2 * MIB)
    assert npuctl_json(learner.environment, "storage", "free", "--all-jobs")["used_bytes"] == 0
    wait_until(lambda: len(list(small_pool.data.glob("blobs/*/*"))) == 1)
    npuctl(learner.environment, "storage", "free", status=2)


def test_uploads_in_flight_count_and_a_known_length_is_refused_before_its_body(small_pool):
    learner = small_pool.add_user()
    first, status = begin_upload(learner, 3 * MIB)
    with first:
        second, refused = begin_upload(learner, 2 * MIB)
        second.close()
        assert (status, refused) == (100, 413)
    wait_until(lambda: learner.post("jobs", bytes(2 * MIB)).status == 201)

    pieces = (os.urandom(MIB // 4) for _ in range(12))
    learner.post("jobs", pieces).expect(413)
    assert usage(learner)["used_bytes"] == 2 * MIB
    assert not list(small_pool.data.glob("incoming/*"))


def test_an_upload_sent_again_counts_once_and_a_repeated_request_is_answered(small_pool):
    learner = small_pool.add_user()
    upload = os.urandom(MIB)
    same = [learner.submit(upload) for _ in range(5)]
    assert usage(learner)["upload_bytes"] == MIB
    last, key = os.urandom(3 * MIB), {"Idempotency-Key": "last"}
    job = learner.post("jobs", last, key).expect(201)
    assert learner.post("jobs", last, key).expect(201)["id"] == job["id"]
    repeats = [begin_upload(learner, 3 * MIB, "Idempotency-Key: last\r\n") for _ in range(3)]
    assert [status for _, status in repeats] == [100, 100, 413]
    for client, _ in repeats:
        client.close()

    learner.post("jobs/cancel").expect(200)
    assert free(learner, jobs=[job["id"] for job in same[1:]]).expect(200)["freed_bytes"] == 0
    assert free(learner, jobs=[same[0]["id"]]).expect(200)["freed_bytes"] == MIB
    wait_until(lambda: not is_stored(small_pool, upload))


def test_nothing_that_an_exam_needs_goes_unasked_and_a_certificates_upload_never(small_pool):
    learner, admin = small_pool.add_user(), small_pool.admin
    failed, scored, certified = (exams.attempt(learner, score)["id"] for score in (0, 50, 100))
    practice = exams.attempt(learner, 100, query={"practice": 1})["id"]
    queued = exams.enter(learner)["id"]

    def needs():
        return {job["id"]: job["need"] for job in usage(admin, user=learner.name)["jobs"]}

    kept = {failed: "failed_attempt", scored: "attempt", certified: "certificate"}
    kept[queued] = "unfinished"
    for needed in kept:
        free(learner, jobs=[practice, needed]).expect(409)
    assert needs() == kept | {practice: None}
    free(learner, all_jobs=True).expect(200)
    free(admin, learner, all_jobs=True).expect(200)
    assert needs() == kept

    assert "only staff" in free(learner, jobs=[scored], attempts=True).expect(409)["detail"]
    free(learner, all_jobs=True, attempts=True).expect(200)
    assert needs().keys() == {scored, certified, queued}
    free(admin, learner, jobs=[certified], attempts=True).expect(409)
    free(admin, learner, all_jobs=True, attempts=True).expect(200)
    assert needs().keys() == {certified, queued}


def test_an_attempt_without_its_upload_can_still_earn_a_certificate(small_pool):
    learner = small_pool.add_user()
    exams.add_exam(small_pool)
    job = exams.attempt(learner, 50)
    free(small_pool.admin, learner, jobs=[job["id"]], attempts=True).expect(200)
    exams.change_exam(small_pool, pass_mark=50)
    assert exams.standing(learner)["certificate"]


def test_only_staff_see_or_free_anothers_space(small_pool):
    learner, other = small_pool.add_user(), small_pool.add_user()
    instructor = small_pool.add_user(role="instructor")
    job, workspace = junk(learner, 100), Workspace(learner, problem="sinh")
    other.get("storage", user=learner.name).expect(403)
    free(other, learner, all_jobs=True).expect(403)
    free(other, jobs=[job["id"]]).expect(404)
    free(other, workspaces=[workspace.id]).expect(404)
    free(instructor, small_pool.admin, all_jobs=True).expect(403)
    for bad in ({"jobs": "all"}, {"jobs": [1]}, {"job": []}, {"all_jobs": "yes"}):
        free(learner, **bad).expect(400)

    options = "--user", learner.name, "--workspace", workspace.id, job["id"]
    assert npuctl_json(instructor.environment, "storage", "free", *options)["used_bytes"] == 0
    act = small_pool.admin.get("admin/audit").expect(200)["items"][0]
    assert (act["user"], act["path"]) == (instructor.name, "/api/v1/storage/free")


def test_a_workspace_that_fills_most_of_the_space_runs_again_and_again(small_pool):
    learner = small_pool.add_user()
    workspace = Workspace(learner, problem="sinh")
    workspace.write("data.bin", os.urandom(3 * MIB))
    for round_number in range(6):
        workspace.start(**({"kind": "build"} if round_number % 2 else {"practice": 1}))
        workspace.write("notes.txt", "an edit while it runs" * (round_number + 1))
        take_lease(small_pool).finish("completed")
    assert workspace.send("PUT", "more.bin", bytes(2 * MIB)).status == 413
    workspace.write("data.bin", os.urandom(3 * MIB))
    assert usage(learner)["upload_bytes"] == 0
    wait_until(lambda: sum(f.stat().st_size for f in small_pool.data.glob("blobs/*/*")) < 4 * MIB)


def test_a_job_cannot_grow_a_workspace_past_the_space_and_a_moved_file_is_never_lost(small_pool):
    learner = small_pool.add_user()
    workspace, data = Workspace(learner), os.urandom(3 * MIB)
    workspace.write("old", data)
    job = workspace.start(kind="exec", command="true")
    changes = {"old": None, "note": b"fits", "dump": bytes(2 * MIB), "new": data}
    finish_with_changes(take_lease(small_pool), changes)
    assert workspace.kinds().keys() == {"new", "note"} and workspace.get("new").body == data
    (note,) = learner.job(job)["notes"]
    assert "did not keep dump" in note["message"] and "space is full" in note["message"]
    wait_until(lambda: not is_stored(small_pool, changes["dump"]))


def test_after_any_acts_the_disk_holds_just_what_is_counted(small_pool):
    draw = random.Random(7)
    learner = small_pool.add_user()
    workspace = Workspace(learner)
    contents = [bytes([number]) * (number + 1) * 1000 for number in range(8)]
    jobs = [junk(learner, 10)]

    def run_command():
        jobs.append(learner.submit(draw.choice(contents), kind="build"))
        lease = take_lease(small_pool)
        for _ in range(draw.randrange(3)):
            lease.client.request("PUT", f"{lease.path}/artifacts", draw.randbytes(99)).expect(204)
        if draw.random() < 0.3:
            lease.release().expect(204)
            lease = take_lease(small_pool)
        lease.finish("completed")

    acts = [
        run_command,
        lambda: workspace.write(draw.choice("abc"), draw.choice(contents)),
        lambda: workspace.send("DELETE", draw.choice("abc")),
        lambda: free(learner, jobs=[draw.choice(jobs)["id"]]).expect(200),
    ]
    for _ in range(120):
        draw.choice(acts)()
    npud(small_pool.data, "check")
    workspace.write("a", b"stays")
    assert free(learner, all_jobs=True).expect(200)["used_bytes"] == workspace.describe()["bytes"]
    versions = {entry["version"] for entry in workspace.describe()["entries"]}
    assert hashlib.sha256(b"stays").hexdigest() in versions
    wait_until(lambda: {blob.name for blob in small_pool.data.glob("blobs/*/*")} == versions)
