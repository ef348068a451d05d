"""What a learner is told when code does not build: where, how to mend it, and whose fault it is."""

import pytest

from support.edits import HOST, KERNEL, Project
from support.local import run_local
from support.paths import ROOT, TOOLKIT

START = """#include "kernel_operator.h"
using namespace AscendC;
struct Tiling { uint32_t length; };
__aicore__ inline void Change(LocalTensor<half> &tensor) {}
__aicore__ inline void Read(half *values) {}
"""
FUNCTION = "template <typename T> __aicore__ void Unused{0}(LocalTensor<T> t) {{ {1} }}"
PLAIN_FUNCTION = "__aicore__ void Case{0}(GM_ADDR x, LocalTensor<half> t, uint32_t n) {{ {1} }}"
# The statements, and words of the English and the Chinese that they should get.
MISTAKES = [
    ("GlobalTensor<half> g; g.SetGlobalBuffer((half *)x);", "Keep __gm__", "保留 __gm__"),
    ("half *p = (__gm__ half *)x;", "Keep __gm__", "保留 __gm__"),
    ("reinterpret_cast<Tiling *>(x);", "Keep __gm__", "保留 __gm__"),
    ("Read((__gm__ half *)x);", "Keep __gm__", "保留 __gm__"),
    ("__gm__ half *p = x;", "Cast the pointer", "指针类型不符"),
    ("Tiling tiling = *(__gm__ Tiling *)x;", "one by one", "逐个复制"),
    ("DataCopyParams params{1, n, 0, 0};", "static_cast<uint16_t>", "static_cast<uint16_t>"),
    ("DataCopyParams params{1, 70000, 0, 0};", "no narrowing", "窄化"),
    ("Change(t[8]);", "in a variable", "存入变量"),
    ("LocalTensor<half> &tail = t[8];", "in a variable", "存入变量"),
    ("if (ASCEND_IS_AIC) { return; }", "`if ASCEND_IS_AIC {`", "`if ASCEND_IS_AIC {`"),
    ("auto u = t.ReinterpretCast<T>();", ".template ReinterpretCast", "template 关键字"),
    ("Adds(t, t, 1.0f, 8);", "'half' and 'float'", "同一类型"),
    ("Datacopy(t, t, n);", "spelling", "“Datacopy”未声明"),
    ("int one = 1", "line and the one before", "缺少 ';'"),
    ("auto bytes = t.ReinterpretCast<int8_t>(); Exp(bytes, bytes, 8);", "Exp does not", "不支持"),
]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def compile_source(tmp_path, source, *flags):
    (tmp_path / "upload").mkdir(exist_ok=True)
    (tmp_path / "upload/a.asc").write_text(source)
    command = " ".join(["bisheng -c a.asc", *flags])
    return run_local(tmp_path / "upload", kind="exec", command=f"sh -c 'cd upload; {command}'")


def test_each_mistake_is_told_once_at_its_line_with_its_fix(project):
    functions = [(FUNCTION if "<T>" in code else PLAIN_FUNCTION).format(number, code)
                 for number, (code, _, _) in enumerate(MISTAKES)]
    project.prepend(KERNEL, START + "\n".join(functions))
    job = run_local(project.folder)
    assert job["verdict"] == "compile_error"
    findings = sorted(job["findings"], key=lambda finding: finding["line"] or 0)
    assert [(finding["file"], finding["source"]) for finding in findings] == [
        (KERNEL, function) for function in functions]
    for finding, (_, english, chinese) in zip(findings, MISTAKES):
        assert english in finding["message"] and finding["message"].isascii()
        assert chinese in finding["message_zh"]
        assert "address_space" not in finding["message"] and "_Float16" not in finding["message"]


def test_an_error_that_each_type_has_is_told_once(project):
    project.prepend(KERNEL, """template <typename T> [aicore] void Use(T value) { value.Size(); }
        [aicore] void UseBoth() { Use(1); Use(1.0f); }""")
    assert [finding["line"] for finding in run_local(project.folder)["findings"]] == [1]


