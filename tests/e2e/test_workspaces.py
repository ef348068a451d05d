"""Workspaces: their files, their limits, and what jobs leave in them."""

import io
import random
import tarfile
import zipfile

import pytest

from support.paths import ROOT
from support.pool import pack
from support.workspaces import Workspace

SINH = ROOT / "kernels/problems/sinh"
KERNEL = "op_kernel/sinh_custom.cpp"


@pytest.fixture
def workspace(learner):
    return Workspace(learner)


def upload(workspace, archive):
    job = workspace.user.post(f"{workspace.path}/archive", archive).expect(201)
    return workspace.user.wait(job)


def test_a_starter_is_edited_and_passes(learner):
    workspace = Workspace(learner, problem="sinh-any")
    starter = learner.get("problems/sinh-any").expect(200)["starter"]
    assert {path: workspace.read(path) for path in workspace.kinds()} == starter
    assert learner.get("me").json["card_seconds_used"] == 0

    solution = ROOT / "kernels/problems/sinh-any/solution"
    for path in starter.keys() - {"npupool.json"}:
        workspace.write(path, (solution / path).read_bytes())
    job = workspace.run(practice=1)
    assert (job["verdict"], job["problem"]) == ("accepted", "sinh-any")
    assert (job["workspace"], workspace.describe()["last_job"]) == (workspace.id, job["id"])


def test_a_stale_write_is_refused(workspace):
    first = workspace.send("PUT", "a.txt", "one", {"If-None-Match": "*"})
    read = {"If-Match": first.headers["ETag"]}
    assert first.headers["ETag"] == '"%s"' % first.expect(201)["version"]
    workspace.send("PUT", "a.txt", "two", read).expect(200)
    for method in "PUT", "DELETE":
        workspace.send(method, "a.txt", "three", read).expect(412)
        workspace.send(method, "a.txt", "three", {}).expect(428)
    workspace.send("PUT", "a.txt", "three", {"If-None-Match": "*"}).expect(412)
    assert workspace.read("a.txt") == "two"
    workspace.send("DELETE", "a.txt").expect(204)
    workspace.send("PUT", "a.txt", "four", read).expect(412)


def test_any_bytes_come_back_as_a_download_and_outlive_a_restart(start_pool):
    pool = start_pool()
    workspace = Workspace(pool.add_user(), name='我的 "工程"')
    files = {"空": b"", "a b/<i>.html": b"<script>", "x.bin": random.Random(1).randbytes(99999)}
    for path, content in files.items():
        workspace.write(path, content)
    pool.stop()
    pool.start()
    for path, content in files.items():
        answer = workspace.get(path)
        assert answer.body == content
        assert answer.headers["Content-Disposition"].startswith("attachment")
    archive = workspace.user.get(f"{workspace.path}/archive")
    assert archive.headers.get_filename() == '我的 "工程".tar.gz'
    with tarfile.open(fileobj=io.BytesIO(archive.body)) as tar:
        assert {entry.name: tar.extractfile(entry).read() for entry in tar} == files


def test_paths_stay_a_tree(workspace):
    for path in "", "/a", "a/", "a//b", "../a", "a/./b", "a\\b", "a\nb", "x" * 256, ".npupool/a":
        workspace.send("PUT", path, "").expect(400)
    for path in "src/a.cpp", "src.txt", "src0":
        workspace.write(path, path)
    workspace.send("PUT", "src", "").expect(409)
    workspace.send("PUT", "src/a.cpp/b", "").expect(409)

    def move(source, target):
        return workspace.user.post(f"{workspace.path}/move", {"from": source, "to": target}).status

    refused = [move("src", target) for target in ("src0", "src/in", "src0/in", "..")]
    assert refused == [409, 409, 409, 400]
    assert (move("absent", "b"), move("src", "lib/deep")) == (404, 204)
    assert workspace.read("lib/deep/a.cpp") == "src/a.cpp"
    workspace.send("DELETE", "lib", headers={}).expect(204)
    assert list(workspace.kinds()) == ["src.txt", "src0"]


def test_a_workspace_is_its_owners_alone(pool, workspace):
    workspace.write("a", "secret")
    for other in pool.add_user(), pool.admin:
        assert workspace.id not in [item["id"] for item in other.get("workspaces").json["items"]]
        for request in "GET ", "DELETE ", "GET /file", "PUT /file", "GET /archive", "POST /jobs":
            method, rest = request.split(" ")
            other.request(method, f"{workspace.path}{rest}?path=a", b"").expect(404)
    workspace.user.request("DELETE", workspace.path).expect(204)
    workspace.get("a").expect(404)


