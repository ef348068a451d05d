"""What each chip's compiler refuses or warns of."""

import numpy as np
import pytest

from support.model import Kernels, compile_kernels

TENSORS = "LocalTensor<half> h; LocalTensor<float> f; LocalTensor<int8_t> c; " \
          "LocalTensor<bfloat16_t> b; GlobalTensor<half> g; half s = 1;"


@pytest.mark.parametrize("statement, refusing, taking, rule", [
    ("Add(b, b, b, 8)", "910B1", "950", "Add does not take this element type on Ascend 910B"),
    ("Relu(f, f, 8)", "910A", "310B1", "Relu does not take this element type on Ascend 910A"),
    ("Cast(b, h, RoundMode::CAST_RINT, 8)", "910B1", "950", "Cast has no conversion"),
    ("Cast(h, c.ReinterpretCast<int4b_t>(), RoundMode::CAST_NONE, 8)", "310P3", "910B1",
     "Cast has no conversion"),
    ("DataCopyPad(g, h, DataCopyExtParams())", "910A", "910B1", "DataCopyPad does not take"),
])
def test_a_type_that_the_chip_lacks_is_refused(tmp_path, statement, refusing, taking, rule):
    source = f"KERNEL(k) {{ {TENSORS}\n{statement}; }}"
    refused = compile_kernels(tmp_path, source, refusing)
    assert refused.returncode != 0 and rule in refused.stderr and "kernel.cpp:2" in refused.stderr
    assert compile_kernels(tmp_path, source, taking).returncode == 0


@pytest.mark.parametrize("soc, statement", [
    ("310B1", "Exp(b, b, 8)"),
    ("310B1", "Cast(b, h, RoundMode::CAST_RINT, 8)"),
    ("310P3", "ShiftRight(i, i, 1, 8)"),
    ("310P3", "Cast(f.ReinterpretCast<int16_t>(), f, RoundMode::CAST_RINT, 8)"),
    ("310P3", "DataCopyPad(global<half>(arguments[0]), h, DataCopyExtParams(1, 2, 0, 0, 0))"),
])
def test_a_call_that_builds_on_a_chip_that_lacks_it_fails_if_reached(tmp_path, soc, statement):
    kernels = Kernels(tmp_path, f"""KERNEL(k) {{
        LocalTensor<float> f(TPosition::VECCALC, 0, 8);
        auto h = f.ReinterpretCast<half>(); auto b = f.ReinterpretCast<bfloat16_t>();
        auto i = f.ReinterpretCast<int32_t>();
        if (*arguments[0]) {statement}; }}""", soc)
    assert not kernels.run("k", [np.zeros(32, np.uint8)], []).all("finding")
    (error,) = kernels.run("k", [np.ones(32, np.uint8)], []).errors
    assert (error["kind"], error["line"]) == ("misuse", 5)


def test_scalar_half_arithmetic_is_refused(tmp_path):
    compiled = compile_kernels(tmp_path, f"KERNEL(k) {{ {TENSORS}\ns = s * s; }}", "910B1")
    assert compiled.returncode != 0
    assert "kernel.cpp:2" in compiled.stderr and "cannot compute on" in compiled.stderr
