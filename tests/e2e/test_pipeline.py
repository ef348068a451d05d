"""What the stages do with a project, through `npu-worker local`."""

import json
import os
import re
import shutil
import subprocess

import pytest

from support.edits import HOST, KERNEL, Project
from support.local import Installation, local_command, run_local
from support.paths import BUILD, PROJECTS, ROOT


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def places(job):
    return [(finding["kind"], finding["file"], finding["line"]) for finding in job["findings"]]


def test_takes_options_and_headers_but_no_scripts(project):
    project.replace(KERNEL, "0.5F", "ONE / TWO")
    project.prepend(KERNEL, '#include "../shared/two.h"')
    project.write("shared/two.h", "constexpr float TWO = 2;")
    options = "add_ops_compile_options(ALL OPTIONS -DONE=1.0F)\nmessage(FATAL_ERROR mine)\n"
    project.write("op_kernel/CMakeLists.txt", options)
    project.write("build.sh", "exit 1")
    job = run_local(project.folder, soc="Ascend910B3")
    assert (job["verdict"], job["soc"]) == ("accepted", "Ascend910B3"), job


def test_host_code_is_not_loaded_beside_the_inputs(project):
    project.prepend(
        HOST,
        "#include <cerrno>\n#include <cstdio>\n"
        'static int loaded = printf("host code in %s\\n", program_invocation_short_name);',
    )
    job = run_local(project.folder)
    assert job["verdict"] == "accepted", job
    assert "host code in tiler" in job["log"] and "host code in runner" not in job["log"]


def test_error_in_host_code(project):
    project.in_tiling("tiling.set_nothing(1);")
    job = run_local(project.folder)
    assert job["verdict"] == "compile_error"
    assert places(job) == [("compile", HOST, project.line_of(HOST, "set_nothing"))]
    assert [stage["state"] for stage in job["stages"]] == ["done", "failed", "done"]


def test_undefined_function_in_the_kernel(project):
    project.prepend(KERNEL, "void NeverDefined(int);")
    project.in_kernel("NeverDefined(1);")
    job = run_local(project.folder)
    assert job["verdict"] == "compile_error"
    assert places(job) == [("compile", KERNEL, project.line_of(KERNEL, "NeverDefined(1)"))]


def test_real_api_that_the_model_lacks_is_unsupported(project):
    name = "BilinearInterpolation"
    project.in_kernel(f"AscendC::{name}(x);")
    job = run_local(project.folder)
    assert job["verdict"] == "unsupported"
    assert name in job["message"] and name in job["message_zh"]

    project.prepend(KERNEL, "int mistake = ;")
    assert run_local(project.folder)["verdict"] == "compile_error"


def test_type_that_the_chip_lacks_is_explained_in_each_language(project):
    project.in_kernel("LocalTensor<int8_t> bytes; Exp(bytes, bytes, 1);")
    job = run_local(project.folder)
    assert places(job) == [("compile", KERNEL, project.line_of(KERNEL, "Exp(bytes"))]
    assert "Exp does not take" in job["message"] and job["message"].isascii()
    assert "does not take" not in job["message_zh"]


def test_definition_that_does_not_fit_the_problem(project):
    extra = 'this->Input("w").DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});'
    project.replace(HOST, "this->Output(", f"{extra} this->Output(")
    project.replace(KERNEL, "GM_ADDR y, GM_ADDR workspace", "GM_ADDR, GM_ADDR y, GM_ADDR workspace")
    job = run_local(project.folder)
    assert job["verdict"] == "invalid_submission"
    assert "2 Input(...)" in job["message"]


def test_crash_in_the_tiling_function(project):
    project.in_tiling("volatile int *nowhere = nullptr; *nowhere = 1;")
    job = run_local(project.folder)
    assert job["verdict"] == "runtime_error"
    assert job["message"].startswith("The tiling function crashed (SIGSEGV)")


def test_a_crash_in_the_tiling_function_names_its_line(project):
    project.in_tiling("volatile int *nowhere = nullptr; *nowhere = 1;")
    line = project.line_of(HOST, "nowhere = 1")
    assert set(places(run_local(project.folder))) == {("crash", HOST, line)}


