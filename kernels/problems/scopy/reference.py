"""BLAS's scopy, with both increments 1."""

from typing import Any

import numpy as np

Floats = np.ndarray[Any, np.dtype[np.float32]]


def reference(x: Floats) -> Floats:
    return x.copy()
