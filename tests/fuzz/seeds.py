"""The first inputs of each target, mostly made of files that the other tests use."""

import gzip
import json
import os
import re
import subprocess

from support import archives
from support.paths import PROBLEMS, ROOT

TARGETS = sorted(f"{path.parent.name}/{path.stem}" for path in ROOT.glob("tests/fuzz/*/*.c"))
# GLib then frees as ASan expects, and takes a misuse of itself for a fault.
ENVIRONMENT = os.environ | {"G_SLICE": "always-malloc", "G_DEBUG": "fatal-warnings"}

ADD = PROBLEMS / "add"
ROSTER = '姓名,学号,user,group\r\n张三,0012,zhang,"一班, 甲"\r\n"Li ""Si""",7,,\r\n'
CMAKE = b"""# A comment (with brackets)
if ("${CMAKE_BUILD_TYPE}x" STREQUAL "Debugx")
    add_ops_compile_options(ALL OPTIONS -g -O0)
endif()
set(FLAGS -DTILE=8 "-I${CMAKE_CURRENT_SOURCE_DIR}/../include")
npu_op_kernel_options(kernels AddCustom COMPUTE_UNIT Ascend910B OPTIONS ${FLAGS})
npu_op_kernel_sources(kernels OP_TYPE AddCustom KERNEL_DIR ./ KERNEL_FILE add.cpp)
"""
FORM = (b'--b\r\nContent-Disposition: form-data; name="problem"\r\n\r\nadd\r\n'
        b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.zip"\r\n\r\nPK\r\n'
        b"--b--\r\n")
OPS_INFO = {"AddCustom": {
    "input0": {"name": "x", "paramType": "required", "dtype": "float16,float32", "format": "ND,ND"},
    "output0": {"name": "z", "paramType": "required", "dtype": "int8,int32", "format": "ND,ND"},
    "attr": {"list": "axes"}, "attr_axes": {"paramType": "optional", "type": "listInt"}}}


def files(pattern):
    return [path.read_bytes() for path in sorted(ROOT.glob(pattern))]


def joined(folder, *names):
    return b"\0".join((folder / name).read_bytes() for name in names)


def request(body, query="", headers=""):
    head = f"POST /api/v1/jobs?{query} HTTP/1.1\r\nHost: a\r\n{headers}"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


def packed(*packers):
    tree = {"算子/op_host/add.cpp": b"OP_ADD(AddCustom);", "算子/op_kernel/add.cpp": b"int a;"}
    return [pack(tree) for pack in packers]


def complaints(compiler):
    source = ('#line 1 "/project/op_kernel/add.cpp"\n#define M(x) f(x)\n'
              "template <class T> void f(T t) { t.g(); int unused; }\nvoid h() { M(1); c; }")
    return subprocess.run([compiler, "-xc++", "-Wall", "-fsyntax-only", "-"],
                          input=source.encode(), capture_output=True).stderr


def stored_jobs():
    """The largest objects in what an old server answered, as far as they are small."""
    def objects(value):
        if isinstance(value, dict) and len(json.dumps(value)) < 4096:
            yield json.dumps(value).encode()
        elif isinstance(value, (dict, list)):
            for item in value.values() if isinstance(value, dict) else value:
                yield from objects(item)
    contents = json.loads((ROOT / "tests/formats/version-2/contents.json").read_text())
    return sorted(objects(contents), key=len)[-40:]


def project():
    presets = (ROOT / "kernels/toolkit/scaffold/CMakePresets.json.in").read_bytes()
    sources = joined(ADD / "solution", "op_host/add_custom.cpp", "op_kernel/add_custom.cpp")
    script = (ROOT / "tests/projects/sinh_caller/run.sh").read_bytes()
    return b"\0".join([sources, CMAKE, presets, script, b'int main() { puts("test pass"); }'])


