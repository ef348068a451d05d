"""Grading mailed archives and finding copies among them, through npuctl."""

import csv
import random
import re
import shutil

import pytest

from support.edits import KERNEL, SOLUTION, Project
from support.npuctl import in_chinese, npuctl, npuctl_json
from support.paths import PROBLEMS
from support.pool import Pool, pack


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    config = "[jobs]\nmax_unfinished_per_user = 3\n"
    own = Pool(tmp_path_factory.mktemp("pool"), workers=2, config=config)
    yield own
    own.stop()


@pytest.fixture(scope="module")
def teacher(pool):
    return pool.add_user("teacher", role="instructor")


def disguise(project):
    """Gives the learner's own names, comments and layout new ones."""
    chance = random.Random(1)
    text = (project.folder / KERNEL).read_text()
    names = "KernelSinh Init Process CopyIn Compute CopyOut OneRun rising falling offset count"
    for name in (*names.split(), "inputQueue", "outputQueue", "xGlobal", "yGlobal", "BUFFER_NUM"):
        text = re.sub(rf"\b{name}\b", f"Name{chance.randrange(10**6)}", text)
    text = re.sub(r"\b(Exp|Muls|Cast|Sub)\(", r"AscendC::\1(", text)
    project.write(KERNEL, text.replace(";\n", "; // 我自己写的\n\n").encode("gbk"))


@pytest.fixture(scope="module")
def mailed(teacher, tmp_path_factory):
    """Returns the CSV's rows by their files, and what npuctl printed."""
    work, inbox = tmp_path_factory.mktemp("work"), tmp_path_factory.mktemp("inbox")
    (inbox / "张三.tar").write_bytes(pack(SOLUTION))
    copied = Project(work)
    disguise(copied)
    shutil.make_archive(inbox / "=copier", "zip", copied.folder)
    independent = shutil.copytree(PROBLEMS / "sinh/starter", inbox / "independent")
    other_work = PROBLEMS / "reduce-sum/solution/op_kernel/reduce_sum_custom.cpp"
    shutil.copy(other_work, independent / KERNEL)
    for name in "idle-1.tar", "idle-2.tar":
        (inbox / name).write_bytes(pack(PROBLEMS / "sinh/starter"))
    (inbox / "letter.txt").write_text("Dear teacher")
    (inbox / "empty.zip").touch()
    (inbox / ".DS_Store").touch()
    run = npuctl(teacher.environment, "grade", inbox, "--problem", "sinh", cwd=work)
    assert "results.csv" in npuctl(teacher.environment, "grade", inbox, cwd=work, status=2).stderr
    with open(work / "results.csv", encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}, run


def test_each_mailed_archive_gets_a_row(mailed):
    rows, run = mailed
    assert {name: row["verdict"] for name, row in rows.items()} == {
        "'=copier.zip": "accepted",
        "empty.zip": "invalid_submission",
        "idle-1.tar": "wrong_answer",
        "idle-2.tar": "wrong_answer",
        "independent": "compile_error",
        "letter.txt": "invalid_submission",
        "张三.tar": "accepted",
    }
    assert rows["张三.tar"]["score"] == "100" and "] 7/7" in run.stderr


def test_a_disguised_copy_is_found_and_the_starter_counts_for_nothing(teacher, mailed):
    pairs = npuctl_json(teacher.environment, "similarity", "sinh", "--min", "0")["items"]
    names = [{pair["left"]["name"], pair["right"]["name"]} for pair in pairs]
    assert names[0] == {"张三.tar", "=copier.zip"} and pairs[0]["similarity"] > 0.9
    assert all(pair["similarity"] < 0.5 for pair in pairs[1:])
    assert not any("idle-1.tar" in pair for pair in names)

    jobs = mailed[0]["张三.tar"]["id"], mailed[0]["'=copier.zip"]["id"]
    compared = npuctl_json(teacher.environment, "compare", *jobs)
    assert compared["similarity"] == pairs[0]["similarity"]

    def passage(match, side):
        span = match[side]
        lines = compared[side]["files"][span["file"]].split("\n")
        return "".join(lines[span["first_line"] - 1:span["last_line"]])

    twins = [match for match in compared["matches"] if "Sub(" in passage(match, "left")]
    assert twins and all("AscendC::" in passage(match, "right") for match in twins)
    assert "相似度" in npuctl(in_chinese(teacher.environment), "compare", *jobs).stdout


def test_a_folder_is_graded_without_a_server(teacher, tmp_path):
    Project(tmp_path)
    environment = teacher.environment | {"NPUCTL_TOKEN": "none"}
    answer = npuctl_json(environment, "grade", tmp_path, "--local", cwd=tmp_path)
    assert [(row["file"], row["verdict"]) for row in answer["items"]] == [
        ("SinhCustom", "accepted")
    ]