def test_limits_of_size_and_count(learner, workspace):
    megabytes = bytes(8 << 20)
    for name in "abcd":
        workspace.write(name, megabytes)
    assert "32 MiB" in workspace.send("PUT", "e", "1").expect(413)["detail"]
    workspace.write("a", "small")
    job = workspace.run(kind="exec", command="bash -c 'cp b big; echo 1 >note'")
    assert "did not keep big" in str(job["notes"]), job
    assert list(workspace.kinds()) == ["a", "b", "c", "d", "note"]

    crowded = Workspace(learner)
    job = crowded.run(kind="exec", command="bash -c 'touch {1..2100}'")
    assert "Left out" in job["notes"][0]["message"]
    assert crowded.describe()["entry_count"] == 2000
    crowded.send("PUT", "more", "").expect(413)

    for _ in range(18):
        Workspace(learner)
    learner.post("workspaces", {"name": "one more"}).expect(409)


def test_what_a_command_leaves_is_there_for_the_next(workspace):
    workspace.shell("true")
    workspace.write("old.txt", "old")
    workspace.shell(
        "rm old.txt; mkdir empty; cp /bin/echo 回声; ln -s 回声 say; ln -s . loop; ln -s / root;"
        "echo kept >~/.note"
    )
    links = dict.fromkeys(["say", "loop", "root"], "link")
    assert workspace.kinds() == {"empty": "folder", "回声": "program"} | links
    before = workspace.describe()["changed_at"]
    assert workspace.shell("cd empty; ../say $(cat ~/.note)") == "kept\n"
    assert workspace.describe()["changed_at"] == before


def test_make_rebuilds_exactly_after_an_edit(workspace):
    workspace.write("Makefile", "c: b\n\tcp b c\nb: a\n\tcp a b\n")
    workspace.write("a", "one")
    assert workspace.shell("make") == "cp a b\ncp b c\n"
    assert "up to date" in workspace.shell("make")
    workspace.write("a", "two")
    workspace.shell("make")
    assert workspace.read("c") == "two"


def test_edits_made_while_a_command_runs_win(start_pool):
    pool = start_pool()
    workspace = Workspace(pool.add_user())
    for path in "edited", "deleted", "rescued", "untouched":
        workspace.write(path, "before")
    script = "rm rescued; for f in edited deleted untouched new; do printf job >$f; done"
    key = {"Idempotency-Key": "once"}
    options = dict(headers=key, kind="exec", command=f"bash -c '{script}'")
    job = workspace.start(**options)
    assert workspace.describe()["busy_with"] == job["id"]
    workspace.user.post(f"{workspace.path}/jobs", kind="build").expect(409)
    for path in "edited", "rescued", "new":
        workspace.write(path, "mine")
    workspace.send("DELETE", "deleted").expect(204)
    assert workspace.start(**options)["id"] == job["id"]

    pool.stop()
    pool.options = ["--local-workers", "1"]
    pool.start()
    (note,) = workspace.user.wait(job)["notes"]
    listed = note["message"].rpartition(": ")[2].split(", ")
    assert sorted(listed) == ["deleted", "edited", "new", "rescued"]
    files = {path: workspace.read(path) for path in workspace.kinds()}
    assert files == {"edited": "mine", "rescued": "mine", "new": "mine", "untouched": "job"}


def test_an_uploaded_operator_is_installed_for_later_commands(workspace):
    assert upload(workspace, pack(SINH / "solution"))["card_seconds"] == 0
    assert workspace.read(KERNEL) == (SINH / "solution" / KERNEL).read_text()
    workspace.user.post(f"{workspace.path}/archive", b"more").expect(409)
    workspace.write("build.sh", "echo for the card")
    assert workspace.run(kind="build")["verdict"] == "completed"
    assert workspace.read("build.sh") == "echo for the card"

    for path in (ROOT / "tests/projects/sinh_caller").iterdir():
        workspace.write(f"caller/{path.name}", path.read_bytes())
    assert "test pass" in workspace.shell("cd caller; bash run.sh")


def test_an_upload_loses_its_wrapping_and_a_bad_one_says_why(workspace):
    assert upload(workspace, b"not an archive")["verdict"] == "invalid_submission"
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        for path in "作业/Sinh/a.txt", "作业/Sinh/src/b.txt", "__MACOSX/作业/._a":
            packed.writestr(path, "text")
    assert upload(workspace, archive.getvalue())["verdict"] == "completed"
    assert list(workspace.kinds()) == ["a.txt", "src/b.txt"]
