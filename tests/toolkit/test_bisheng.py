"""The bisheng command, and what ascendc_library has it generate."""

import random
import re

import pytest

from support.toolkit import shell, succeed

WORKSPACE_KERNEL = """
#include "kernel_operator.h"
template <int a, int b> struct Pair { int sum = a + b; };
namespace inner {
__global__ __attribute__((noinline)) void probe(const std::uint16_t small, Pair<1, 2> pair,
    __gm__ float *, unsigned long long big, GM_ADDR workspace, GM_ADDR tiling)
{
    AscendC::printf("got %d %d %lu %ld %ld %d\\n", small, pair.sum, big, workspace - tiling,
        AscendC::GetUserWorkspace(workspace) - GetSysWorkSpacePtr(), ADDED);
}
}
"""
WORKSPACE_CALLER = """
#include "acl/acl.h"
#include "aclrtlaunch_probe.h"
int main()
{
    void *memory;
    int sum = 9;
    aclrtSetDevice(0);
    aclrtMalloc(&memory, 17 << 20, ACL_MEM_MALLOC_HUGE_FIRST);
    return ACLRT_LAUNCH_KERNEL(probe)(1, nullptr, 65535, &sum, nullptr, 1ULL << 40, memory, memory);
}
"""
WORKSPACE_PROJECT = """
cmake_minimum_required(VERSION 3.16)
project(probe CXX)
set(SOC_VERSION ascend310p3)
include($ENV{ASCEND_HOME_PATH}/tools/tikcpp/ascendc_kernel_cmake/ascendc.cmake)
ascendc_library(kernels STATIC probe.cpp)
ascendc_compile_definitions(kernels PRIVATE HAVE_WORKSPACE -DHAVE_TILING)
ascendc_include_directories(kernels PRIVATE extra)
add_executable(main main.cpp)
target_link_libraries(main PRIVATE kernels)
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def test_a_launcher_passes_each_kind_of_argument_and_splits_the_workspace(tmp_path):
    write(
        tmp_path,
        {
            "probe.cpp": '#include "added.h"' + WORKSPACE_KERNEL,
            "extra/added.h": "#define ADDED 1\n",
            "main.cpp": WORKSPACE_CALLER,
            "CMakeLists.txt": WORKSPACE_PROJECT,
        },
    )
    system = 2 << 20
    output = succeed("cmake -G Ninja -B build && ninja -C build && build/main", tmp_path).stdout
    assert f"got 65535 9 {1 << 40} {system} {system} 1\n" in output

    write(tmp_path, {"extra/added.h": "#define ADDED 2\n"})
    output = succeed("ninja -C build && build/main", tmp_path).stdout
    assert f"{system} 2\n" in output
    assert "main.cpp" not in output


# A parameter, how a kernel reads a number from it, and how a launcher's caller gives that number.
PARAMETERS = [
    ("{}", "{}", ["int", "const uint8_t", "unsigned long long", "std::size_t", "float"]),
    ("*{}", "(uint8_t *)&on_device[{}]", ["GM_ADDR", "const __gm__ int *__restrict"]),
    ("{}.value", "&NUMBERS[{}]", ["Box<int, 1>", "const Box<int, (2 > 1)>", "struct Plain"]),
]


def test_launchers_pass_random_parameter_lists(tmp_path):
    choose = random.Random(5)
    kernels, calls, expected = [], [], []
    for number in range(30):
        declared, reads, given = [], [], []
        values = [choose.randrange(100) for _ in range(choose.randrange(6))]
        for index, value in enumerate(values):
            read, give, types = choose.choice(PARAMETERS)
            gap = choose.choice([" ", "\n" * 12, " /* , ) */ "])
            declared.append(f"{choose.choice(types)}{gap}p{index}")
            reads.append(f'printf("<%d>", int({read.format(f"p{index}")}));')
            given.append(", " + give.format(value))
        head = choose.choice(['extern "C" __global__', "__global__", "static __global__"])
        kernels.append(f"{head} void k{number}({','.join(declared)}) {{ {''.join(reads)} }}")
        calls.append(f"ACLRT_LAUNCH_KERNEL(k{number})(1, nullptr{''.join(given)});")
        expected += values
    prelude = """#include "kernel_operator.h"
        template <typename T, int> struct Box { T value; };
        struct Plain { int value; };"""
    includes = [f'#include "aclrtlaunch_k{number}.h"' for number in range(len(kernels))]
    numbers = f"int NUMBERS[] = {{{','.join(map(str, range(100)))}}};"
    start = """#include "acl/acl.h"
        int main() {
            int *on_device;
            aclInit(nullptr), aclrtSetDevice(0);
            aclrtMalloc((void **)&on_device, 400, ACL_MEM_MALLOC_HUGE_FIRST);
            aclrtMemcpy(on_device, 400, NUMBERS, 400, ACL_MEMCPY_HOST_TO_DEVICE);"""
    write(
        tmp_path,
        {
            "k.asc": "\n".join([prelude, *kernels]),
            "main.cpp": "\n".join([*includes, numbers, start, *calls, "}"]),
        },
    )
    script = "bisheng -c k.asc --launcher-headers=. && bisheng main.cpp k.o && ./a.out"
    assert list(map(int, re.findall(r"<(\d+)>", succeed(script, tmp_path).stdout))) == expected


def test_a_static_library_links_with_plain_cpp(tmp_path):
    write(
        tmp_path,
        {
            "kernel.asc": """#include "launch.h"
                __global__ __vector__ void fill(int *value) { *value = __NPU_ARCH__ + MODE; }
                void run(int *value) { LAUNCH(fill, value); }""",
            "launch.h": """#define LAUNCH(kernel, ...) kernel<<<1, 0, nullptr>>>(__VA_ARGS__)
                #define MODE ASCENDC_CPU_DEBUG""",
            "main.cpp": """#include <stdio.h>
                void run(int *);
                int main() { int value; run(&value); printf("%d", value); }""",
        },
    )
    script = """bisheng -lib kernel.asc -o libkernel.a --npu-arch dav-3510 --run-mode=cpu
        bisheng main.cpp -L. -lkernel -o main && ./main"""
    (tmp_path / "tmp").mkdir()
    assert succeed(script, tmp_path, TMPDIR=str(tmp_path / "tmp")).stdout == "3511"
    assert not list((tmp_path / "tmp").iterdir())


