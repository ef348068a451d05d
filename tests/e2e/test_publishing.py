"""What a new version will change, going back to an old one, and drafts that a worker checks."""

import json
import os
import pty
import sqlite3

import pytest

from support import exams
from support.edits import KERNEL, SOLUTION
from support.npuctl import finish, npuctl, npuctl_json, start_npuctl
from support.problems import (
    add_wrong,
    change_problem,
    copy_bare_problem,
    copy_problem,
    folder_files,
    problem_files,
    push,
)
from support.scripted_worker import take_lease

TIMED = [{"name": "exam", "verdict": "accepted", "kernel_us": 3}]


@pytest.fixture
def pool(start_pool):
    return start_pool()


def preview(pool, folder):
    body = {"files": problem_files(folder)}
    return pool.admin.post(f"admin/problems/{folder.name}/changes", body).expect(200)


def version(pool, name="sinh"):
    return pool.admin.get(f"problems/{name}").json.get("version")


def add_draft(user, folder, **more):
    return user.post(f"admin/problems/{folder.name}/drafts", {"files": folder_files(folder)} | more)


def publish(user, draft, **body):
    return user.post(f"admin/drafts/{draft['id']}/publish", body)


def ranked(pool):
    boards = pool.admin.get("problems/sinh/leaderboards").json["items"]
    return [entry["user"] for board in boards for entry in board["entries"]]


def test_a_preview_says_what_differs_and_what_it_touches(pool, tmp_path):
    exams.add_exam(pool, title="Spring camp")
    exams.add_exam(pool, id="other", problems=["tanh"])
    exams.attempt(pool.add_user("ann"), 100, cases=TIMED)
    folder = copy_problem(tmp_path / "sinh")
    assert not preview(pool, folder)["changed"]
    assert preview(pool, copy_problem(tmp_path / "new"))["replaces"] == 0

    (folder / "statement.md").write_text("Reworded")
    (folder / "starter/NOTES.md").write_text("Read me")
    changes = preview(pool, folder)
    assert [each["part"] for each in changes["differences"]] == ["statement", "starter"]
    assert (changes["grading_changes"], changes["leaving_leaderboards"]) == (False, 0)
    assert {exam["results_graded_otherwise"] for exam in changes["exams"]} == {0}

    case = {"name": "short", "inputs": {"x": {"shape": [8], "range": [1, 2]}}}
    change_problem(folder, precision="mixed_tolerance", cases=[case])
    changes = preview(pool, folder)
    told = " ".join(each["message"] for each in changes["differences"] + changes["effects"])
    for words in 'to "mixed_tolerance"', "added: short", "removed: exam", '"Spring camp"':
        assert words in told
    assert (changes["grading_changes"], changes["leaving_leaderboards"]) == (True, 1)
    touched = {exam["id"]: exam["results_graded_otherwise"] for exam in changes["exams"]}
    assert touched == {exams.OPEN_EXAM: 1, "camp": 1} and version(pool) == 1


def test_a_restored_version_brings_back_its_grading_and_leaderboards(pool, tmp_path):
    exams.attempt(pool.add_user("ann"), 100, cases=TIMED)
    first = pool.admin.get("admin/problems/sinh").json
    folder = copy_problem(tmp_path / "sinh", precision="mixed_tolerance")
    pushed = npuctl(pool.admin.environment, "problem", "push", folder, "--no-check").stdout
    assert "precision rule changes" in pushed and "npuctl problem restore sinh 1" in pushed
    assert ranked(pool) == []

    restore = pool.admin.environment, "problem", "restore", "sinh"
    shown = npuctl_json(*restore, "1", "--dry-run")
    assert (shown["changes"]["returning_to_leaderboards"], version(pool)) == (1, 2)
    assert npuctl_json(*restore, "1")["version"] == 3
    assert pool.admin.get("admin/problems/sinh").json == first | {"version": 3}
    assert ranked(pool) == ["ann"]
    assert pool.admin.get("admin/problems/sinh/versions").json["items"][0]["restores"] == 1
    assert not npuctl_json(*restore, "1")["changed"]
    npuctl(*restore, "9", status=3)
    npuctl(*restore, "first", status=2)

    pool.stop()
    with sqlite3.connect(pool.data / "npupool.db") as database:
        database.execute(
            "UPDATE problem_versions SET document = json_set(document, '$.title', 'Before upgrade')"
            " WHERE problem = 'sinh'"
        )
        database.execute("DELETE FROM problem_versions WHERE problem = 'sinh' AND version = 2")
    pool.start()
    assert pool.admin.get("problems/sinh").json["title"] == first["title"]


def test_the_order_of_keys_is_no_change(pool, tmp_path):
    exams.attempt(pool.add_user("ann"), 100, cases=TIMED)
    folder = copy_problem(tmp_path / "sinh")
    for path in folder / "problem.json", folder / "operator.json":
        turned = json.loads(path.read_bytes(), object_pairs_hook=lambda pairs: dict(pairs[::-1]))
        path.write_text(json.dumps(turned))
    push(pool.admin, folder).expect(200)
    change_problem(folder, title="Reworded")
    assert not preview(pool, folder)["grading_changes"]
    push(pool.admin, folder).expect(201)
    assert ranked(pool) == ["ann"]


