"""Layer normalisation along the last axis, in float64."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]


def reference(x: Array, gamma: Array, beta: Array, epsilon: float) -> Array:
    x = x.astype(np.float64)
    deviation = np.sqrt(x.var(axis=-1, keepdims=True) + epsilon)
    return np.asarray((x - x.mean(axis=-1, keepdims=True)) / deviation * gamma + beta)
