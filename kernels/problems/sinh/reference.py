"""The certification exam: NumPy's sinh, in float16."""

from typing import Any

import numpy as np

Halves = np.ndarray[Any, np.dtype[np.float16]]


def reference(x: Halves) -> Halves:
    return np.sinh(x)
