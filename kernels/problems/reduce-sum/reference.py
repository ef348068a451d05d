"""The sum along the last axis, in float64."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]


def reference(x: Array) -> Array:
    return np.asarray(x.astype(np.float64).sum(axis=-1))


def tolerance(x: Array) -> Array:
    """Leaves room for one float total over a whole row, and for a tile summed in float16."""
    share = 2**-9 if x.dtype == np.float16 else 2**-14
    return np.asarray(share * np.abs(x).sum(axis=-1, dtype=np.float64))
