"""The sum, in float64, which holds every int32 exactly."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]


def reference(x: Array, y: Array) -> Array:
    total = np.asarray(x.astype(np.float64) + y)
    return total.astype(x.dtype) if x.dtype.kind == "i" else total


def tolerance(x: Array, y: Array) -> Array:
    """One addition rounds once, which the rule allows by itself."""
    return np.zeros(x.shape, np.float32)
