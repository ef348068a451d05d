"""What a card's compiler refuses is refused at its line, and the usual fix builds."""

import re

import pytest

from support.toolkit import shell

FRAME = """#include <cmath>
#include <vector>
#include "kernel_operator.h"
using namespace AscendC;
{before}
__global__ __aicore__ void probe(GM_ADDR address, uint32_t count, float value, half small)
{{
    LocalTensor<float> local(TPosition::VECCALC, 0, 64);
    LocalTensor<bfloat16_t> brain(TPosition::VECCALC, 256, 64);
    {statement}
}}
"""
# Words of the error, and a source's two places. `<wrong|right>` is the fault and its fix.
RULES = {
    "half sum": ("cannot compute on", "", "local(0) = <small + small|float(small) + value>;"),
    "half comparison": ("cannot compute on", "", "local(0) = <small|float(small)> == <small|1>;"),
    "double literal": ("no double", "", "local(0) = value / <3.0|3.0f>;"),
    "cast to double": ("no double", "", "auto wide = (<double|float>)value;"),
    "unsigned to float": ("unsigned integer", "", "local(0) = float(<count|int32_t(count)>);"),
    "float to unsigned": ("unsigned integer", "", "count = (<uint32_t|int32_t>)value;"),
    "bool to float": ("unsigned integer", "", "local(0) = float(<|(int)>(count == 1));"),
    "bfloat16 to float": ("ToFloat", "", "local(0) = <float|ToFloat>(brain.GetValue(0));"),
    "unmarked function": ("host function", "<|__aicore__> float id(float x) { return x; }",
                          "local(0) = id(value); // Here"),
    "unmarked constructor": ("host function", "struct Op { <|__aicore__> Op() {} };",
                             "Op op; // Here"),
    "unmarked lambda": ("lambda is a host", "",
                        "auto next = [&] () <|__aicore__> { return value; }; local(0) = next();"),
    "builtin of libm": ("host function", "", "local(0) = <__builtin_expf|__builtin_fabsf>(value);"),
    "library function": ("host function", "", "local(0) = <std::exp|>(value);"),
    "container": ("host function", "", "<std::vector<int> all(count)|int all[8]>;"),
    "lost address space": ("no matching function",
                           "__aicore__ float first(<|__gm__> float *all) { return *all; }",
                           "local(0) = first((__gm__ float *)address); // Here"),
    "narrowing": ("narrowed", "", "DataCopyParams shape{1, <count|uint16_t(count)>, 0, 0};"),
    "new": ("cannot use 'new'", "", "int *one = <new int|nullptr>;"),
    "throw": ("cannot use 'throw'", "", "if (count) <throw 1|return>;"),
    "virtual": ("cannot use 'virtual'", "struct Op { <virtual|> __aicore__ void run() {} };",
                "Op op; // Here"),
    "recursion": ("cannot recurse",
                  "__aicore__ int sum(int n) { return n ? n + <sum(n - 1)|1> : 0; }",
                  "local(0) = sum(count);"),
    "variable length": ("constant length", "", "int all[<count|8>]; all[0] = 1;"),
    "large frame": ("at most 32768",
                    "__aicore__ void fill() { volatile int all[<8193|8192>]; all[0] = 1; }",
                    "fill();"),
    "late global": ("when the program loads", "<|constexpr> int one() { return 1; } "
                    "const int ONE = one();", "local(0) = ONE; // Here"),
    "scalar in L1": ("reaches only", "", "*(<__cbuf__|__ubuf__> int *)0 = 1;"),
}
CHOICE = re.compile(r"<((?:[^<>|]|<\w+>)*)\|([^<>|]*)>")


def build(folder, rule, form, options="--npu-arch=dav-2201"):
    before, statement = (CHOICE.sub(form, text) for text in RULES[rule][1:])
    (folder / "probe.asc").write_text(FRAME.format(before=before, statement=statement))
    return shell(f"bisheng -c probe.asc {options}", folder)


@pytest.mark.parametrize("rule", RULES)
def test_a_fault_is_refused_at_its_line_and_its_fix_builds(tmp_path, rule):
    words, before, statement = RULES[rule]
    line = 10 if CHOICE.search(statement) or "// Here" in statement else 5
    refused = build(tmp_path, rule, r"\1")
    assert refused.returncode != 0
    assert re.search(rf"probe.asc:{line}:.*error: .*({words})", refused.stderr), refused.stderr
    mended = build(tmp_path, rule, r"\2")
    assert mended.returncode == 0, mended.stderr


@pytest.mark.parametrize("rule", ["half sum", "double literal", "unmarked function", "narrowing",
                                  "lost address space", "container", "recursion"])
def test_cpu_mode_is_as_lenient_as_the_vendors(tmp_path, rule):
    built = build(tmp_path, rule, r"\1", "--npu-arch=dav-2201 --run-mode=cpu")
    assert built.returncode == 0, built.stderr


@pytest.mark.parametrize("rule", ["half sum", "unsigned to float", "bfloat16 to float"])
def test_the_950_has_what_earlier_chips_lack(tmp_path, rule):
    built = build(tmp_path, rule, r"\1", "--npu-arch=dav-3510")
    assert built.returncode == 0, built.stderr


def test_conversions_that_no_cast_asks_for_are_not_refused(tmp_path):
    statement = "value /= count; count = value; local(0) = count ? 0.5 : 1.5;"
    (tmp_path / "probe.asc").write_text(FRAME.format(before="", statement=statement))
    built = shell("bisheng -c probe.asc", tmp_path)
    assert built.returncode == 0, built.stderr


def test_what_no_core_ever_runs_is_not_refused(tmp_path):
    before = """constexpr float half_of(double x) { return x / 2; }
        template <typename T> __aicore__ T twice(T x)
        { if constexpr (sizeof(T) == 4) return x + x; else return T(2 * float(x)); }
        double on_the_host(unsigned n) { return n ? on_the_host(n - 1) / n : std::exp(1.0); }"""
    statement = "local(0) = half_of(3.0) + float(1.0 / 3) + int(sizeof(value / 3.0)); twice(small);"
    (tmp_path / "probe.asc").write_text(FRAME.format(before=before, statement=statement))
    built = shell("bisheng -c probe.asc", tmp_path)
    assert built.returncode == 0, built.stderr
