"""`npuctl exec` and what a job writes, through a pool and with --local."""

import shlex

import pytest

from support.edits import Project
from support.npuctl import npuctl, npuctl_json
from support.pool import pack

WRITER = """
mkdir -p 输出/CMakeFiles; echo new >输出/new; echo more >>changed; : >empty
echo skipped >输出/CMakeFiles/x; ln -s /etc/passwd link; mkfifo pipe
printf '<%s>' "$@"; exit 7
"""


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "upload"
    folder.mkdir()
    (folder / "changed").write_text("old\n")
    (folder / "untouched").write_text("old\n")
    (folder / "writer").write_text("#!/bin/bash" + WRITER, newline="\r\n")
    return folder


def files_in(folder):
    return {
        str(path.relative_to(folder)): path.read_text()
        for path in folder.rglob("*")
        if not path.is_dir()
    }


@pytest.mark.parametrize("where", [[], ["--local"]])
def test_words_arrive_as_typed_and_written_files_come_back(learner, folder, tmp_path, where):
    words = ["a b", "", "it's", "$HOME", "#x", "--json", "中文", "a\nb", "%41+&"]
    options = [*where, "--output", tmp_path / "out"]
    run = npuctl(learner.environment, "exec", *options, folder, "--", "./writer", *words, status=1)
    assert "".join(f"<{word}>" for word in words) in run.stdout
    assert "completed" in run.stdout and "exit code 7" in run.stdout
    assert files_in(tmp_path / "out") == {"输出/new": "new\n", "changed": "old\nmore\n", "empty": ""}
    assert (folder / "changed").read_text() == "old\n"


def test_the_names_that_scripts_expect_lead_somewhere(learner, folder):
    script = """set -e; python -c 'print(1)'; test -f ~/Ascend/ascend-toolkit/set_env.sh
        mkdir -p $ASCEND_CUSTOM_OPP_PATH/op_api/include; echo 2 >$_/own.h
        echo '#include "aclnnop/own.h"' | g++ -E -P -x c++ -"""
    job = learner.grade(folder, kind="exec", command=shlex.join(["bash", "-c", script]))
    assert learner.log(job).split() == ["1", "2"]


def test_a_script_from_windows_loses_its_carriage_returns_and_nothing_else(learner, folder):
    job = learner.grade(folder, kind="exec", command="cat upload/writer")
    assert learner.log(job) == "#!/bin/bash" + WRITER


def test_download_is_the_owner_s_and_replaces_nothing(pool, learner, folder, tmp_path):
    job = learner.grade(folder, kind="exec", command="cp upload/changed 'a copy'")
    assert (job["verdict"], job["exit_code"], job["score"]) == ("completed", 0, None)
    assert job["artifacts"] == [{"path": "a copy", "bytes": 4}]
    assert job["card_seconds"] > 0
    npuctl(pool.add_user().environment, "download", job["id"], cwd=tmp_path, status=3)

    answer = npuctl_json(learner.environment, "download", job["id"], cwd=tmp_path)
    assert answer["files"] == ["a copy"]
    (tmp_path / job["id"] / "a copy").write_text("my edit")
    npuctl(learner.environment, "download", job["id"], cwd=tmp_path, status=2)
    assert files_in(tmp_path / job["id"]) == {"a copy": "my edit"}

    job = learner.grade(folder, kind="exec", command="true")
    assert "kept no files" in npuctl(learner.environment, "download", job["id"], status=3).stderr


def test_files_past_the_limits_are_left_out_with_a_note(learner, folder):
    script = "truncate -s 65M large; for i in {1..1001}; do : >$i; done"
    job = learner.grade(folder, kind="exec", command=f"bash -c '{script}'")
    assert len(job["artifacts"]) == 1000
    assert "Left out: 2, such as large" in job["notes"][0]["message"]


def test_build_script_and_installer_work(learner, tmp_path):
    project = Project(tmp_path)
    project.write("build.sh", "exit 1")
    header = "$ASCEND_OPP_PATH/vendors/customize/op_api/include/aclnn_sinh_custom.h"
    script = f"bash build.sh && build_out/custom_opp_*.run && test -f {header}"
    run = npuctl(learner.environment, "exec", project.folder, "--", "bash", "-c", script)
    assert "build runs in place of build.sh" in run.stdout
    job = learner.grade(project.folder, kind="exec", command=f"bash -c 'test -f {header}'")
    assert job["exit_code"] == 1, "a package outlived its job"


@pytest.mark.parametrize(
    "query",
    [
        {"kind": "exec"},
        {"kind": "exec", "command": "echo 'unclosed"},
        {"kind": "exec", "command": "x" * 4097},
        {"kind": "test", "command": "true"},
        {"kind": "build", "problem": "sinh"},
    ],
)
def test_options_that_do_not_fit_the_kind_are_refused(learner, folder, query):
    learner.post("/api/v1/jobs", pack(folder), **query).expect(400)


def test_exec_needs_a_command(learner, folder):
    assert "COMMAND" in npuctl(learner.environment, "exec", folder, status=2).stderr
