"""Untidy uploads through a real pool. tests/uploads/ covers each form on its own."""

import json
import subprocess
import tarfile

from support.archives import GbkEntry, below, pack_rar4, pack_tar, pack_zip, read_tree, tar_entry
from support.paths import BIN, PROBLEMS

SOLUTION = read_tree(PROBLEMS / "sinh/solution")
STARTER = read_tree(PROBLEMS / "sinh/starter")


def saved_on_windows(encoding):
    return {
        name: f"// 双曲正弦\n{content.decode()}".replace("\n", "\r\n").encode(encoding)
        for name, content in SOLUTION.items()
    }


def test_a_gbk_zip_with_decoys_is_accepted(learner):
    files = saved_on_windows("gbk") | below("build_out/old", STARTER)
    files["op_kernel/.ipynb_checkpoints/sinh_custom-checkpoint.cpp"] = b"#error stale"
    files["op_host/._sinh_custom.cpp"] = b"\0\5\26\7"
    upload = pack_zip(below("张三/考试/SinhCustom", files) | below("__MACOSX", STARTER), GbkEntry)
    assert learner.grade(upload)["verdict"] == "accepted"


def test_a_tar_with_marked_utf8_and_a_stray_link_is_accepted(learner):
    link = tar_entry("op_host/link.h", type=tarfile.SYMTYPE, linkname="../missing.h")
    job = learner.grade(pack_tar(saved_on_windows("utf-8-sig"), "xz", [link]))
    assert job["verdict"] == "accepted"
    assert any("op_host/link.h" in note["message"] for note in job["notes"])


def test_a_refusal_reaches_the_learner_in_both_languages(learner):
    job = learner.grade(pack_rar4(SOLUTION, archive_flags=0x08))
    assert job["verdict"] == "invalid_submission"
    assert "solid" in job["message"] and "固实" in job["message_zh"]


def test_another_operator_is_named(learner):
    job = learner.grade(pack_zip(SOLUTION), problem="tanh")
    assert job["verdict"] == "invalid_submission"
    assert "SinhCustom" in job["message"] and "TanhCustom" in job["message"]


def test_the_worker_keeps_the_upload_limit_itself(tmp_path):
    with open(tmp_path / "large", "wb") as upload:
        upload.truncate((128 << 20) + 1)
    command = [BIN / "npu-worker", "local", "--job", "{}", upload.name]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    job = json.loads(lines[-1])["job"]
    assert job["verdict"] == "invalid_submission" and "128 MiB" in job["message"]
