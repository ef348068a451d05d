"""Outputs that learners published from their cards. They are not ours to ship."""

import os
from pathlib import Path

import numpy as np
import pytest

from support.snippets import Snippets

RECORDED = os.environ.get("NPUPOOL_RECORDED")
STEPS = {
    "sinh-910b": "Exp(a, a, p[0]); Reciprocal(b, a, p[0]); Sub(d, a, b, p[0]); "
                 "Muls(d, d, half(0.5), p[0])",
    "sigmoid-910_93": "Sigmoid(d, a, p[0])",
}


@pytest.mark.skipif(not RECORDED, reason="NPUPOOL_RECORDED names no folder of recordings")
@pytest.mark.parametrize("name", STEPS)
def test_the_model_matches_a_card_bit_for_bit(tmp_path, name):
    snippet = (STEPS[name], "half", "half", "half")
    snippets = Snippets(tmp_path, [snippet])
    x, y = (np.fromfile(Path(RECORDED, name, file), np.float16) for file in ("x.bin", "y.bin"))
    actual = [snippets.run(snippet, part, part, parameters=[len(part)]) for part in np.split(x, 2)]
    np.testing.assert_array_equal(np.concatenate(actual).view(np.uint16), y.view(np.uint16))
