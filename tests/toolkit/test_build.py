"""What build.sh makes of projects as people leave them."""

import re
import shutil

import pytest

from support.paths import TOOLKIT
from support.toolkit import generate, replace, shell, succeed, unary

HOST = "op_host/twice_custom.cpp"
KERNEL = "op_kernel/twice_custom.cpp"
LEFTOVER_LAUNCH = """
#ifndef __CCE_KT_TEST__
void launch(uint32_t blocks, void *control, void *stream, uint8_t *x, uint8_t *y)
{
    twice_custom<<<blocks,
                   control, stream>>>(x, y, nullptr, nullptr);
    never_declared(stream);
}
#endif
void unguarded(uint8_t *x) { twice_custom<<<1, nullptr, nullptr>>>(x, x, x, x); }
"""


@pytest.fixture
def project(tmp_path):
    assert generate(tmp_path, [unary("TwiceCustom", "fp16", "fp32")]).returncode == 0
    return tmp_path / "project"


def first_error(project):
    run = shell("bash build.sh", project)
    assert run.returncode == 1, run.stdout + run.stderr
    assert not list(project.glob("build_out/*.run"))
    return re.search(r".*error: .*", run.stderr)[0].removeprefix(f"{project}/")


def kernel_libraries(project):
    return sorted(path.parent.name for path in project.glob("build_out/**/kernel/*/*.so"))


@pytest.mark.parametrize(
    "file, old, new, words",
    [
        (HOST, "context->SetBlockDim(8)", "context->SetBlokDim(8)", "SetBlokDim"),
        (HOST, "context->SetBlockDim(8)", "int absent(); absent()", "absent"),
        (HOST, 'Output("y")', 'Output("y").DataType({ge::DT_FLOAT}); Output("z")', "equally long"),
        (HOST, 'Output("y")', 'Output("y").Follow("w")', "no earlier input"),
        (HOST, 'Input("x")', 'Input("my x")', "identifier"),
        (HOST, 'this->SetInferShape', 'Attr("axis"); SetInferShape', "needs a type"),
        (KERNEL, "GET_TILING_DATA(tilingData, tiling)", "DTYPE_Z value", "DTYPE_Z"),
        (KERNEL, "void twice_custom", "void add_custom", "twice_custom"),
    ],
)
def test_an_error_names_the_projects_own_line(project, file, old, new, words):
    line = replace(project / file, old, new)
    error = first_error(project)
    assert f"{file}:{line}:" in error and words in error


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("OP_ADD(TwiceCustom);", "", "OP_ADD"),
        ('this->AICore().AddConfig("ascend910b");', "", "AddConfig"),
        ("this->SetInferShape", "*(volatile int *)nullptr = 0; SetInferShape", "Segmentation"),
        ("this->SetInferShape", "throw 1; SetInferShape", "Aborted"),
        ("this->SetInferShape", "exit(0); SetInferShape", "stopped while it was loading"),
    ],
)
def test_a_definition_that_cannot_be_used_is_explained(project, old, new, words):
    replace(project / HOST, old, new)
    assert words in first_error(project)


def test_a_kernels_error_waits_for_the_hosts(project):
    replace(project / KERNEL, "\n\n", "\nint first = absent_from_kernel;\n")
    replace(project / HOST, "\n\n", "\nint second = absent_from_host;\n")
    output = shell("bash build.sh", project).stderr
    assert "absent_from_host" in output and "absent_from_kernel" not in output


def test_a_missing_kernel_file_is_named_in_both_languages(project):
    (project / KERNEL).rename(project / "op_kernel/add_custom.cpp")
    output = shell("bash build.sh", project).stderr
    assert f"must be in {KERNEL}" in output and f"必须放在 {KERNEL}" in output


def test_a_moved_toolkit_uses_its_precompiled_header_and_hides_where_it_was_built(tmp_path):
    moved = tmp_path / "moved"
    shutil.copytree(TOOLKIT / "include", moved / "include", ignore=shutil.ignore_patterns("host"))
    (moved / "bin").mkdir()
    shutil.copy(TOOLKIT / "bin/npu-cc", moved / "bin")
    with open(moved / "include/ascendc/copy.h", "r+") as header:
        header.write("#error read again\n")
    (tmp_path / "k.cpp").write_text('#include "kernel_operator.h"\nint x = AscendC::Exp(1);\n')
    output = shell("moved/bin/npu-cc k.cpp --operator -o k.so", tmp_path).stderr
    assert "no matching function" in output and "read again" not in output
    assert "moved/include/" in output and str(TOOLKIT.resolve()) not in output


def test_a_leftover_launch_builds_and_keeps_line_numbers(project):
    source = (project / KERNEL).read_text() + LEFTOVER_LAUNCH + "// 中文注释\n"
    saved = b"\xef\xbb\xbf" + source.replace("\n", "\r\n").encode("gbk")
    (project / KERNEL).write_bytes(saved)
    succeed("bash build.sh", project)

    (project / KERNEL).write_bytes(saved + b"int wrong = absent;\r\n")
    assert first_error(project).startswith(f"{KERNEL}:{len(source.splitlines()) + 1}:")


def test_a_kernel_with_too_few_parameters_is_told_which_it_needs(project):
    line = replace(project / KERNEL, "GM_ADDR y, ", "")
    output = shell("bash build.sh", project).stderr
    assert "then workspace and tiling" in output and f"{KERNEL}:{line}:" in output


def declare_template_parameters(project):
    (project / "op_kernel/keys.h").write_text("""
        #include "ascendc/host_api/tiling/template_argument.h"
        ASCENDC_TPL_ARGS_DECL(Other, ASCENDC_TPL_BOOL_DECL(FAST, 0, 1));
        ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(FAST, 0, 1)));""")
    replace(project / HOST, "OP_ADD(TwiceCustom);",
            'OP_ADD(TwiceCustom); }\n#include "../op_kernel/keys.h"\nnamespace {')


