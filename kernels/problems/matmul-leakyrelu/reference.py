"""LeakyReLU of a matrix product with a bias, in float64."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]
SLOPE = 0.001


def reference(a: Array, b: Array, bias: Array) -> Array:
    sums = a.astype(np.float64) @ b.astype(np.float64) + bias
    return np.where(sums >= 0, sums, sums * SLOPE)


def tolerance(a: Array, b: Array, bias: Array) -> Array:
    """Leaves room for a float sum in any order. The slope shrinks a surely negative sum's error."""
    a, b = a.astype(np.float32), b.astype(np.float32)
    bounds = 2**-16 * (np.abs(a) @ np.abs(b) + np.abs(bias))
    return np.where(a @ b + bias < -2 * bounds, bounds * SLOPE, bounds)
