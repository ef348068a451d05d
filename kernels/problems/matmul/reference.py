"""A matrix product with a bias, in float64."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]


def reference(a: Array, b: Array, bias: Array) -> Array:
    return np.asarray(a.astype(np.float64) @ b.astype(np.float64) + bias)


def tolerance(a: Array, b: Array, bias: Array) -> Array:
    """Leaves room for a float sum in any order."""
    magnitudes = np.abs(a).astype(np.float32) @ np.abs(b).astype(np.float32) + np.abs(bias)
    return np.asarray(2**-16 * magnitudes)
