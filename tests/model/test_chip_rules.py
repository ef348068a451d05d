"""What each chip's compiler refuses or warns of."""

import numpy as np
import pytest

from support.model import Kernels, compile_kernels

TENSORS = "LocalTensor<half> h; LocalTensor<float> f; LocalTensor<int8_t> c; " \
          "LocalTensor<bfloat16_t> b; GlobalTensor<half> g; half s = 1;"


@pytest.mark.parametrize("statement, refusing, taking, rule", [
    ("Add(b, b, b, 8)", "910B1", "950", "Add does not take this element type on Ascend 910B"),
    ("Relu(f, f, 8)", "910A", "310B1", "Relu does not take this element type on Ascend 910A"),
    ("Cast(b, h, RoundMode::CAST_RINT, 8)", "310B1", "950", "Cast has no conversion"),
    ("DataCopyPad(g, h, DataCopyExtParams())", "310P3", "910B1", "DataCopyPad does not take"),
])
def test_a_type_that_the_chip_lacks_is_refused(tmp_path, statement, refusing, taking, rule):
    source = f"KERNEL(k) {{ {TENSORS}\n{statement}; }}"
    refused = compile_kernels(tmp_path, source, refusing)
    assert refused.returncode != 0 and rule in refused.stderr and "kernel.cpp:2" in refused.stderr
    assert compile_kernels(tmp_path, source, taking).returncode == 0


def test_scalar_half_arithmetic_is_refused(tmp_path):
    compiled = compile_kernels(tmp_path, f"KERNEL(k) {{ {TENSORS}\ns = s * s; }}", "910B1")
    assert compiled.returncode != 0
    assert "kernel.cpp:2" in compiled.stderr and "cannot compute on" in compiled.stderr


def test_a_rounding_mode_that_the_conversion_lacks_is_a_warning(tmp_path):
    kernels = Kernels(tmp_path, """KERNEL(k) {
        LocalTensor<float> f(TPosition::VECCALC, 0, 8);
        Duplicate(f, 1.0f, 8);
        Cast(f.ReinterpretCast<int32_t>(), f, RoundMode::CAST_NONE, 8); }""")
    findings = kernels.run("k", [np.zeros(1)], []).all("finding")
    (warning,) = [finding for finding in findings if finding["kind"] == "compile"]
    assert (warning["severity"], warning["line"]) == ("warning", 4)
    assert "Use CAST_RINT" in warning["message"]
