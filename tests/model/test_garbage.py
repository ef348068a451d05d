"""Where the checks lose sight of an unwritten value, the value itself spoils the result."""

import numpy as np
import pytest

from support.model import Kernels

USES = {
    "sum": ("result += value", np.sum),
    "maximum": ("if (value > result) result = value", np.max),
    "minimum": ("if (value < result) result = value", np.min),
    "count": ("if (value > 9) result += 1", lambda x: x[0] + np.sum(x[1:] > 9)),
    "weighted": ("result += value * (i < 16)", np.sum),
}
TYPES = {"float": np.float32, "half": np.float16, "int32_t": np.int32}
SOURCE = """
#define FOLD(name, T, Wide, use) KERNEL(name) {                                  \\
    LocalTensor<T> tile(TPosition::VECCALC, 0, 32);                              \\
    DataCopy(tile, global<T>(arguments[0]), 16);                                 \\
    Wide result = tile.GetValue(0);                                              \\
    for (int i = 1; i < (int64_t)arguments[2]; i++) {                            \\
        Wide value = read(tile, i);                                              \\
        use;                                                                     \\
    }                                                                            \\
    global<T>(arguments[1]).SetValue(0, T(result)); }
template <typename T> T read(LocalTensor<T> tile, int i) { return tile.GetValue(i); }
KERNEL(sort_indices)
{
    LocalTensor<float> scores(TPosition::VECCALC, 0, 32), records(TPosition::VECCALC, 256, 64);
    LocalTensor<int32_t> indices(TPosition::VECCALC, 512, 32);
    DataCopy(scores, global<float>(arguments[0]), 32);
    CreateVecIndex(indices, 0, (int64_t)arguments[2]);
    PipeBarrier<PIPE_ALL>();
    Sort32(records, scores, indices.ReinterpretCast<uint32_t>(), 1);
    PipeBarrier<PIPE_ALL>();
    DataCopy(global<float>(arguments[1]), records, 64);
}
KERNEL(image)
{
    LocalTensor<float> image(TPosition::A1, 0, 128), weights(TPosition::B1, 512, 128);
    LocalTensor<float> a(TPosition::A2, 0, 128), b(TPosition::B2, 0, 128);
    LocalTensor<float> sums(TPosition::CO1, 0, 256);
    DataCopy(image, global<float>(arguments[0]), (int64_t)arguments[2]);
    DataCopy(weights, global<float>(arguments[0])[128], 128);
    PipeBarrier<PIPE_ALL>();
    LoadData3DParamsV2<float> load;
    load.l1H = 1, load.l1W = load.mExtension = 16, load.channelSize = load.kExtension = 8;
    LoadData(a, image, load);
    LoadData(b, weights, LoadData2DParams(0, 1, 1, 0, 0, false, 0));
    PipeBarrier<PIPE_ALL>();
    Mmad(sums, a, b, MmadParams(16, 16, 8, 0, false, true));
    PipeBarrier<PIPE_ALL>();
    Fixpipe(global<float>(arguments[1]), sums, FixpipeParamsV220(16, 16, 16, 16, false));
}
KERNEL(padded_product)
{
    LocalTensor<half> left(TPosition::A1, 0, 512), right(TPosition::B1, 1024, 512);
    LocalTensor<half> a(TPosition::A2, 0, 512), b(TPosition::B2, 0, 512);
    LocalTensor<float> sums(TPosition::CO1, 0, 256);
    DataCopy(left, global<half>(arguments[0]), (int64_t)arguments[2]);
    DataCopy(right, global<half>(arguments[0]), 512);
    PipeBarrier<PIPE_ALL>();
    LoadData(a, left, LoadData2DParams(0, 2, 1, 0, 0, false, 0));
    LoadData(b, right, LoadData2DParams(0, 2, 1, 0, 0, false, 0));
    PipeBarrier<PIPE_ALL>();
    Mmad(sums, a, b, MmadParams(16, 16, 32, 0, false, true));
    PipeBarrier<PIPE_ALL>();
    Fixpipe(global<float>(arguments[1]), sums, FixpipeParamsV220(16, 16, 16, 16, false));
}
""" + "".join(f"FOLD({name}_{c_type}, {c_type}, {c_type.replace('half', 'float')}, {use})\n"
              for name, (use, _) in USES.items() for c_type in TYPES)


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp("garbage"), SOURCE)


def passes(run, expected):
    return not run.errors and np.allclose(run.output, expected, rtol=1e-2, atol=1e-2)


@pytest.mark.parametrize("c_type", TYPES)
@pytest.mark.parametrize("name", USES)
def test_a_scalar_loop_over_an_unwritten_tail_cannot_pass(kernels, name, c_type):
    x = (np.arange(16) * 7 % 41 - 12).astype(TYPES[c_type])
    faulty, twin = (kernels.run(f"{name}_{c_type}", [x], [np.full(1, 77, x.dtype)], numbers=[count])
                    for count in (24, 16))
    expected = USES[name][1](x)
    assert passes(twin, expected)
    # Only an integer times zero is zero whatever the memory holds.
    assert passes(faulty, expected) == ((name, c_type) == ("weighted", "int32_t"))


@pytest.mark.parametrize("written", [24, 32])
def test_a_sort_passes_only_with_all_its_indices(kernels, written):
    run = kernels.run("sort_indices", [-np.arange(32, dtype=np.float32)],
                      [np.full(64, 77, np.int32)], numbers=[written])
    assert passes(run, np.stack([run.output[::2], np.arange(32)], 1).ravel()) == (written == 32)


@pytest.mark.parametrize("written", [120, 128])
def test_an_image_passes_only_with_its_border_of_zeros(kernels, written):
    x = np.random.default_rng(0).uniform(-0.3, 0.3, (2, 16, 8)).astype(np.float32)
    x[0, 15] = 0
    run = kernels.run("image", [x], [np.full((16, 16), 77, np.float32)], kind=1, numbers=[written])
    assert passes(run, x[0] @ x[1].T) == (written == 128)


@pytest.mark.parametrize("written, poison, kinds", [(256, 77, ["uninitialized"]), (512, 77, []),
                                                    (256, 0, [])])
def test_under_poison_zeros_on_one_side_do_not_pad_a_product(kernels, written, poison, kinds):
    x = np.repeat(np.float16([1, 0]), 256)
    run = kernels.run("padded_product", [x], [np.full(256, poison, np.float32)], kind=1,
                      numbers=[written])
    assert [error["kind"] for error in run.errors] == kinds
    assert (run.output == 16).all() == (not kinds)
