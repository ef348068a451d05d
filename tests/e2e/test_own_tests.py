"""`npuctl build` and `npuctl test`, which find a project's parts and judge its own tests."""

import json
import os
import shutil
import sys
import venv

import pytest

from support.edits import HOST, KERNEL, Project
from support.npuctl import npuctl
from support.paths import PROBLEMS, PROJECTS
from support.pool import pack
from support.toolkit import generate

CALLER_CMAKE = """cmake_minimum_required(VERSION 3.16)
project(demo CXX)
add_executable(demo main.cpp)
target_include_directories(demo PRIVATE $ENV{ASCEND_HOME_PATH}/include)
target_link_libraries(demo cust_opapi cust_opmaster_rt2.0 nnopbase ascendcl)
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "upload").mkdir()
    return Project(tmp_path / "upload")


def run(kind, project, *options, status, **variables):
    """Runs the job on the folder that holds the project, and returns it with its log."""
    environment = {"PATH": os.environ["PATH"], **variables}
    words = [kind, "--local", "--json", project.folder.parent, *options]
    process = npuctl(environment, *words, status=status)
    return json.loads(process.stdout) | {"log": process.stderr}


def add_caller(project, name="AclNNInvocation"):
    return shutil.copytree(PROJECTS / "sinh_caller", project.folder.parent / name)


def add_scripts(project, **scripts):
    for name, text in scripts.items():
        project.write(f"../tests/{name}/run.sh", text)


def verdicts(job):
    return {case["name"].removeprefix("tests/"): case["verdict"] for case in job["cases"]}


def test_a_project_as_it_arrives_from_another_machine_passes(project):
    caller = add_caller(project)
    script = (caller / "run.sh").read_bytes().replace(b"\n", b"\r\n")
    project.write("../AclNNInvocation/run.sh", b"\xef\xbb\xbf" + script)
    stale = add_caller(project, "WithOldProgram")
    project.write(stale / "output/caller", b"\x7fELF for another machine")
    project.write("build.sh", "cmake --preset=default")
    presets = {"configurePresets": [{"cacheVariables": {"vendor_name": "mine"}}]}
    project.write("CMakePresets.json", json.dumps(presets))

    job = run("test", project, status=0)
    assert (job["verdict"], job["exit_code"], job["score"]) == ("completed", 0, None)
    assert verdicts(job) == {"AclNNInvocation": "accepted", "WithOldProgram": "accepted"}
    assert "build runs in place of build.sh" in job["log"]


def test_each_test_calls_its_nearest_project(project):
    other = Project(project.folder.parent / "other")
    other.replace(KERNEL, "0.5F", "0.25F")
    add_caller(project)
    add_caller(other)
    job = run("test", project, status=1)
    assert (job["verdict"], job["exit_code"]) == ("wrong_answer", 0)
    assert verdicts(job) == {"AclNNInvocation": "accepted", "other/AclNNInvocation": "wrong_answer"}


def test_a_kernel_may_be_named_like_a_maths_function(project):
    project.replace(KERNEL, "void sinh_custom(", "void asinh(")
    naming = 'OpAICoreConfig().ExtendCfgInfo("opInterface.value", "asinh")'
    project.replace(HOST, 'AddConfig("ascend910b")', f'AddConfig("ascend910b", {naming})')
    add_caller(project)
    assert run("test", project, status=0)["findings"] == []


def test_callers_with_no_script(project):
    (add_caller(project, "SinhCustom/test") / "run.sh").unlink()
    (add_caller(project, "demo") / "run.sh").unlink()
    project.write("../demo/CMakeLists.txt", CALLER_CMAKE)
    job = run("test", project, status=0)
    assert verdicts(job) == {"demo": "accepted", "SinhCustom/test/main.cpp": "accepted"}


def test_a_finding_fails_the_test_at_its_line(project):
    project.replace(KERNEL, "Exp(rising, rising, count)", "Exp(rising[1], rising, count)")
    add_caller(project)
    job = run("test", project, status=1)
    assert job["verdict"] == "runtime_error"
    finding = job["findings"][0]
    assert (finding["kind"], finding["case"]) == ("misaligned", "AclNNInvocation")
    assert finding["file"] == f"SinhCustom/{KERNEL}"
    assert finding["line"] == project.line_of(KERNEL, "rising[1]")


def test_tiling_reads_inputs_on_the_chip_that_shares_its_memory(project):
    project.in_tiling('printf("x[32] %x\\n", context->GetInputTensor(0)->GetData<uint16_t>()[32]);')
    caller = add_caller(project)
    launch = "aclnnSinhCustom(nullptr, 0, executor, nullptr)"
    project.replace(caller / "main.cpp", launch, f'{launch}; printf("again %d\\n", {launch})')
    log = run("test", project, "--soc", "310B4", status=0)["log"]
    assert "x[32] 3c00" in log
    assert "again 161002" in log, "an executor that has ended was launched"


def test_every_case_runs_and_is_judged_by_its_words(project):
    project.write("../run.sh", "echo a driver of the cases below; exit 9")
    add_scripts(
        project,
        passes="printf 'binary \\0 noise\\n'; echo test pass",
        wrong="echo 'pip3: command not found'; echo test pass; echo '[ERROR] result error'",
        silent="false && echo test pass; true",
        exits="exit 4",
        plain="echo done # python3 verify.py",
        skipped="false && python3 verify.py; true",
        module="python -c 'import no_such_module.part'; exit 0",
        download="echo 'curl: (6) Could not resolve host: data.invalid'; exit 6",
        tool="atc --model=add.onnx",
        builtin="echo '#include \"aclnnop/aclnn_add.h\"' >a.cpp; g++ a.cpp",
    )
    for name in ("plain", "skipped"):
        project.write(f"../tests/{name}/verify.py", "print('test pass')")
    job = run("test", project, status=1)
    assert verdicts(job) == {
        "skipped": "runtime_error",
        "passes": "accepted",
        "wrong": "wrong_answer",
        "silent": "runtime_error",
        "exits": "completed",
        "plain": "completed",
        "module": "unsupported",
        "download": "unsupported",
        "tool": "unsupported",
        "builtin": "unsupported",
    }
    messages = " ".join(case["message"] for case in job["cases"])
    for name in ("no_such_module", "data.invalid", "atc", "aclnnop/aclnn_add.h"):
        assert name in messages
    assert (job["verdict"], job["exit_code"]) == ("runtime_error", 0)
    assert "a driver" not in job["log"]


def test_the_cases_share_the_time_limit(project):
    add_scripts(project, first="sleep 1000", second="echo test pass")
    job = run("test", project, "--time-limit", "0.2", status=1)
    assert (job["verdict"], job["exit_code"]) == ("time_limit", None)
    assert verdicts(job) == {"first": "time_limit", "second": "time_limit"}


def test_a_worker_s_python_environment_is_the_scripts(project, tmp_path):
    venv.create(tmp_path / "python", symlinks=True)
    version = f"python{sys.version_info.major}.{sys.version_info.minor}"
    (tmp_path / "python/lib" / version / "site-packages/extra.py").write_text("print('test pass')")
    add_scripts(project, only="python3 -c 'import extra'")
    job = run("test", project, status=0, NPUPOOL_PYTHON=str(tmp_path / "python"))
    assert verdicts(job) == {"only": "accepted"}


def test_an_archive_in_the_upload_is_opened_when_nothing_else_is_there(project):
    (project.folder.parent / "inner.tar").write_bytes(pack(project.folder))
    shutil.rmtree(project.folder)
    assert run("build", project, status=0)["verdict"] == "completed"
    run("exec", project, "--", "test", "-f", "inner.tar", status=0)


def test_a_tiling_header_that_only_msopgen_writes_is_restored(project):
    generate(project.folder.parent, json.loads((PROBLEMS / "sinh/operator.json").read_text()))
    shutil.rmtree(project.folder)
    (project.folder.parent / "project").rename(project.folder)
    (project.folder / "op_host/sinh_custom_tiling.h").unlink()
    assert "msopgen wrote op_host/sinh_custom_tiling.h" in run("build", project, status=0)["log"]


def test_build_and_a_project_with_no_test(project):
    job = run("build", project, status=0)
    assert (job["verdict"], job["exit_code"], job["card_seconds"]) == ("completed", 0, 0)
    job = run("test", project, status=1)
    assert job["verdict"] == "invalid_submission"
    assert "has no test" in job["message"]

    project.in_kernel("undeclared();")
    job = run("build", project, status=1)
    assert job["verdict"] == "compile_error"
    assert job["findings"][0]["line"] == project.line_of(KERNEL, "undeclared")

    shutil.rmtree(project.folder / "op_kernel")
    assert "no project" in run("build", project, status=1)["message"]


@pytest.mark.parametrize(
    "script, arguments",
    [
        ("RUN_MODE=$2 # getopt -l run-mode:,soc-version: cpu", "-r cpu -v Ascend310P3"),
        ("# getopt -l soc-version:", "-v Ascend310P3"),
        ("RUN_MODE=$4 # cpu or npu", "scale Ascend310P3 AiCore cpu"),
        ("RUN_MODE=$2", "Ascend310P3 npu_onboard"),
    ],
)
def test_a_direct_call_script_gets_the_arguments_that_it_takes(project, script, arguments):
    shutil.rmtree(project.folder)
    project.write("scale.cpp", "__global__ void scale();")
    project.write("run.sh", f'{script}\necho "<$*>"')
    assert f"<{arguments}>" in run("test", project, "--soc", "310P3", status=0)["log"]


def test_a_lone_asc_file_is_compiled_and_run(project):
    shutil.rmtree(project.folder)
    project.write(
        "hello.asc",
        '#include "kernel_operator.h"\n#include "acl/acl.h"\n'
        '__global__ __aicore__ void hello() { AscendC::printf("from the kernel\\n"); }\n'
        "int main() { aclInit(0); aclrtSetDevice(0); hello<<<1, nullptr, nullptr>>>(); }\n",
    )
    assert "from the kernel" in run("test", project, status=0)["log"]
