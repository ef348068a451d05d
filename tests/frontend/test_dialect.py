"""What only Ascend C, or only clang, takes; and what each side of a source sees."""

import pytest

from support.toolkit import shell, succeed

PRELUDE = '#include "acl/acl.h"\n#include "kernel_operator.h"\n'
TAKEN = {
    "attribute": """__forceinline__ [aicore] int one() { return 1; }
        __global__ [aicore] void k() { int aicore = 0, all[2] = {}; all[aicore] = one(); }""",
    "argument lookup": """__global__ __aicore__ void k() {
        AscendC::LocalTensor<float> t; ReduceSum<float>(t, t, t, 64); }""",
    "bfloat": "__global__ __aicore__ void k() { AscendC::GlobalTensor<__bf16> g; }",
    "specialised in its class": """struct K {
            template <int32_t CORE = g_coreType> __aicore__ void operator()();
            template <> __aicore__ void operator()<AscendC::AIC>() {}
            template <> __aicore__ void operator()<AscendC::AIV>() {}
        };
        __global__ __aicore__ void k() { K()(); }""",
    "template keyword with no arguments": """struct S { template <int = 0> __aicore__ void f() {} };
        __global__ __aicore__ void k() { S().template f(); }""",
    "methods from our macro": """struct Pool {
            __aicore__ Pool() { Init(); SetCurAddr(GetCurAddr()); Reset(); }
            EXTERN_IMPL_BUFPOOL(Pool, AscendC::TPosition::VECCALC, 4); };
        __global__ __aicore__ void k() { Pool pool; }""",
    "the host reads another chip's branch": """#if __NPU_ARCH__ == 2201
        __aicore__ inline void f() {}
        #else
        __simd_vf__ inline void f() { AscendC::MicroAPI::RegTensor<float> r; }
        #endif
        __global__ __aicore__ void k() { f(); }""",
    "functions that differ in an address space": """
        template <typename T = int> __aicore__ T get(__gm__ T *p, int i = 0) { return p[i]; }
        template <typename T = int> __aicore__ T get(__ubuf__ T *p, int i = 0) { return p[i]; }
        __aicore__ inline int size(__gm__ int *) { return 1; }
        __aicore__ inline long size(int *) { return 2; }
        template <typename T> struct View {
            __aicore__ View(__gm__ T *) {}
            __aicore__ View(__ubuf__ T *) {}
            __aicore__ void set(__gm__ T *p);
            __aicore__ void set(__ubuf__ T *p);
            __aicore__ void add(T *) {}
            __aicore__ void add(__gm__ int *) {}
            int count;
        };
        template <typename T> __aicore__ void View<T>::set(__gm__ T *p) { *p = 1; }
        template <typename T> __aicore__ void View<T>::set(__ubuf__ T *p) { *p = 2; }
        struct Holder { View<int> view; __aicore__ void run(__gm__ int *p); };
        __aicore__ void Holder::run(__gm__ int *p) { view.set(p); }
        __global__ __aicore__ void k(__gm__ int *p) { Holder{p}.run(p + get(p) + size(p)); }""",
    "three closing brackets": """template <typename T> struct Box {};
        Box<Box<Box<int>>> nested; const char *text = "k<<<1>>>()";""",
}
PART = """__aicore__ inline void say()
{
#if defined(__DAV_C220_VEC__)
    static_assert(g_coreType == AscendC::AIV);
    AscendC::printf("<vector>");
#elif defined(__DAV_C220_CUBE__)
    static_assert(g_coreType == AscendC::AIC);
    AscendC::printf("<cube>");
#else
    AscendC::printf("<one core>");
#endif
}
"""
MULTIPLIES = """if ASCEND_IS_AIC {
    using namespace AscendC;
    if (GetBlockNum() == 9)
        Mmad(LocalTensor<float>(), LocalTensor<half>(), LocalTensor<half>(), MmadParams()); }"""
ADDS = "if (AscendC::GetBlockNum() == 9) AscendC::Duplicate(AscendC::LocalTensor<float>(), 1.f, 8);"


def run(folder, source, launch="k<<<1, nullptr, nullptr>>>()", options="--npu-arch=dav-2201"):
    main = f"""int main()
        {{ aclInit(nullptr); aclrtSetDevice(0); {launch}; aclrtSynchronizeDevice(); }}"""
    (folder / "k.asc").write_text(f"{PRELUDE}{source}\n{main}\n")
    return succeed(f"bisheng k.asc -o k {options} && ./k", folder).stdout


@pytest.mark.parametrize("form", TAKEN)
def test_a_form_of_the_language_builds(tmp_path, form):
    (tmp_path / "k.asc").write_text(PRELUDE + TAKEN[form])
    succeed("bisheng -c k.asc --npu-arch=dav-2201", tmp_path)


