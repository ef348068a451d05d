"""Layer normalisation along the last axis, in float64."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]


def reference(x: Array, gamma: Array, beta: Array, epsilon: float) -> Array:
    x = x.astype(np.float64)
    deviation = np.sqrt(x.var(axis=-1, keepdims=True) + epsilon)
    return np.asarray((x - x.mean(axis=-1, keepdims=True)) / deviation * gamma + beta)


def tolerance(x: Array, gamma: Array, beta: Array, epsilon: float) -> Array:
    """The mean's rounding is divided by the deviation. The later steps may round to x's type."""
    share = 2**-8 if x.dtype == np.float16 else 2**-16
    x, beta = x.astype(np.float64), beta.astype(np.float64)
    scale = np.abs(gamma) / np.sqrt(x.var(axis=-1, keepdims=True) + epsilon)
    centred = np.abs(x - x.mean(axis=-1, keepdims=True))
    magnitude = np.abs(x).mean(axis=-1, keepdims=True)
    return np.asarray(2**-16 * magnitude * scale + share * (centred * scale + np.abs(beta)))