def test_template_parameters_may_be_declared_under_another_name(project):
    declare_template_parameters(project)
    replace(project / KERNEL, 'extern "C"', "template <int FAST>")
    succeed("bash build.sh", project)


def test_template_parameters_of_another_chip_leave_a_plain_kernel_alone(project):
    declare_template_parameters(project)
    succeed("bash build.sh", project)


def test_a_kernel_with_its_own_tiling_struct_is_not_given_the_hosts(project):
    replace(project / KERNEL, 'extern "C"', """
        namespace own { struct TwiceCustomTilingData { int own_field; }; }
        using namespace own;
        extern "C\"""")
    replace(project / KERNEL, "GET_TILING_DATA(",
            "REGISTER_TILING_DEFAULT(TwiceCustomTilingData); GET_TILING_DATA(")
    succeed("bash build.sh", project)


def test_a_kernel_may_define_the_limits_of_int(project):
    replace(project / KERNEL, 'extern "C"', 'constexpr int INT_MAX = 2147483647;\nextern "C"')
    succeed("bash build.sh", project)


@pytest.mark.parametrize(
    "code",
    ["float b = std::betaf(1, 2);", "using namespace std;\ndouble b = beta(1, 2);",
     "double j = std::cyl_bessel_j(0, 1);", "#include <tr1/cmath>"],
)
def test_host_code_has_the_special_maths_functions(project, code):
    (project / "shared.h").write_text(code)
    replace(project / HOST, "\n\n", '\n#include "../shared.h"\n')
    succeed("bash build.sh", project)


def test_an_operators_host_code_may_have_a_folder_of_its_own(project):
    sources = list((project / "op_host").iterdir())
    (project / "op_host/twice").mkdir()
    for source in sources:
        source.rename(project / "op_host/twice" / source.name)
    succeed("bash build.sh", project)
    assert kernel_libraries(project) == ["ascend910b"]


def test_an_operator_may_have_no_output(project):
    replace(project / HOST, 'Output("y")', 'Input("y")')
    succeed("bash build.sh", project)


def test_variants_share_a_kernel_until_it_uses_their_types(project):
    succeed("bash build.sh", project)
    assert kernel_libraries(project) == ["ascend910b"]

    (project / "types.h").write_text("using Element = DTYPE_X;\n")
    replace(project / KERNEL, "\n\n", '\n#include "../types.h"\n')
    succeed("bash build.sh", project, NPUPOOL_SOC="310B4")
    assert kernel_libraries(project) == ["ascend310b", "ascend310b"]


def test_the_host_code_changes_no_file_while_it_is_inspected(project):
    (project / "kept").write_text("as it was")
    attempts = """
        for (const char *path : {"made", "kept"})
            if (FILE *file = fopen(path, "w"))
                fclose(file);
        remove("kept");
        system("touch made");
        puts("noise");
        fflush(stdout);
        this->SetInferShape"""
    replace(project / HOST, "this->SetInferShape", attempts)
    assert "noise" not in succeed("bash build.sh", project).stdout
    assert (project / "kept").read_text() == "as it was"
    assert not (project / "made").exists()


def test_compile_options_cannot_name_a_program_to_run(project):
    options = "add_ops_compile_options(ALL OPTIONS -wrapper false -I -fplugin=absent -D KEPT)"
    (project / "op_kernel/CMakeLists.txt").write_bytes(b"\xef\xbb\xbf" + options.encode() + b"\r\n")
    replace(project / KERNEL, "\n\n", "\nstatic_assert(KEPT);\n")
    succeed("bash build.sh", project)


def test_presets_choose_the_vendor_and_the_chip(project):
    replace(project / "CMakePresets.json", "customize", "my_lab")
    replace(project / "CMakePresets.json", "ascend910b", "ascend310p;ascend910b")
    replace(project / KERNEL, "\n\n", "\nstatic_assert(__CCE_AICORE__ == 200);\n")
    succeed("./build.sh && build_out/*.run --install-path opp", project)
    assert (project / "opp/vendors/my_lab/op_api/include/aclnn_twice_custom.h").exists()

    replace(project / "CMakePresets.json", "ascend310p", "ascend999")
    assert '"ascend999" is no known chip' in shell("./build.sh", project).stderr


def test_the_hosts_precompiled_header_fits_the_builds_flags(project, tmp_path):
    wrapper = tmp_path / "bin/g++"
    wrapper.parent.mkdir()
    wrapper.write_text('#!/bin/sh\nPATH=${PATH#*:} exec g++ -H "$@"\n')
    wrapper.chmod(0o755)
    output = succeed(f"PATH={wrapper.parent}:$PATH ./build.sh", project, NPUPOOL_SOC="310B").stderr
    assert re.findall(r"^! .*\.gch/(.*)", output, re.MULTILINE) == ["host"]


def test_the_lines_of_the_toolkits_headers_are_not_the_projects(project):
    succeed("bash build.sh", project)
    (library,) = project.glob("build_out/**/liboptiling.so")
    place = succeed(f"addr2line -e {library} $(nm {library} | awk '/SetBlockDim/ {{print $1}}')",
                    project).stdout
    assert place.startswith(f"{TOOLKIT.resolve()}/include/exe_graph/")


def test_a_job_of_another_user_can_read_the_precompiled_headers():
    folders = [TOOLKIT / "include/npupool" / name for name in ("kernels.gch", "host_prelude.h.gch")]
    usual = (TOOLKIT / "include/npupool").stat().st_mode & 0o004
    for path in [*folders, *(file for folder in folders for file in folder.iterdir())]:
        assert path.stat().st_mode & usual == usual, path
