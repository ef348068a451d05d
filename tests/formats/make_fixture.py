"""`make data-fixture`: writes a small pool of the current format, and what it must show."""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from support.edits import SOLUTION
from support.pool import Pool
from support.upkeep import npud
from support.workspaces import Workspace

PASSWORD = "an old password"


def fill(pool):
    """Returns the two learners and their finished jobs."""
    alice = pool.add_user("alice", card_hours=2)
    bob = pool.add_user("bob", card_hours="unlimited")
    alice.request("PUT", "me/password", {"password": PASSWORD}).expect(204)
    jobs = [
        (alice, alice.grade(SOLUTION), "accepted"),
        (alice, alice.grade(b"not an archive"), "invalid_submission"),
        (bob, bob.grade(SOLUTION, kind="exec", command="sh -c 'echo 你好 | tee out'"), "completed"),
    ]
    assert all(job["verdict"] == verdict for _, job, verdict in jobs), jobs
    return alice, bob, [(user, job) for user, job, _ in jobs]


def record(user, path, *left_out):
    answer = user.get(path)
    assert answer.status == 200, answer.body
    body = answer.json if "json" in answer.headers["Content-Type"] else answer.text
    for key in left_out:
        del body[key]
    return {"token": user.token, "path": path, "body": body}


def record_answers(alice, bob, jobs):
    (certificate,) = alice.get("certificates").expect(200)["items"]
    answers = [record(user, path) for user in (alice, bob) for path in ("me", "quota")]
    for user, job in jobs:
        answers += [record(user, f"jobs/{job['id']}"), record(user, f"jobs/{job['id']}/log")]
    workspace = Workspace(bob)
    workspace.write("notes.txt", "笔记\n")
    answers.append(record(bob, f"{workspace.path}/file?path=notes.txt"))
    # The address holds the port.
    answers.append(record(alice, f"certificates/{certificate['id']}", "url"))
    return answers + [record(alice, "certificate-key")]


def main():
    with tempfile.TemporaryDirectory() as folder:
        pool = Pool(Path(folder), workers=1)
        try:
            alice, bob, jobs = fill(pool)
            pool.admin.post("admin/workers/local/drain").expect(200)
            queued = bob.submit(SOLUTION, kind="exec", command="true")
            contents = {
                "sign_in": {"name": alice.name, "password": PASSWORD},
                "queued_job": queued["id"],
                "answers": record_answers(alice, bob, jobs),
            }
        finally:
            pool.stop()
        with closing(sqlite3.connect(pool.data / "npupool.db")) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
        fixture = Path(__file__).parent / f"version-{version}"
        shutil.rmtree(fixture, ignore_errors=True)
        print(npud(pool.data, "backup", fixture / "data"), end="")
    (fixture / "data/npud.lock").unlink()
    text = json.dumps(contents, indent=1, ensure_ascii=False)
    (fixture / "contents.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
