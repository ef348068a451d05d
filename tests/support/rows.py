"""Runs high-level calls on matrices whose rows' padding was never written."""

import numpy as np

from support.model import Kernels
from support.snippets import DTYPES

SLOTS = 8
SLOT_BYTES = 16384

# `layout` has the rows, length and stride of each slot, in bytes; the outputs' come second.
FRAME = """
template <typename T> T &named(T &&value) { return value; }
template <typename Body> void on_rows(GM_ADDR *arguments, Body body)
{
    constexpr uint32_t slots = %d, bytes = %d;
    LocalTensor<uint8_t> memory(TPosition::VECCALC, 0, slots * bytes);
    const uint32_t *layout = (const uint32_t *)arguments[1];
    auto each_byte = [&](GM_ADDR address, auto move) {
        uint32_t done = 0;
        for (uint32_t slot = 0; slot < slots; slot++, layout += 3)
            for (uint32_t row = 0; row < layout[0]; row++, done += layout[1])
                move(memory[slot * bytes + row * layout[2]], global<uint8_t>(address)[done],
                     layout[1]);
    };
    each_byte(arguments[0], [](auto local, auto outside, uint32_t length) {
        DataCopy(local, outside, length / 32 * 32);
        PipeBarrier<PIPE_ALL>();
        for (uint32_t i = length / 32 * 32; i < length; i++)
            local.SetValue(i, outside.GetValue(i));
    });
    PipeBarrier<PIPE_ALL>();
    body(memory, (const uint32_t *)arguments[2]);
    PipeBarrier<PIPE_ALL>();
    each_byte(arguments[3], [](auto local, auto outside, uint32_t length) {
#if __CCE_AICORE__ == 200
        DataCopy(outside, local, length);
#else
        DataCopyPad(outside, local, DataCopyExtParams{1, length, 0, 0, 0});
#endif
    });
}
#define SLOT(number, Type) memory[number * %d].ReinterpretCast<Type>()
""" % (SLOTS, SLOT_BYTES, SLOT_BYTES)


def padded(length, dtype):
    block = 32 // np.dtype(dtype).itemsize
    return -(-length // block) * block


def _layout(tensors):
    """A vector is one row, and each row of a matrix starts on a block."""
    layout = np.zeros((SLOTS, 3), np.uint32)
    for slot, tensor in tensors.items():
        rows, length = np.atleast_2d(tensor).shape
        layout[slot] = rows, length * tensor.itemsize, padded(length * tensor.itemsize, np.uint8)
    return layout


class RowKernels:
    """A statement has the tensors t0 to t7 of type T, and SLOT(number, Type) for other types."""

    def __init__(self, folder, statements, soc="910B1"):
        self.names = {key: f"rows{i}" for i, key in enumerate(statements)}
        tensors = ", ".join(f"t{slot} = SLOT({slot}, T)" for slot in range(SLOTS))
        source = FRAME + "".join(
            f"KERNEL({self.names[key]}) {{ on_rows(arguments, [](LocalTensor<uint8_t> memory, "
            f"const uint32_t *p) {{ using T = {key[1]}; auto {tensors}; {statement}; }}); }}\n"
            for key, statement in statements.items()
        )
        self.kernels = Kernels(folder, source, soc)

    def launch(self, key, inputs, outputs, parameters):
        data = b"".join(inputs[slot].tobytes() for slot in sorted(inputs)) or b"\0"
        arguments = [np.frombuffer(data, np.uint8), np.array([_layout(inputs), _layout(outputs)]),
                     np.array(parameters, np.uint32)]
        size = sum(output.nbytes for output in outputs.values())
        return self.kernels.run(self.names[key], arguments, [np.zeros(size, np.uint8)])

    def check(self, key, inputs, expected, parameters, tolerance=0):
        """`key` is a name and T. `inputs` and `expected` are by slot, with float64 for T."""
        def typed(tensors):
            return {slot: np.asarray(x, DTYPES[key[1]] if x.dtype == np.float64 else None)
                    for slot, x in sorted(tensors.items())}

        expected = typed(expected)
        run = self.launch(key, typed(inputs), expected, parameters)
        # Some statements give a row's own length as its shape, which is worth a warning.
        assert not [finding for finding in run.all("finding") if finding["severity"] != "hint"
                    and "The shape should give rows of whole" not in finding["message"]]
        start = 0
        for slot, wanted in expected.items():
            actual = np.frombuffer(run.output, wanted.dtype, wanted.size, start)
            np.testing.assert_allclose(actual.reshape(wanted.shape), wanted, tolerance, tolerance,
                                       err_msg=f"t{slot}")
            start += wanted.nbytes
