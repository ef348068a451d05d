"""An access far from its tensor stops the kernel, whatever else the process has in memory."""

import mmap

import numpy as np
import pytest

from support.model import Kernels

SOURCE = r"""
KERNEL(stray)
{
    GlobalTensor<uint8_t> y = global<uint8_t>(arguments[1]);
    LocalTensor<uint8_t> a(TPosition::VECCALC, 0, 32);
    int64_t offset = (int64_t)arguments[3];
    DataCopy(a, global<uint8_t>(arguments[0]), 32);
    PipeBarrier<PIPE_ALL>();
    switch ((int64_t)arguments[2]) {
    case 0: DataCopy(y[offset], a, 32); break;
    case 1: DataCopy(a, y[offset], 32); break;
    case 2: y.SetValue(offset, 1); break;
    case 3: a.SetValue(0, y.GetValue(offset)); break;
    case 4: arguments[1][offset] = 1; break;
    case 5: a.SetValue(0, arguments[1][offset]); break;
    }
}
"""
ACCESSES = ["store", "load", "SetValue", "GetValue", "pointer_write", "pointer_read"]
MIB = 1 << 20
X = np.ones(32, np.uint8)


@pytest.fixture(scope="module", params=[None, []], ids=["npu", "cpu"])
def kernels(request, tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp("strays"), SOURCE, libraries=request.param)


@pytest.mark.parametrize("access", range(len(ACCESSES)), ids=ACCESSES)
def test_no_other_memory_takes_a_stray_access(kernels, access):
    with mmap.mmap(-1, 1024 * MIB):
        for offset in 18 * MIB, -18 * MIB, 512 * MIB, -512 * MIB, 4096 * MIB, 1 << 34:
            run = kernels.run("stray", [X], [X], numbers=[access, offset])
            assert run.stopped and (run.errors or run.all("crash")), offset
        assert not kernels.run("stray", [X], [X], numbers=[access, 0]).stopped
