"""The exam's sigmoid, in which every step rounds to float16."""

from typing import Any

import numpy as np

Halves = np.ndarray[Any, np.dtype[np.float16]]


def reference(x: Halves) -> Halves:
    one = np.float16(1)
    return np.divide(one, one + np.exp(-x), dtype=np.float16)
