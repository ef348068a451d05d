"""The exam's tanh: NumPy's, in float16."""

from typing import Any

import numpy as np

Halves = np.ndarray[Any, np.dtype[np.float16]]


def reference(x: Halves) -> Halves:
    return np.tanh(x)
