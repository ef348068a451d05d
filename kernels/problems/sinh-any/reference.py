"""The hyperbolic sine, in float64."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]


def reference(x: Array) -> Array:
    return np.asarray(np.sinh(x.astype(np.float64)))
