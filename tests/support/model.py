"""Compiles kernels against the toolkit's headers and launches them on the CPU model."""

import ctypes
import json
import os
import subprocess
from dataclasses import dataclass

import numpy as np

from support.paths import TOOLKIT

MACROS = {
    "910A": (100, 1001),
    "310P3": (200, 2002),
    "910B1": (220, 2201),
    "310B1": (300, 3002),
    "950": (310, 3510),
}
ARGUMENT_LIMIT = 16
PRELUDE = f"""#include "kernel_operator.h"
using namespace AscendC;
struct Arguments {{ GM_ADDR all[{ARGUMENT_LIMIT}]; }};
#ifdef NPUPOOL_DEVICE
#define KERNEL(name) __aicore__ void name##_body(GM_ADDR *arguments); \\
    __global__ void name(Arguments given) {{ name##_body(given.all); }} \\
    __aicore__ void name##_body(GM_ADDR *arguments)
#else
#define KERNEL(name) extern "C" void name(GM_ADDR *arguments)
#endif
template <typename T> __aicore__ GlobalTensor<T> global(GM_ADDR address)
{{
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer((__gm__ T *)address);
    return tensor;
}}
"""
MARK_ALL = '#pragma clang attribute push(__attribute__((annotate("aicore"))), apply_to = function)'
ROLE_INPUT, ROLE_OUTPUT, ROLE_WORKSPACE = 1, 2, 3
DTYPE_CODES = {"float32": 0, "float16": 1, "int8": 2, "int32": 3, "uint8": 4, "int16": 6}


class Argument(ctypes.Structure):
    _fields_ = [
        ("name", ctypes.c_char_p),
        ("address", ctypes.c_void_p),
        ("size", ctypes.c_size_t),
        ("role", ctypes.c_int),
        ("dtype", ctypes.c_int),
    ]


class Value(ctypes.Structure):
    _fields_ = [("bytes", ctypes.c_void_p), ("size", ctypes.c_size_t)]


class Launch(ctypes.Structure):
    _fields_ = [
        ("kernel_name", ctypes.c_char_p),
        ("entry", ctypes.c_void_p),
        ("context", ctypes.c_void_p),
        ("kind", ctypes.c_int),
        ("blocks", ctypes.c_uint32),
        ("tiling_key", ctypes.c_uint64),
        ("system_workspace", ctypes.c_void_p),
        ("user_workspace", ctypes.c_void_p),
        ("arguments", ctypes.POINTER(Argument)),
        ("argument_count", ctypes.c_size_t),
        ("syncs_manually", ctypes.c_bool),
        ("operator_type", ctypes.c_char_p),
        ("program", ctypes.c_void_p),
        ("values", ctypes.POINTER(Value)),
        ("value_count", ctypes.c_size_t),
    ]


@dataclass
class Run:
    stopped: bool
    outputs: list
    records: list

    def all(self, key):
        return [record[key] for record in self.records if key in record]

    @property
    def errors(self):
        return [finding for finding in self.all("finding") if finding["severity"] == "error"]

    @property
    def output(self):
        assert not self.stopped, self.records
        return self.outputs[0]


def compile_kernels(folder, source, soc, marks_all=True):
    """As a graded kernel is. `marks_all` spares the source its __aicore__ marks and its casts."""
    start, end = (MARK_ALL, "#pragma clang attribute pop") if marks_all else ("", "")
    (folder / "whole.cpp").write_text(f'{PRELUDE}{start}\n#line 1 "kernel.cpp"\n{source}\n{end}\n')
    command = [TOOLKIT / "bin/npu-cc", "whole.cpp", "--operator", f"--soc={soc}"]
    command += ["-o", "kernels.so", "-fdebug-compilation-dir=."]
    # Snippets fill every parameter struct from one array of int64_t.
    command += ["-Wno-c++11-narrowing"] * marks_all
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def compile_in_cpu_mode(folder, source, soc, libraries):
    aicore, arch = MACROS[soc]
    command = ["g++", "-std=c++17", "-isystem", TOOLKIT / "include", "-fpermissive", "-g1"]
    command += ["-Wno-narrowing", f"-D__CCE_AICORE__={aicore}", f"-D__NPU_ARCH__={arch}"]
    command += ["-shared", "-fPIC", "-xc++", "-", "-o", folder / "kernels.so"]
    command += [f"-L{TOOLKIT}/lib64", f"-Wl,-rpath,{TOOLKIT}/lib64", "-lnpumodel"]
    command += [f"-l{name}" for name in libraries]
    text = f'{PRELUDE}#line 1 "kernel.cpp"\n{source}'
    return subprocess.run(command, input=text, capture_output=True, text=True)


