"""Outputs that learners published from their cards. recorded.txt has them, with their credit."""

from pathlib import Path

import numpy as np
import pytest

from support.snippets import Snippets

STEPS = {
    "sinh-910b": "Exp(a, a, p[0]); Reciprocal(b, a, p[0]); Sub(d, a, b, p[0]); "
                 "Muls(d, d, half(0.5), p[0])",
    "sigmoid-910_93": "Sigmoid(d, a, p[0])",
}


def recording(name):
    rows = [line.split() for line in Path(__file__).with_name("recorded.txt").open()]
    pairs = [pair.split(":") for row in rows if row[0] == name for pair in row[1:]]
    return np.array([[int(bits, 16) for bits in pair] for pair in pairs], np.uint16).T.copy()


@pytest.mark.parametrize("name", STEPS)
def test_the_model_matches_a_card_bit_for_bit(tmp_path, name):
    snippet = (STEPS[name], "half", "half", "half")
    x, y = recording(name)
    assert len(x) == 256
    inputs = x.view(np.float16)
    actual = Snippets(tmp_path, [snippet]).run(snippet, inputs, inputs, parameters=[len(x)])
    np.testing.assert_array_equal(actual.view(np.uint16), y)
