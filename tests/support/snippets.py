"""Runs single Ascend C statements on three local tensors, to compare them with NumPy."""

import numpy as np

from support.model import Kernels

TENSOR_BYTES = 16384
DTYPES = {
    "half": np.float16,
    "float": np.float32,
    "bfloat16_t": np.uint16,
    **{f"{sign}int{bits}_t": np.dtype(f"{sign}int{bits}").type
       for sign in ("", "u") for bits in (8, 16, 32, 64)},
}

FRAME = """
template <typename D, typename A, typename B, typename Body>
void on_local_tensors(GM_ADDR *arguments, Body body)
{
    constexpr uint32_t bytes = %d;
    LocalTensor<uint8_t> memory(TPosition::VECCALC, 0, 3 * bytes);
    DataCopy(memory, global<uint8_t>(arguments[0]), 3 * bytes);
    PipeBarrier<PIPE_ALL>();
    body(memory.ReinterpretCast<D>(), memory[bytes].ReinterpretCast<A>(),
         memory[2 * bytes].ReinterpretCast<B>(), (const int64_t *)arguments[1]);
    PipeBarrier<PIPE_ALL>();
    DataCopy(global<uint8_t>(arguments[2]), memory, bytes);
}
""" % TENSOR_BYTES


class Snippets:
    """A snippet is (statement, type of d, type of a, type of b). `p` holds its parameters."""

    def __init__(self, folder, snippets, soc="910B1"):
        self.names = {snippet: f"snippet{i}" for i, snippet in enumerate(dict.fromkeys(snippets))}
        source = FRAME + "".join(
            f"KERNEL({name}) {{ on_local_tensors<{d}, {a}, {b}>(arguments, [](LocalTensor<{d}> d, "
            f"LocalTensor<{a}> a, LocalTensor<{b}> b, const int64_t *p) {{ {statement}; }}); }}\n"
            for (statement, d, a, b), name in self.names.items()
        )
        self.kernels = Kernels(folder, source, soc)

    def run(self, snippet, d, a, b=(), parameters=(0,)):
        """Returns d after the statement. Short operands are followed by zeros."""
        memory = np.zeros((3, TENSOR_BYTES), np.uint8)
        for row, values, type_name in zip(memory, (d, a, b), snippet[1:]):
            row.view(DTYPES[type_name])[:len(values)] = values
        words = np.array([int(number) % 2**64 for number in parameters], np.uint64)
        run = self.kernels.run(self.names[snippet], [memory, words], [memory[0]])
        assert not run.errors
        return run.output.view(DTYPES[snippet[1]])[:len(d)]


def random_tensor(random, type_name):
    dtype = np.dtype(DTYPES[type_name])
    count = TENSOR_BYTES // dtype.itemsize
    if dtype.kind == "f":
        return (random.standard_normal(count) * 4).astype(dtype)
    return random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, count, dtype, endpoint=True)


def lane_indices(lanes, repeats, block_stride, repeat_stride, itemsize):
    """The element that each of `lanes` touches in each repeat, as [repeat, lane]."""
    per_block = 32 // itemsize
    blocks = np.arange(repeats)[:, None] * repeat_stride + lanes // per_block * block_stride
    return blocks * per_block + lanes % per_block


def random_mask(random, lane_count):
    """Returns the chosen lanes and their two mask words."""
    lanes = np.flatnonzero(random.random(lane_count) < 0.6)
    bits = sum(1 << int(lane) for lane in lanes)
    return lanes, [bits % 2**64, bits >> 64]


def assert_same(actual, expected):
    """Equal values, with equal signs of zero. Any NaN equals any other."""
    expected = np.asarray(expected, actual.dtype)
    np.testing.assert_array_equal(actual, expected)
    if actual.dtype.kind == "f":
        numbers = ~np.isnan(expected)
        np.testing.assert_array_equal(np.signbit(actual[numbers]), np.signbit(expected[numbers]))
