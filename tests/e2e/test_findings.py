"""The model's findings in real jobs: their verdicts, their lines, and when hints are shown."""

import pytest

from support.edits import KERNEL, Project
from support.local import run_local


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def findings(job, kind):
    return [(found["severity"], found["file"], found["line"])
            for found in job["findings"] if found["kind"] == kind]


def test_right_numbers_without_synchronisation_fail(project):
    project.replace(KERNEL, "TPosition::VECOUT", "TPosition::VECIN")
    job = run_local(project.folder)
    line = project.line_of(KERNEL, "DataCopyPad(yGlobal")
    assert job["verdict"] == "runtime_error"
    assert ("error", KERNEL, line) in findings(job, "missing_sync")
    assert "HardEvent::V_MTE3" in job["message"] and "HardEvent::V_MTE3" in job["message_zh"]


def test_a_lost_tail_is_a_wrong_answer_with_its_range(project):
    project.replace(KERNEL, "y, OneRun(count)", "y, OneRun(count - 1)")
    job = run_local(project.folder)
    line = project.line_of(KERNEL, "DataCopyPad(yGlobal")
    assert job["verdict"] == "wrong_answer"
    assert findings(job, "unwritten_output") == [("error", KERNEL, line)]
    assert "of y in global memory (32768 bytes)" in job["message"]


@pytest.mark.parametrize("factor, verdict", [("0.5F", "accepted"), ("0.25F", "wrong_answer")])
def test_a_precision_hint_is_shown_only_with_a_wrong_answer(project, factor, verdict):
    project.replace(KERNEL, "0.5F, count);", f"{factor}, count);\nRsqrt(falling, falling, count);")
    job = run_local(project.folder)
    hint = ("hint", KERNEL, project.line_of(KERNEL, "Rsqrt"))
    assert job["verdict"] == verdict
    assert findings(job, "precision") == [hint] * (verdict == "wrong_answer")
    assert "Rsqrt" not in job["log"]


def test_a_project_that_turns_auto_sync_off_must_order_its_scalars(project):
    project.replace(KERNEL, "outputQueue.EnQue(y);", "y.GetValue(0);\noutputQueue.EnQue(y);")
    assert run_local(project.folder)["verdict"] == "accepted"
    project.write("op_kernel/CMakeLists.txt",
                  "add_ops_compile_options(ALL OPTIONS --cce-auto-sync=off)\n")
    job = run_local(project.folder)
    assert ("error", KERNEL, project.line_of(KERNEL, "GetValue")) in findings(job, "missing_sync")
    assert "HardEvent::V_S" in job["message"]


def test_no_option_gets_a_graded_kernel_the_unchecked_pointers_of_cpu_mode(project):
    project.write("op_kernel/CMakeLists.txt", "add_ops_compile_options(ALL OPTIONS --run-mode=cpu "
                  "--lenient -DASCENDC_CPU_DEBUG=1 -D__CCE_KT_TEST__=1 -UNPUPOOL_DEVICE "
                  "-U NPUPOOL_FRONT_END)\n")
    project.replace(KERNEL, "outputQueue.EnQue(y);",
                    "((__ubuf__ float *)y.GetPhyAddr())[100000] = 0;\noutputQueue.EnQue(y);")
    job = run_local(project.folder)
    assert ("error", KERNEL, project.line_of(KERNEL, "100000")) in findings(job, "out_of_bounds")
