"""LeakyReLU of a matrix product with a bias, in float64."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]
SLOPE = 0.001


def reference(a: Array, b: Array, bias: Array) -> Array:
    sums = a.astype(np.float64) @ b.astype(np.float64) + bias
    return np.where(sums >= 0, sums, sums * SLOPE)
