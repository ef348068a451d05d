"""Projects that are laid out, run or written otherwise than the vendor's samples."""

import json
import platform
import shutil

import pytest

from support.edits import HOST, Project
from support.local import run_local
from support.paths import PROJECTS

LIBRARY = {
    "idle.cpp": """#include "kernel_operator.h"
        extern "C" __global__ __aicore__ void idle(GM_ADDR unused) {}""",
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.16)
        project(idle)
        set(SOC_VERSION Ascend910B1 CACHE STRING "")
        include($ENV{ASCEND_HOME_PATH}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake)
        ascendc_library(idle SHARED idle.cpp)""",
}
LIBRARY_SCRIPT = "cmake -B build -DCMAKE_INSTALL_PREFIX=out && make -C build install"
EXAMPLE = """#include <cstdio>
    #include "acl/acl.h"
    #include "aclrtlaunch_idle.h"
    int main() {
        aclInit(nullptr);
        aclrtSetDevice(0);
        ACLRT_LAUNCH_KERNEL(idle)(1, nullptr, nullptr);
        puts(aclrtSynchronizeDevice() ? "test failed" : "test pass");
    }"""
EXAMPLE_SCRIPT = """g++ main.cpp -I{0}/include/idle -I$ASCEND_HOME_PATH/include -L{0}/lib64 \\
    -lidle -lascendcl && LD_LIBRARY_PATH+=:{0}/lib64 ./a.out"""


@pytest.fixture
def upload(tmp_path):
    (tmp_path / "upload").mkdir()
    return tmp_path / "upload"


@pytest.fixture
def project(upload):
    shutil.copytree(PROJECTS / "sinh_caller", upload / "caller")
    return Project(upload)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text + "\n")


def assert_passes(upload, **request):
    job = run_local(upload, kind="test", **request)
    assert [case["verdict"] for case in job["cases"]] == ["accepted"], job["log"]
    return job


@pytest.mark.parametrize("place, script", [(".", {"run.sh": LIBRARY_SCRIPT}), ("kernels", {})])
def test_a_library_is_built_before_its_example(upload, place, script):
    write(upload / place, LIBRARY | script)
    write(upload / "example",
          {"main.cpp": EXAMPLE, "run.sh": EXAMPLE_SCRIPT.format(f"../{place}/out")})
    assert_passes(upload)


def test_a_script_gets_the_positions_that_it_needs(upload):
    scripts = {
        "RUN_MODE=$1 # cpu or npu": "cpu",
        'mode="$1" # sim or npu': "npu",
        'SOC_VERSION=$1\nRUN_MODE=$2 # npu': "Ascend910B1 npu",
        'KERNEL_NAME=$1\nMODE="${2}" # cpu\nCHIP=$3': "tiny cpu Ascend910B1",
        'if [ "$1" = "cpu" ]; then :; fi': "cpu",
        'case $1 in\n  cpu) ;;\nesac': "cpu",
        "SOC=$1\nRUN_MODE=${2:-npu}": "Ascend910B1",
        "SIZE=$1\nPAD_MODE=$2": "",
    }
    for number, (script, wanted) in enumerate(scripts.items()):
        check = '[ "$*" = "$(<wanted)" ] && echo test pass'
        write(upload / str(number), {"run.sh": f"{script}\n{check}", "wanted": wanted,
                                     "tiny.cpp": "__global__ void tiny() {}"})
    job = run_local(upload, kind="test")
    assert [case["verdict"] for case in job["cases"]] == ["accepted"] * len(scripts), job["log"]


@pytest.mark.parametrize("units, soc", [("ascend310b", "Ascend310B1"),
                                        ("ascend310b;ascend910b", "Ascend910B1"),
                                        ("no_such_chip", "Ascend910B1")])
def test_the_presets_choose_among_the_chips_of_the_definition(project, units, soc):
    variables = {"ASCEND_COMPUTE_UNIT": {"type": "STRING", "value": units}}
    project.write("CMakePresets.json",
                  json.dumps({"configurePresets": [{"cacheVariables": variables}]}))
    assert run_local(project.folder, kind="exec", command="true")["soc"] == soc


def test_an_operator_may_work_in_place_through_a_tensors_address(upload, project):
    project.replace(HOST, 'Output("y")', 'Input("y")')
    project.in_kernel("""GlobalTensor<half> whole, copy;
        whole.SetGlobalBuffer((__gm__ half *)x);
        copy.address_ = whole.address_ + 32;
        if (GetBlockIdx() == 0) printf("x[32] %f\\n", (float)copy.GetValue(0));""")
    assert "x[32] 1.0" in assert_passes(upload)["log"]


@pytest.mark.parametrize("fault, signal", [
    pytest.param("volatile uint32_t none = 0; totalLength /= none;", "SIGFPE",
                 marks=pytest.mark.skipif(platform.machine() != "x86_64", reason="Arm gives 0")),
    ("abort();", "SIGABRT"),
    ("void *volatile twice = malloc(4096); free(twice); free(twice);", "SIGABRT"),
    ("struct Deep { static int Go(int n) { return Go(n + 1) + 1; } }; Deep::Go(0);", "SIGSEGV"),
])
def test_a_crash_in_host_code_is_named_though_the_script_hides_it(upload, project, fault, signal):
    project.in_tiling(fault)
    project.replace("../caller/run.sh", "\noutput/caller", "\nmsprof --application=output/caller")
    job = run_local(upload, kind="test")
    assert job["verdict"] == "runtime_error"
    assert f"{HOST}:{project.line_of(HOST, fault)}: The program crashed ({signal}" in job["message"]
    assert "was ended by a signal" in job["log"]


def test_a_crash_after_a_pass_is_a_warning(upload, project):
    project.in_tiling("atexit([] { fflush(stdout); abort(); });")
    (finding,) = assert_passes(upload)["findings"]
    assert (finding["kind"], finding["severity"]) == ("crash", "warning")