def test_restoring_cannot_give_an_operator_two_defaults(pool, tmp_path):
    push(pool.admin, copy_problem(tmp_path / "sinh", default=False)).expect(201)
    push(pool.admin, copy_problem(tmp_path / "mine", default=True)).expect(201)
    answer = pool.admin.post("admin/problems/sinh/restore", {"version": 1})
    assert "already the default" in answer.expect(409)["detail"]


@pytest.mark.parametrize("typed, status, after", [(b"\n", 1, 1), (b"y\n", 0, 2)])
def test_a_terminal_is_asked_before_a_problem_is_replaced(pool, tmp_path, typed, status, after):
    folder = copy_problem(tmp_path / "sinh", title="Mine")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed)
    arguments = pool.admin.environment, "problem", "push", folder, "--no-check"
    process = start_npuctl(*arguments, stdin=terminal, stderr=terminal)
    assert 'to "Mine"' in finish(process, status, typed=None).stdout
    os.close(keyboard)
    os.close(terminal)
    assert version(pool) == after


def test_a_draft_goes_live_only_after_a_worker_has_checked_it(start_pool, tmp_path):
    pool = start_pool(workers=1)
    teacher, learner = pool.add_user(role="instructor", card_hours=0), pool.add_user()
    folder = copy_bare_problem(tmp_path / "mine")
    add_wrong(folder, "drops-tail", "offset < length;", "offset + tileLength <= length;")
    draft = add_draft(teacher, folder, seeds=2).expect(201)
    checks = teacher.wait(draft)["stages"][0]["checks"]
    local = npuctl_json(teacher.environment, "problem", "check", folder, "--seeds", "2", status=1)
    assert [(c["name"], c["outcome"]) for c in checks] == [
        (c["name"], c["outcome"]) for c in local["checks"]
    ]
    publish(teacher, draft).expect(409)
    assert version(pool, "mine") is None

    ragged = {"name": "ragged", "inputs": {"x": {"shape": [63, 69], "range": [1, 5]}}}
    change_problem(folder, cases=[ragged])
    mended = add_draft(teacher, folder, seeds=2).expect(201)
    assert [each["id"] for each in teacher.get("admin/drafts").json["items"]] == [mended["id"]]
    job = teacher.wait(mended)
    assert (job["verdict"], job["card_seconds"], version(pool, "mine")) == ("accepted", 0, None)
    assert publish(teacher, mended, replaces=0).expect(201)["version"] == 1
    teacher.get(f"admin/drafts/{mended['id']}").expect(404)
    assert learner.grade(SOLUTION, problem="mine")["verdict"] == "accepted"

    for path in "", "/log", "/events":
        learner.get(f"jobs/{mended['id']}{path}").expect(404)
    for shown in learner.get("problems/mine"), teacher.get("admin/problems/mine"):
        assert "fallingBuffer" in (SOLUTION / KERNEL).read_text()
        assert "fallingBuffer" not in shown.text and "drops-tail" not in shown.text


def test_a_draft_waits_through_a_restart_and_replaces_only_what_was_shown(pool, tmp_path):
    draft = add_draft(pool.admin, copy_problem(tmp_path / "a/sinh", title="Mine")).expect(201)
    publish(pool.admin, draft).expect(409)
    pool.stop()
    pool.start()
    take_lease(pool).finish("accepted")
    assert pool.admin.get(f"admin/drafts/{draft['id']}").json["changes"]["replaces"] == 1
    push(pool.admin, copy_problem(tmp_path / "b/sinh", title="Theirs")).expect(201)
    assert "version 2 by now" in publish(pool.admin, draft, replaces=1).expect(409)["detail"]
    assert publish(pool.admin, draft, replaces=2).expect(201)["version"] == 3


def test_a_draft_needs_staff_and_a_solution_and_can_be_discarded(pool, tmp_path):
    folder = copy_problem(tmp_path / "mine")
    learner = pool.add_user()
    add_draft(learner, folder).expect(403)
    learner.post("jobs", b"{}", kind="check").expect(400)
    for changed, cause in (problem_files(folder), "mine/solution"), (
        folder_files(folder) | {"wrong/a/b.cpp": 7},
        "must be a text",
    ):
        assert cause in add_draft(pool.admin, folder, files=changed).expect(400)["detail"]
    draft = add_draft(pool.admin, folder).expect(201)
    pool.admin.request("DELETE", f"admin/drafts/{draft['id']}").expect(204)
    assert pool.admin.job(draft)["verdict"] == "cancelled"
    assert pool.admin.get("admin/drafts").json["items"] == []


@pytest.mark.parametrize("where", [[], ["--local"]], ids=["pool", "local"])
def test_a_starter_remembers_its_problem(start_pool, tmp_path, where):
    user = start_pool(workers=0 if where else 1).add_user().environment
    npuctl(user, "init", "sinh-any", tmp_path, *where)
    submit = user, "submit", tmp_path, "--practice", *where
    assert npuctl_json(*submit, status=1)["problem"] == "sinh-any"
    assert npuctl_json(*submit, "--problem", "sinh", status=1)["problem"] == "sinh"