@pytest.mark.parametrize("mark, body, cubes, vectors", [
    ("__vector__", "", 0, 1),
    ("__cube__", "", 1, 0),
    ("__mix__(1, 1)", "", 1, 1),
    ("__mix__(1, 2)", "", 1, 2),
    ("__aicore__", "KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);", 1, 2),
    ("__aicore__", ADDS, 0, 1),
    ("__aicore__", MULTIPLIES, 1, 0),
    ("__aicore__", f"{MULTIPLIES} if ASCEND_IS_AIV {{ {ADDS} }}", 1, 2),
], ids=["vector", "cube", "1:1", "1:2", "macro", "adds", "multiplies", "does both"])
def test_each_core_of_a_kernel_runs_its_own_part(tmp_path, mark, body, cubes, vectors):
    output = run(tmp_path, f"{PART}__global__ {mark} void k() {{ {body} say(); }}")
    assert (output.count("<cube>"), output.count("<vector>")) == (cubes, vectors)


def test_an_overload_is_chosen_by_its_address_space(tmp_path):
    source = """__aicore__ inline int space(__gm__ int *) { return 1; }
        __aicore__ inline int space(__ubuf__ int *) { return 2; }
        __global__ __vector__ void k(__gm__ int *p)
        { AscendC::printf("<%d %d>", space(p), space((__ubuf__ int *)0)); }"""
    assert "<1 2>" in run(tmp_path, source, "k<<<1, nullptr, nullptr>>>(nullptr)")


@pytest.mark.parametrize("function", ["__aicore__ inline void f(GM_ADDR) {}\n",
                                      "#ifdef __NPU_HOST__\nvoid f() {}\n#endif\n"])
def test_a_function_that_is_truly_defined_twice_is_refused(tmp_path, function):
    (tmp_path / "k.asc").write_text(PRELUDE + 2 * function)
    built = shell("bisheng -c k.asc --npu-arch=dav-2201", tmp_path)
    assert built.returncode == 1 and "redefinition of 'f'" in built.stderr


def test_arithmetic_that_processors_differ_on_has_one_result(tmp_path):
    source = """__global__ __vector__ void k(int least, int one, float big) {
        AscendC::printf("<%d %d %d %d %d>", least / -one, least % -one, 7 / -one,
                        int(big), int(-big));
    }"""
    output = run(tmp_path, source, "k<<<1, nullptr, nullptr>>>(INT32_MIN, 1, 1e20f)")
    assert "<-2147483648 0 -7 2147483647 -2147483648>" in output


def test_a_chip_with_one_kind_of_core_has_neither_part(tmp_path):
    source = PART + "__global__ __aicore__ void k() { say(); }"
    assert run(tmp_path, source, options="--npu-arch=dav-2002").count("<one core>") == 1


def test_the_host_does_not_see_the_devices_macros(tmp_path):
    source = """#ifdef __NPU_ARCH__
        #define SIDE __NPU_ARCH__
        #else
        #define SIDE 0
        #endif
        __global__ __vector__ void k(int host) { AscendC::printf("<%d %d>", host, SIDE); }"""
    assert "<0 2201>" in run(tmp_path, source, "k<<<1, nullptr, nullptr>>>(SIDE)")


def test_short_floats_pass_through_calls_and_launches(tmp_path):
    source = """template <typename T> __aicore__ T second(T, T x) { return x; }
        __global__ __vector__ void k(half h, bfloat16_t b) {
            AscendC::printf("<%.2f %.2f>", float(second(h, h)), AscendC::ToFloat(second(b, b)));
        }"""
    launch = "k<<<1, nullptr, nullptr>>>(half(1.5f), bfloat16_t(-2.25f))"
    assert "<1.50 -2.25>" in run(tmp_path, source, launch)


def test_a_template_kernel_is_built_for_each_launch(tmp_path):
    source = """template <typename T, int N> __global__ __vector__ void k(T x)
        { AscendC::printf("<%d %d>", int(sizeof x), N); }
        template <int N> void start() { k<int16_t, N><<<1, nullptr, nullptr>>>(1); }"""
    output = run(tmp_path, source, "start<3>(); k<float, 4><<<1, nullptr, nullptr>>>(1)")
    assert "<2 3>" in output and "<4 4>" in output


def test_a_kernel_may_call_a_function_of_another_source(tmp_path):
    (tmp_path / "other.asc").write_text(PRELUDE + "__aicore__ int twice(int x) { return 2 * x; }")
    source = """extern __aicore__ int twice(int x);
        __global__ __vector__ void k() { AscendC::printf("<%d>", twice(21)); }"""
    assert "<42>" in run(tmp_path, source, options="other.asc --npu-arch=dav-2201")