class Kernels:
    """The KERNELs of one source text. Their `arguments` are the inputs, outputs and workspace."""

    def __init__(self, folder, source, soc="910B1", libraries=None, marks_all=True):
        """With a list of host `libraries`, the source is built in `cpu` mode, host code and all."""
        self.is_cpu_mode = libraries is not None
        compiled = (compile_in_cpu_mode(folder, source, soc, libraries) if self.is_cpu_mode
                    else compile_kernels(folder, source, soc, marks_all))
        assert compiled.returncode == 0, compiled.stderr
        self.source = source
        self.soc = soc
        self.report = folder / "report.jsonl"
        self.library = ctypes.CDLL(str(folder / "kernels.so"))
        # By its bare name, this is the one that the kernels have loaded, or a preloaded one.
        self.model = ctypes.CDLL("libnpumodel.so")
        self.model.npu_global_alloc.restype = ctypes.c_void_p

    def line_of(self, marker):
        (line,) = [n for n, text in enumerate(self.source.splitlines(), 1) if marker in text]
        return line

    def _to_device(self, name, array, role):
        size = ctypes.c_size_t(array.nbytes)
        address = self.model.npu_global_alloc(size)
        ctypes.memmove(address, array.ctypes.data, array.nbytes)
        self.model.npu_global_written(ctypes.c_void_p(address), size)
        return Argument(name.encode(), address, size, role, DTYPE_CODES.get(array.dtype.name, 28))

    def prepare(self, name, addresses, kind=0, blocks=1):
        launch = Launch(name.encode(), kind=kind, blocks=blocks)
        launch.kept = (ctypes.c_void_p * ARGUMENT_LIMIT)(*addresses)
        if self.is_cpu_mode:
            launch.entry = ctypes.cast(self.library[name], ctypes.c_void_p)
            launch.context = ctypes.addressof(launch.kept)
        else:
            launch.program = ctypes.cast(self.library[f"npupool_program_{name}"], ctypes.c_void_p)
            value = Value(ctypes.addressof(launch.kept), ctypes.sizeof(launch.kept))
            launch.values, launch.value_count = ctypes.pointer(value), 1
        return launch

    def launch(self, launch):
        self.report.write_text("")
        os.environ.update(NPUPOOL_SOC=self.soc, NPUPOOL_REPORT=str(self.report))
        try:
            return self.model.npu_launch(ctypes.byref(launch))
        finally:
            del os.environ["NPUPOOL_SOC"], os.environ["NPUPOOL_REPORT"]
            ctypes.CDLL(None).fflush(None)

    def records(self):
        return [json.loads(line) for line in self.report.read_text().splitlines()]

    def run(self, name, inputs, outputs, blocks=1, kind=0, workspace_bytes=0, syncs_manually=False,
            numbers=()):
        """`outputs` are the results' first contents. `numbers` follow the addresses, by value."""
        inputs = [np.ascontiguousarray(array) for array in inputs]
        outputs = [np.array(array) for array in outputs]
        tensors = [self._to_device(f"x{i}", x, ROLE_INPUT) for i, x in enumerate(inputs)]
        tensors += [self._to_device(f"y{i}", y, ROLE_OUTPUT) for i, y in enumerate(outputs)]
        if workspace_bytes:
            address = self.model.npu_global_alloc(ctypes.c_size_t(workspace_bytes))
            tensors.append(Argument(b"workspace", address, workspace_bytes, ROLE_WORKSPACE))
        values = [tensor.address for tensor in tensors] + [int(number) for number in numbers]
        launch = self.prepare(name, values, kind, blocks)
        launch.arguments = (Argument * len(tensors))(*tensors)
        launch.argument_count = len(tensors)
        launch.syncs_manually = syncs_manually
        status = self.launch(launch)
        for output, tensor in zip(outputs, tensors[len(inputs):]):
            ctypes.memmove(output.ctypes.data, tensor.address, output.nbytes)
        for tensor in tensors:
            self.model.npu_global_free(ctypes.c_void_p(tensor.address))
        return Run(status != 0, outputs, self.records())
