"""The sum along the last axis, in float64."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]


def reference(x: Array) -> Array:
    return np.asarray(x.astype(np.float64).sum(axis=-1))
