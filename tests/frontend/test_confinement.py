"""A kernel reaches only its own memories, and the model sees and times all that it does there."""

import ctypes
import json

import numpy as np
import pytest

from support.model import Kernels, compile_kernels

# arguments[2] is the address of a variable of the host's.
ESCAPES = {
    "plain": "*(int *)arguments[2] = 1;",
    "global": "*(__gm__ int *)arguments[2] = 1;",
    "local": "*(__ubuf__ int *)arguments[2] = 1;",
    "subscript": "int own[2] = {}; own[(int *)(uintptr_t)arguments[2] - own] = 1;",
    "reference": "set(*(int *)arguments[2]);",
    "member": "((Pair *)arguments[2])->set();",
    "whole_struct": "*(Pair *)arguments[2] = Pair{1, 1};",
    "copy": "int one = 1; __builtin_memcpy((void *)arguments[2], &one, 4);",
    "atomic": "__atomic_fetch_add((int *)arguments[2], 1, __ATOMIC_RELAXED);",
    "tensor": "global<int>(arguments[2]).SetValue(0, 1);",
    "transfer": "LocalTensor<int> t(TPosition::VECCALC, 0, 8); Duplicate(t, 1, 8); "
                "PipeBarrier<PIPE_ALL>(); DataCopy(global<int>(arguments[2]), t, 8);",
    "result": "uint16_t &n = *(uint16_t *)arguments[2]; GetMrgSortResult(n, n, n, n);",
    "call": "((void (*)())arguments[2])();",
}
SOURCE = """
void set(int &number) { number = 1; }
struct Pair { int first, second; void set() { first = 1; } };
KERNEL(by_pointer)
{
    __gm__ float *x = (__gm__ float *)arguments[0], *y = (__gm__ float *)arguments[1];
    for (int64_t i = 0; i < (int64_t)arguments[2]; i++)
        y[i] = x[i]; // by pointer
}
KERNEL(by_call)
{
    auto x = global<float>(arguments[0]), y = global<float>(arguments[1]);
    for (int64_t i = 0; i < (int64_t)arguments[2]; i++)
        y.SetValue(i, x.GetValue(i));
}
KERNEL(counts)
{
    float total = 1;
    for (int64_t i = 0; i < (int64_t)arguments[2]; i++)
        total = total * 0.5f + 1;
    global<float>(arguments[1]).SetValue(0, total);
}
KERNEL(offsets)
{
    TPipe pipe;
    TBuf<> first, second;
    pipe.InitBuffer(first, 96);
    pipe.InitBuffer(second, 64);
    global<float>(arguments[1]).SetValue(0, (int64_t)second.Get<half>()[16].GetPhyAddr());
}
int twice(int x) { return 2 * x; }
int thrice(int x) { return 3 * x; }
KERNEL(chooses)
{
    int (*const table[])(int) = {twice, thrice};
    global<float>(arguments[1]).SetValue(0, table[(int64_t)arguments[2]](7));
}
""" + "".join(f"KERNEL(escape_{name}) {{ {body} }} // {name}:\n" for name, body in ESCAPES.items())
X = np.arange(256, dtype=np.float32)


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp("confined"), SOURCE)


def run(kernels, name, number):
    return kernels.run(name, [X], [0 * X], numbers=[number])


@pytest.fixture
def microseconds(kernels, tmp_path, monkeypatch):
    def measure(name, number):
        monkeypatch.setenv("NPUPOOL_PROFILE", str(tmp_path))
        assert not run(kernels, name, number).stopped
        return json.loads((tmp_path / "launches.jsonl").read_text().splitlines()[-1])["duration_us"]
    return measure


@pytest.mark.parametrize("name", ESCAPES)
def test_a_kernel_is_stopped_before_it_touches_the_hosts_memory(kernels, name):
    host = np.full(64, 9, np.int32)
    address = -(-host.ctypes.data // 32) * 32
    result = run(kernels, f"escape_{name}", address)
    assert result.stopped and (host == 9).all()
    (fault,) = result.errors + result.all("crash")
    assert fault["line"] == kernels.line_of(f"// {name}:")


def test_a_kernel_cannot_call_the_c_library_by_its_address(kernels):
    address = ctypes.cast(ctypes.CDLL(None).getpid, ctypes.c_void_p).value
    assert run(kernels, "escape_call", address).all("crash")


@pytest.mark.parametrize("source", [
    'extern "C" int puts(const char *); KERNEL(k) { puts(""); }',
    'void hidden() __asm__("exit"); KERNEL(k) { hidden(); }',
    'extern "C" char **environ; KERNEL(k) { environ = nullptr; }',
    'KERNEL(k) { asm volatile("nop"); }',
    "KERNEL(k) { npu_frame_leave(nullptr); }",
    "KERNEL(k) { npu_merged_count(0); }",
    "KERNEL(k) { *(long *)__builtin_alloca((long)arguments[0]) = 1; }",
])
def test_a_kernel_cannot_name_what_lies_outside(tmp_path, source):
    refused = compile_kernels(tmp_path, source, "910B1")
    assert refused.returncode == 1 and "kernel.cpp:1:" in refused.stderr


def test_a_pointer_is_checked_as_get_value_is(kernels):
    np.testing.assert_array_equal(run(kernels, "by_pointer", 256).output, X)
    error = run(kernels, "by_pointer", 1024).errors[0]
    assert (error["kind"], error["line"]) == ("out_of_bounds", kernels.line_of("// by pointer"))


def test_a_pointer_is_timed_as_get_value_is(microseconds):
    assert microseconds("by_pointer", 256) == pytest.approx(microseconds("by_call", 256), rel=0.05)


def test_plain_scalar_code_takes_time(microseconds):
    none, some, more = (microseconds("counts", turns) for turns in (0, 10000, 100000))
    assert some - none > 10000 * 2 / 1850
    assert more - none == pytest.approx(10 * (some - none), rel=0.01)


def test_a_local_address_is_the_cards_offset(kernels):
    assert run(kernels, "offsets", 0).output[0] == 96 + 32


def test_a_call_through_a_pointer_reaches_the_kernels_own_functions(kernels):
    assert [run(kernels, "chooses", index).output[0] for index in (0, 1)] == [14, 21]
