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
PRELUDE = """#include "kernel_operator.h"
using namespace AscendC;
#define KERNEL(name) extern "C" void name(GM_ADDR *arguments)
template <typename T> GlobalTensor<T> global(GM_ADDR address)
{
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer((T *)address);
    return tensor;
}
#line 1 "kernel.cpp"
"""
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


def compile_kernels(folder, source, soc, libraries=()):
    aicore, arch = MACROS[soc]
    command = ["g++", "-std=c++17", "-isystem", TOOLKIT / "include", "-fpermissive", "-g1"]
    command += ["-Wno-narrowing", f"-D__CCE_AICORE__={aicore}", f"-D__NPU_ARCH__={arch}"]
    command += ["-shared", "-fPIC", "-xc++", "-", "-o", folder / "kernels.so"]
    command += [f"-L{TOOLKIT}/lib64", f"-Wl,-rpath,{TOOLKIT}/lib64", "-lnpumodel"]
    command += [f"-l{name}" for name in libraries]
    return subprocess.run(command, input=PRELUDE + source, capture_output=True, text=True)


class Kernels:
    """The KERNELs of one source text. Their `arguments` are the inputs, outputs and workspace."""

    def __init__(self, folder, source, soc="910B1", libraries=()):
        compiled = compile_kernels(folder, source, soc, libraries)
        assert compiled.returncode == 0, compiled.stderr
        self.source = source
        self.soc = soc
        self.report = folder / "report.jsonl"
        self.library = ctypes.CDLL(str(folder / "kernels.so"))
        self.model = ctypes.CDLL(str(TOOLKIT / "lib64/libnpumodel.so"))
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

    def run(self, name, inputs, outputs, blocks=1, kind=0, workspace_bytes=0, syncs_manually=False):
        """`outputs` give the shapes, types and first contents of the results."""
        inputs = [np.ascontiguousarray(array) for array in inputs]
        outputs = [np.array(array) for array in outputs]
        tensors = [self._to_device(f"x{i}", x, ROLE_INPUT) for i, x in enumerate(inputs)]
        tensors += [self._to_device(f"y{i}", y, ROLE_OUTPUT) for i, y in enumerate(outputs)]
        if workspace_bytes:
            address = self.model.npu_global_alloc(ctypes.c_size_t(workspace_bytes))
            tensors.append(Argument(b"workspace", address, workspace_bytes, ROLE_WORKSPACE))
        addresses = (ctypes.c_void_p * len(tensors))(*(tensor.address for tensor in tensors))
        entry = ctypes.cast(self.library[name], ctypes.c_void_p)
        launch = Launch(name.encode(), entry, ctypes.addressof(addresses), kind, blocks)
        launch.arguments = (Argument * len(tensors))(*tensors)
        launch.argument_count = len(tensors)
        launch.syncs_manually = syncs_manually
        status = self.launch(launch)
        for output, tensor in zip(outputs, tensors[len(inputs):]):
            ctypes.memmove(output.ctypes.data, tensor.address, output.nbytes)
        for tensor in tensors:
            self.model.npu_global_free(ctypes.c_void_p(tensor.address))
        return Run(status != 0, outputs, self.records())