SEEDS = {
    "client/events": lambda: [b": hello\r\nid: 7\r\nevent: log\r\ndata: a\r\ndata:b\r\n\r\n",
                              b'event: job\ndata: {"state": "finished"}\n\ndata\r\r'],
    "common/cmake": lambda: [CMAKE, *files("tests/projects/*/CMakeLists.txt")],
    "common/problem": lambda: [
        path.parent.name.encode() + b"\0" + joined(path.parent, path.name, "operator.json")
        + b"\0def reference():\0# Title\0# \xe9\xa2\x98"
        for path in sorted(PROBLEMS.glob("*/problem.json"))],
    "common/records": stored_jobs,
    "server/config": lambda: [
        re.sub(rb"\n#(?=\w)", b"\n", (ROOT / "deploy/npud.conf").read_bytes()),
        *files("deploy/**/npud.conf")],
    "server/request": lambda: [
        request(b"PK", "kind=exec&command=ls%20-l&soc=Ascend910B1&time_limit=2.5&backend=cpu",
                "X-Forwarded-For: ::ffff:192.0.2.1, 192.0.2.2\r\n"),
        request(FORM, headers="Content-Type: multipart/form-data; boundary=b\r\n")],
    "server/roster": lambda: [
        *(ROSTER.encode(encoding) for encoding in ("utf-8-sig", "gbk", "utf-16")),
        ROSTER.replace(",", ";").encode(), ROSTER.replace(",", "\t").encode()],
    "server/webhook_url": lambda: [b"https://a:b@example.org:8/c?d", b"http://[2001:db8::1]/"],
    "toolkit/command_line": lambda: [
        b"-c a.asc -o a.o --npu-arch=dav-2201 -Iinclude -D A=1 -fPIC -Wl,-z,now -lm",
        b"-xcce --cce-aicore-arch=dav-c220-vec -mllvm -cce-aicore-stack-size=0x8000 -shared b.cpp"],
    "toolkit/definition": lambda: [
        json.dumps(OPS_INFO).encode(), *files("kernels/problems/*/operator.json")],
    "toolkit/source": lambda: [
        rb"""auto a = R"x(")x" u8'\'' 1'0.e+3 // b \ """ + b"\n#if 0 /* c */",
        *files("kernels/problems/add/solution/*/*")],
    "unpack/archive": lambda: packed(
        archives.pack_tar, archives.pack_zip, archives.pack_rar4, archives.pack_rar5,
        lambda tree: archives.pack_7z(tree, "-mtm=off", "-bso0", "-bsp0"),
        lambda tree: gzip.compress(archives.pack_tar(tree), mtime=0),
        lambda tree: archives.pack_zip(tree, archives.GbkEntry)),
    "unpack/project": lambda: [project()],
    "unpack/rar": lambda: packed(archives.pack_rar4, archives.pack_rar5),
    "worker/op_summary": lambda: [
        b'Device_id,Op Name,Task Duration(us),Input Shapes\r\n0,Add,1.5\t,"""8,2048"""\r\n0,N/A'],
    "worker/output": lambda: [
        complaints("g++"), complaints("clang"),
        b"ld: add.cpp:2: undefined reference to `f(int)'\n[ERROR] aclrtMalloc failed: 207001\n"
        b"ModuleNotFoundError: No module named 'torch'\ntest pass\n[ERROR] result error\n"],
    "worker/smi": lambda: files("tests/npu/listings/*.txt"),
    "worker/versions": lambda: [
        b"innerversion=V100R001C21SPC001B220\ncompatible_version=[V100R001C15],[V100R001C21]\n\0"
        b"Innerversion=V100R001C15SPC009B220\ncompatible_version=[V100R001C29]\n"],
}


def write_seeds(target, folder):
    """Returns their paths. The inputs that once crashed the target are among them."""
    folder.mkdir(parents=True)
    for number, seed in enumerate([*SEEDS[target](), *files(f"tests/fuzz/{target}.crashes/*")]):
        (folder / f"seed-{number}").write_bytes(seed)
    return sorted(folder.iterdir())