@pytest.mark.parametrize("code, verdict", [
    ('#include "simt_api/asc_simt.h"', "unsupported"),
    ('#include "acl/acl_rt_compile.h"', "unsupported"),
    ('#include "kernel_operater.h"', "compile_error"),
    ("AscendC::Conv2dTilling tiling;", "unsupported"),
    ("AscendC::LocalTensr<half> tensor;", "compile_error"),
    ("using namespace AscendC::MicroAPI;", "unsupported"),
    ("[aicore] void f(AscendC::LocalTensor<half> t) { t.GetUserTag(); }", "unsupported"),
    ("[aicore] void f(AscendC::TPipe &pipe) { pipe.GetUserTag(); }", "compile_error"),
    ("[aicore] void f() { vbitsort(0, 0, 0, 0); }", "unsupported"),
    ("using namespace AscendC; [aicore] int f() { return tmp + i; }", "compile_error"),
    ("TPipe pipe;", "compile_error"),
    ('#include "acl/acl.h"\nvoid f() { aclrtMemcpy2d(); }', "unsupported"),
    ("void f() { aclrtMalloc(); }", "compile_error"),
])
def test_what_cann_has_is_unsupported_and_a_misspelling_is_not(tmp_path, code, verdict):
    job = compile_source(tmp_path, f'#include "kernel_operator.h"\n{code}\n')
    assert job["verdict"] == verdict, job["log"]


@pytest.mark.parametrize("call, verdict", [
    ("DataCopy(t, g, DataCopyParams(), DataCopyEnhancedParams())", "unsupported"),
    ("DataCopy(g, g, DataCopyParams(), DataCopyEnhancedParams())", "compile_error"),
    ("DataCopy(t, g, DataCopyParams(), 1)", "compile_error"),
    ("DataCopyPad(t, t, DataCopyParams(), Nd2NzParams())", "unsupported"),
    ("Fill<T, T>(t, InitConstValueParams<T>())", "unsupported"),
    ("Fill(t, InitConstValueParams<float>())", "compile_error"),
    ("g.SetGlobalBuffer((T *)nullptr)", "compile_error"),
])
def test_an_overload_that_cann_has_is_unsupported_and_a_wrong_call_is_not(tmp_path, call, verdict):
    job = compile_source(tmp_path, f"""{START}
        template <typename T> __aicore__ void f(LocalTensor<T> t, GlobalTensor<T> g) {{ {call}; }}
        __global__ __aicore__ void k() {{ f<half>({{}}, {{}}); }}""")
    assert job["verdict"] == verdict, job["log"]


def test_a_member_that_host_code_misses_is_unsupported(project):
    project.in_tiling("context->GetTilingCond();")
    job = run_local(project.folder)
    assert job["verdict"] == "unsupported" and "GetTilingCond" in job["message"]


def test_a_part_of_an_api_can_be_included(project):
    project.prepend(HOST, '#include "lib/matmul/matmul_tilingdata.h"\n'
                          '#include "exe_graph/runtime/infer_datatype_context.h"')
    project.prepend(KERNEL, '#include "lib/math/cos.h"\n#include "kernel_utils.h"')
    assert run_local(project.folder, kind="build")["verdict"] == "completed"


def test_no_header_is_both_present_and_listed_as_missing():
    lines = (ROOT / "kernels/model/unsupported-api.txt").read_text().splitlines()
    headers = [name for line in lines if line.startswith("#include") for name in line.split()[1:]]
    assert headers and not [name for name in headers if (TOOLKIT / "include" / name).is_file()]


def test_cpu_mode_brings_the_standard_headers(tmp_path):
    job = compile_source(tmp_path, """#include "kernel_operator.h"
        __global__ __aicore__ void talk(GM_ADDR out) {
            std::map<std::string, std::vector<std::mt19937>> generators;
            if (!out) throw std::runtime_error((std::stringstream() << std::setw(2)).str());
            std::cout << std::this_thread::get_id() << std::endl; }""", "--run-mode=cpu")
    assert (job["verdict"], job["exit_code"]) == ("completed", 0), job["log"]


@pytest.mark.parametrize("kind", ["submit", "build", "exec"])
def test_a_crash_of_the_compiler_is_not_the_learners_fault(tmp_path, project, kind):
    crash = "#pragma clang __debug crash"
    project.prepend(KERNEL, crash)
    is_direct = kind == "exec"
    job = compile_source(tmp_path, crash) if is_direct else run_local(project.folder, kind=kind)
    assert job["verdict"] == "system_error"
    assert "npu-cc broke down" in job["log"]
