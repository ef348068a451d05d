"""An integer division by zero stops a kernel on every processor."""

import numpy as np
import pytest

from support.model import Kernels

SOURCE = """
KERNEL(quotient) { *(int32_t *)arguments[0] = 7 / (int32_t)(int64_t)arguments[1]; }
KERNEL(modulus) { *(int32_t *)arguments[0] = 7 % (uint64_t)arguments[1]; }
"""


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp("division"), SOURCE)


@pytest.mark.parametrize("name, result", [("quotient", 3), ("modulus", 1)])
def test_a_divisor_of_zero_is_a_crash_at_its_line(kernels, name, result):
    assert kernels.run(name, [], [np.zeros(1, np.int32)], numbers=[2]).output == [result]
    (crash,) = kernels.run(name, [], [np.zeros(1, np.int32)], numbers=[0]).all("crash")
    assert "by zero" in crash["message"] and crash["line"] == kernels.line_of(name)
