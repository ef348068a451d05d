"""A kernel's compile starts from a guess, beside the host's. A wrong guess must leave no trace."""

import os

import pytest

from support.toolkit import generate, replace, shell, succeed, unary

HOST = "op_host/twice_custom.cpp"
TILING = "op_host/twice_custom_tiling.h"
KERNEL = "op_kernel/twice_custom.cpp"
FIELD = "TILING_DATA_FIELD_DEF(uint32_t, size);"
# The host's compile waits for the kernel's to end, so that a wrong guess does all that it can.
WRAPPER = """#!/bin/bash
PATH=${PATH#*:}
case $1 in
*/op_host/*.cpp) for _ in {1..3000}; do [ -s compiled ] && break; sleep 0.02; done ;;
build_out/op_host/*) echo link >>compiled ;;
esac
g++ "$@"
"""

LINKER = """#!/bin/bash
PATH=${PATH#*:}
[[ $* != */kernel/* ]] || trap 'echo kernel >>compiled' EXIT
ld.gold "$@"
"""

pytestmark = pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="it needs a spare core")


@pytest.fixture
def project(tmp_path):
    assert generate(tmp_path, [unary("TwiceCustom", "fp16")]).returncode == 0
    (tmp_path / "project/bin").mkdir()
    for name, text in ("g++", WRAPPER), ("ld.gold", LINKER):
        (tmp_path / "project/bin" / name).write_text(text)
        (tmp_path / "project/bin" / name).chmod(0o755)
    return tmp_path / "project"


def build(project):
    """Returns the run, and the order in which kernels were compiled and the host was linked."""
    run = shell('PATH="$PWD/bin:$PATH" bash build.sh', project)
    return run, (project / "compiled").read_text().split()


def append(path, text):
    path.write_text(f"{path.read_text()}\n{text}\n")


def test_a_right_guess_compiles_the_kernel_once_and_prints_its_warnings(project):
    replace(project / TILING, FIELD, FIELD + "/* TILING_DATA_FIELD_DEF(float, old); */"
            "TILING_DATA_FIELD_DEF_ARR(int, 4, shape); TILING_DATA_FIELD_DEF(float, scale);")
    append(project / KERNEL, "#warning mind\nDTYPE_X value;")
    run, order = build(project)
    assert (run.returncode, order) == (0, ["kernel", "link"])
    assert run.stderr.count("warning: mind") == 1


def test_a_kernels_error_waits_for_the_hosts(project):
    append(project / KERNEL, "int first = absent_from_kernel;")
    run = shell("bash build.sh", project)
    assert run.returncode == 1 and "absent_from_kernel" in run.stderr
    append(project / HOST, "int second = absent_from_host;")
    run = shell("bash build.sh", project)
    assert "absent_from_host" in run.stderr and "absent_from_kernel" not in run.stderr


@pytest.mark.parametrize(
    "file, old, new, truth",
    [
        (TILING, FIELD, f"{FIELD}\n#if 0\nTILING_DATA_FIELD_DEF(double, old);\n#endif\n",
         "sizeof(TwiceCustomTilingData) == 8"),
        (HOST, "this->SetInferShape", 'Input({"x"}).DataType({ge::DT_FLOAT}); SetInferShape',
         "sizeof(DTYPE_X) == 4"),
    ],
    ids=["tiling", "type"],
)
def test_a_wrong_guess_is_compiled_again_and_says_nothing(project, file, old, new, truth):
    replace(project / file, old, new)
    append(project / KERNEL, f"static_assert({truth});")
    (project / "compiled").write_text("\n")  # This guess never reaches the linker.
    run, order = build(project)
    assert (run.returncode, run.stderr, order) == (0, "", ["link", "kernel"])


def test_a_guess_at_another_operator_leaves_no_library_or_warning(project):
    replace(project / HOST, "OP_ADD(TwiceCustom);",
            '#if 0\nOP_ADD(Other);\n#endif\nstatic TwiceCustom added("TwiceCustom");')
    other = (project / KERNEL).read_text().replace("twice_custom", "other")
    other = other.replace("GET_TILING_DATA(tilingData, tiling);", "")
    (project / "op_kernel/other.cpp").write_text(other + "#warning mind\n")
    run, order = build(project)
    assert (run.returncode, run.stderr, order) == (0, "", ["kernel", "link", "kernel"])
    assert [path.name for path in project.glob("build_out/**/kernel/*/*")] == ["TwiceCustom_0.so"]


def test_a_guess_that_never_ends_is_stopped(project):
    os.mkfifo(project / "endless.h")
    replace(project / HOST, "this->SetInferShape",
            'Input({"x"}).DataType({ge::DT_FLOAT}); SetInferShape')
    append(project / KERNEL, '#if ORIG_DTYPE_X == DT_FLOAT16\n#include "../endless.h"\n#endif')
    succeed("bash build.sh", project)
    with pytest.raises(OSError, match="No such device"):
        os.open(project / "endless.h", os.O_WRONLY | os.O_NONBLOCK)
