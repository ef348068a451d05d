"""What each chip's compiler refuses or warns of."""

import pytest

from support.model import compile_kernels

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
