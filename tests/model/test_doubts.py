"""An unwritten value is followed to just the places where a rearrangement puts it."""

import numpy as np
import pytest

from support import holes
from support.model import Kernels

SOURCE = holes.SOURCE + """
#define HOLED(name, ...) KERNEL(name) { Holed<float, float> holed(arguments); \\
    LocalTensor<float> a(TPosition::VECCALC, 0, 2048), b(TPosition::VECCALC, 8192, 1024); \\
    LocalTensor<uint32_t> n(TPosition::VECCALC, 16384, 1024); \\
    DataCopy(a, holed.source, 2048), DataCopy(n, global<uint32_t>(arguments[1]), 1024); \\
    PipeBarrier<PIPE_ALL>(); __VA_ARGS__; PipeBarrier<PIPE_ALL>(); \\
    DataCopy(holed.results, b, 1024); }
HOLED(gathered, Gather(b, a, n, 0, 1024))
HOLED(scattered, Scatter(b, a, n, 0, 1024))
HOLED(scattered_over, Adds(b, a, 0.0f, 1024); Scatter(b, a[1024], n, 0, 16))
HOLED(compacted, uint64_t kept; GatherMask(b, a, 2, false, 0, {1, 32, 8, 0}, kept))
HOLED(sorted, Sort32(b, a, n, 16))
HOLED(merged, Sort32(a[1024], a, n, 16); uint16_t lengths[] = {32, 32, 32, 32};
      MrgSort(b, {a[1024], a[1088], a[1152], a[1216]}, {lengths, false, 15, 4}))
HOLED(transposed, LocalTensor<float> to[16], from[16];
      for (int i = 0; i < 16; i++) to[i] = b[i * 8], from[i] = a[i * 8];
      TransDataTo5HD(to, from, {false, false, 8, 16, 16}))
"""


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp("doubts"), SOURCE, "310B1")


@pytest.mark.parametrize("name", ["gathered", "scattered", "scattered_over", "compacted", "sorted",
                                  "merged", "transposed"])
def test_a_hole_is_followed(kernels, name):
    random = np.random.default_rng(1)
    data = random.permutation(2048).astype(np.float32)
    offsets = 4 * random.permutation(1024).astype(np.uint32)
    holes.check_holes(kernels, name, data, offsets, np.float32, [37, 411])