def test_sigterm_cancels_a_local_job(project):
    project.in_kernel('printf("spinning\\n"); for (volatile int spin = 1; spin;) {}')
    with subprocess.Popen(local_command(project.folder), stdout=subprocess.PIPE) as process:
        for line in process.stdout:
            if b"spinning" in line:
                process.terminate()
    assert (process.returncode, json.loads(line)["job"]["verdict"]) == (0, "cancelled")


def test_the_report_is_not_trusted(project):
    hint = {"kind": "performance", "severity": "hint", "message": "m"}
    findings = [
        hint | {"file": "../../../etc/passwd", "line": 1, "source": "forged"},
        hint | {"file": KERNEL, "line": 1e12},
        hint | {"kind": "invented", "severity": "error"},
        7,
    ]
    entries = [{"finding": finding} for finding in findings] + [[], {"verdict": 1}]
    project.write("forged", "".join(json.dumps(entry) + "\n" for entry in entries))
    job = run_local(project.folder, kind="exec", command="sh -c 'cat */forged >$NPUPOOL_REPORT'")
    assert job["verdict"] == "completed", job
    own_file = f"{project.folder.name}/{KERNEL}"
    assert places(job) == [("performance", None, None), ("performance", own_file, None)]
    assert not any("source" in finding for finding in job["findings"])


def report(project, kinds):
    findings = [{"kind": kind, "severity": "error", "message": "m"} for kind in kinds]
    project.write("report", "".join(json.dumps({"finding": each}) + "\n" for each in findings))
    return run_local(project.folder, kind="exec", command="sh -c 'cat */report >$NPUPOOL_REPORT'")


def test_every_kind_of_finding_in_the_table_reaches_the_job(project):
    table = (ROOT / "common/protocol/finding_kind.def").read_text()
    kinds = re.findall(r'TERM\(FINDING_\w+, "(\w+)"', table)
    kinds.remove("precision")  # It is shown only beside a wrong answer.
    job = report(project, kinds)
    assert (job["verdict"], job["notes"]) == ("runtime_error", [])
    assert [finding["kind"] for finding in job["findings"]] == kinds


def test_a_finding_of_an_unknown_kind_leaves_a_note(project):
    (note,) = report(project, ["invented", "made_up"])["notes"]
    assert "a kind that this worker does not know" in note["message"]


@pytest.mark.parametrize("name, value", [("practise", True), ("practice", "yes"), ("kind", "x")])
def test_a_mistake_in_a_local_job_is_named(project, name, value):
    command = local_command(project.folder, **{name: value})
    refusal = subprocess.run(command, capture_output=True, text=True)
    assert (refusal.returncode, refusal.stdout) == (1, "") and name in refusal.stderr


def worker_with_program(prefix, name, script):
    """Returns a worker that has the script in place of one of the harness's programs."""
    worker = Installation(prefix, "sinh").worker
    (prefix / "lib").unlink()
    libexec = shutil.copytree(BUILD / "lib/npupool/libexec", prefix / "lib/npupool/libexec")
    (libexec.parent / "ascend-toolkit").symlink_to(BUILD / "lib/npupool/ascend-toolkit")
    (libexec / name).write_text(f"#!/bin/sh\n{script}\n")
    return worker


def test_a_harness_that_fails_without_the_learners_code_is_our_fault(project, tmp_path):
    worker = worker_with_program(tmp_path, "runner", "exit 80")
    assert run_local(project.folder, worker=worker)["verdict"] == "system_error"


def test_an_output_that_the_worker_cannot_open_is_our_fault(project, tmp_path):
    shim = tmp_path / "shim.so"
    subprocess.check_call(["gcc", "-shared", "-fPIC", "-o", shim, PROJECTS / "no_descriptors.c"])
    lines = subprocess.check_output(
        local_command(project.folder), env=os.environ | {"LD_PRELOAD": str(shim)}
    )
    job = json.loads(lines.splitlines()[-1])["job"]
    assert job["verdict"] == "system_error" and "Too many open files" in job["message"]


def test_right_outputs_without_a_launch_are_wrong(project, tmp_path):
    worker = worker_with_program(tmp_path, "profiler", 'shift; exec "$@"')
    job = run_local(project.folder, worker=worker)
    assert job["verdict"] == "wrong_answer" and "saw no launch" in job["message"]
