"""The worker parses no text of a learner's. It asks the unpacker's sandbox, and distrusts that."""

import json
import shutil
from pathlib import Path

import pytest

from support.edits import KERNEL, Project
from support.local import Installation, run_local
from support.paths import BUILD

FORGER = """#!/bin/bash
"$0.real" "$@" || exit
/usr/bin/python3 - <<'END'
import json
report = json.load(open("inspection.json"))
host, kernel = report["sources"][0], report["sources"][-1]
{forgery}
json.dump(report, open("inspection.json", "w"))
END
"""


def grade_with_forged_report(tmp_path, project, forgery):
    """Stands in for an unpacker that an upload has taken over."""
    installation = Installation(tmp_path, "sinh")
    installation.change(forbidden_calls=["Sinh"])
    (tmp_path / "lib").unlink()
    libexec = Path(shutil.copytree(BUILD / "lib/npupool/libexec", tmp_path / "lib/npupool/libexec"))
    for entry in (BUILD / "lib/npupool").iterdir():
        if entry.name != "libexec":
            libexec.with_name(entry.name).symlink_to(entry)
    (libexec / "unpack").rename(libexec / "unpack.real")
    (libexec / "unpack").write_text(FORGER.format(forgery=forgery))
    (libexec / "unpack").chmod(0o755)
    return run_local(project.folder, worker=installation.worker, soc="ascend910b")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_the_audit_comes_from_the_sandbox(tmp_path, project):
    call = {"name": "Sinh", "line": 3}
    job = grade_with_forged_report(tmp_path, project, f"kernel['calls'] = [{json.dumps(call)}]")
    assert job["verdict"] == "compile_error"
    assert job["message"].startswith(f"{KERNEL}:3: This problem forbids the built-in Sinh")


def test_a_report_of_nonsense_harms_only_its_own_job(tmp_path, project):
    forgery = """
host["configs"] = {"chips": 7, "start": 2**40, "end": -1}
kernel.update(configs={"start": 0, "end": 2**40}, calls=[None, {"name": 5}])
kernel["marks"] = [1, {"hash": []}]
report.update(options=None, dropped_options=" -DFORGED")
"""
    job = grade_with_forged_report(tmp_path, project, forgery)
    assert job["verdict"] == "accepted", job
    assert job["notes"][0]["message"].endswith("a variable: -DFORGED")


@pytest.mark.parametrize("forgery", ["report['sources'].pop()", "report = 7"])
def test_a_report_that_leaves_out_a_source_passes_nothing(tmp_path, project, forgery):
    job = grade_with_forged_report(tmp_path, project, forgery)
    assert job["verdict"] == "system_error" and "report" in job["message"]


def test_calls_past_counting_hide_no_forbidden_one(tmp_path, project):
    (project.folder / "op_kernel/a.h").write_text("".join(f"F{n}();" for n in range(50001)))
    job = grade_with_forged_report(tmp_path, project, "")
    assert job["verdict"] == "invalid_submission" and "too many" in job["message"]