@pytest.mark.parametrize("setting, is_reported", [("on", False), ("off", True)])
def test_without_auto_sync_a_kernel_must_synchronise(tmp_path, setting, is_reported):
    source = """#include "kernel_operator.h"
        using namespace AscendC;
        __global__ __vector__ void k() {
            LocalTensor<int32_t> values(TPosition::VECCALC, 0, 16);
            Duplicate(values, 3, 16);
            Adds(values, values, 4, 16);
            values.Print(10);
        }
        int main() { k<<<1, 0, nullptr>>>(); }"""
    write(tmp_path, {"k.asc": source})
    run = succeed(f"bisheng k.asc --run-mode=cpu --cce-auto-sync={setting} && ./a.out", tmp_path)
    assert run.stdout == "0000: 7 7 7 7 7 7 7 7\n0008: 7 7\n"
    assert bool(re.search(r"k.asc:6: \w+ \[missing_sync\]", run.stderr)) == is_reported


def test_a_part_of_the_api_and_the_checked_copies_are_there(tmp_path):
    source = r"""#include "basic_api/kernel_basic_intf.h"
        #include "utils/debug/asc_printf.h"
        #include "tiling/platform/platform_ascendc.h"
        int main() {
            char text[4] = "abc";
            printf("%d", memcpy_s(text, 3, "xy", 2) == EOK);
            printf("%d", memset_s(text, 3, '-', 1) == EOK);
            printf(" %s ", text);
            printf("%d", memcpy_s(text, 3, "wxyz", 4) == EOK);
            printf("%d", memset_s(nullptr, 3, 0, 1) == EOK);
            printf(" [%s]", text);
        }"""
    write(tmp_path, {"k.asc": source})
    assert succeed("bisheng k.asc && ./a.out", tmp_path).stdout == "11 -yc 00 []"


@pytest.mark.parametrize("start, encoding", [("\ufeff", "utf-8"), ("", "gbk")])
def test_an_error_names_the_users_line_however_the_file_was_saved(tmp_path, start, encoding):
    lines = ["// 核函数", "__global__ __mix__(1,", "2) void k(int) {}", "void f() { k<<<1,"]
    lines += ["0, 0>>>(1);", "missing(); }"]
    write(tmp_path, {"k.asc": (start + "\r\n".join(lines)).encode(encoding)})
    run = shell("bisheng -c k.asc", tmp_path)
    assert run.returncode == 1
    (error,) = [line for line in run.stderr.splitlines() if "error: " in line]
    assert error.startswith(f"{tmp_path}/k.asc:6:")


@pytest.mark.parametrize(
    "text",
    ["__global__", "__global__ void k(", "__global__ void k(int,) {", "__global__ (,<) {} __mix__"],
)
def test_a_broken_kernel_gets_the_compilers_own_error(tmp_path, text):
    write(tmp_path, {"k.asc": f"{text}\nnonsense here"})
    run = shell("bisheng -c k.asc", tmp_path)
    assert run.returncode == 1
    assert "k.asc:" in run.stderr


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("k.asc --npu-arch=dav-9", "There is no chip 'dav-9'"),
        ("k.asc -o", "-o needs a value"),
        ("-c", "no input files"),
        ("absent.asc", "No such file"),
    ],
)
def test_a_wrong_command_line_is_explained(tmp_path, arguments, message):
    run = shell(f"bisheng {arguments}", tmp_path)
    assert run.returncode == 1
    assert message in run.stderr


POINTER_PROGRAM = """
#include "acl/acl.h"
#include "kernel_operator.h"
__global__ __cube__ void note(GM_ADDR table)
{
    AscendC::GlobalTensor<int32_t> notes;
    notes.SetGlobalBuffer((__gm__ int32_t *)table);
    notes.SetValue(1 + AscendC::GetBlockIdx(), notes.GetValue(0) + 1);
    AscendC::printf("noted\\n");
}
int main()
{
    void *table;
    aclrtSetDevice(0);
    aclrtMalloc(&table, 64, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemset(table, 64, 0, 64);
    auto chosen = note;
    chosen<<<2, 0, nullptr>>>((GM_ADDR)table);
}
"""


def test_a_cube_kernel_launched_through_a_pointer_may_keep_notes_in_one_line(tmp_path):
    write(tmp_path, {"note.asc": POINTER_PROGRAM})
    result = succeed("bisheng note.asc --npu-arch=dav-2201 -o note && ./note", tmp_path)
    assert "[AIC Block 1/2] noted" in result.stdout
    assert re.findall(r"(\w+) \[core_race\]", result.stderr) == ["warning"]
