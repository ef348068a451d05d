"""AscendQuant and AscendAntiQuant, against NumPy's float16."""

import numpy as np
import pytest

from support.snippets import Snippets, assert_same

ROWS, CHANNELS = 4, 64
COUNT = ROWS * CHANNELS
WHOLE = ("AscendQuant(d, a, 2.5f, 0.75f, p[0])", "int8_t", "float", "float")
BY_CHANNEL = ("AscendQuant(d, a, b, b[64], 64, 64, p[0])", "int8_t", "half", "half")
RESTORE = "a.SetSize(p[0]); b.SetSize(128); AscendAntiQuant<int8_t, half, false>(d, a, %s, 4)"
RESTORE_WHOLE = (RESTORE % "half(3), half(0.5)", "half", "int8_t", "half")
RESTORE_GROUPS = (RESTORE % "b[128], b", "half", "int8_t", "half")


@pytest.fixture(scope="module")
def snippets(tmp_path_factory):
    return Snippets(tmp_path_factory.mktemp("quantize"),
                    [WHOLE, BY_CHANNEL, RESTORE_WHOLE, RESTORE_GROUPS])


def test_quantizing_rounds_to_even_and_saturates(snippets):
    random = np.random.default_rng(1)
    x = random.uniform(-70, 70, (ROWS, CHANNELS)).astype(np.float16)
    factors = random.uniform(-3, 3, (2, CHANNELS)).astype(np.float16)
    for snippet, (scale, offset) in [(WHOLE, np.float16([2.5, 0.75])), (BY_CHANNEL, factors)]:
        actual = snippets.run(snippet, np.zeros(COUNT), x.ravel(), factors.ravel(), [COUNT])
        assert_same(actual, np.clip(np.rint(x * scale + offset), -128, 127).ravel())


def test_each_group_of_rows_is_restored_with_its_own_factors(snippets):
    random = np.random.default_rng(2)
    x = random.integers(-128, 128, (ROWS, CHANNELS)).astype(np.float16)
    factors = random.uniform(-3, 3, (2, 2, CHANNELS)).astype(np.float16)
    for snippet, (scale, offset) in [(RESTORE_WHOLE, np.float16([0.5, 3])),
                                     (RESTORE_GROUPS, factors.repeat(2, axis=1))]:
        actual = snippets.run(snippet, np.zeros(COUNT), x.ravel(), factors.ravel(), [COUNT])
        assert_same(actual, ((x + offset) * scale).ravel())
