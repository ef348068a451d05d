"""The Matmul API with tilings from its own host classes, against NumPy."""

import numpy as np
import pytest

from support.model import Kernels

CUBE, MIX_1_2 = 1, 3
SOURCE = """#include "lib/matmul_intf.h"
#include "tiling/tiling_api.h"
struct Settings { int32_t m, n, k, cores, base_m, base_n, base_k, left_t, right_t, bias, order; };

extern "C" int tile(TCubeTiling *tiling, const Settings *s, int dtype)
{
    using namespace matmul_tiling;
    MultiCoreMatmulTiling api;
    api.SetDim(s->cores);
    api.SetAType(matmul_tiling::TPosition::GM, matmul_tiling::CubeFormat::ND, DataType(dtype));
    api.EnableBias(s->bias);
    api.SetShape(s->m, s->n, s->k);
    api.SetFixSplit(s->base_m, s->base_n, s->base_k);
    api.SetTraverse(s->order ? MatrixTraverse::FIRSTN : MatrixTraverse::FIRSTM);
    return api.GetTiling(*tiling);
}

template <typename T, TPosition at = TPosition::GM, CubeFormat format = CubeFormat::ND>
using Type = MatmulType<at, format, T>;

template <typename T, typename Sum, typename Object, typename Finish>
void multiply(GM_ADDR *arguments, Object &mm, Finish finish)
{
    const TCubeTiling &t = *(TCubeTiling *)arguments[3];
    const Settings &s = *(Settings *)arguments[4];
    TPipe pipe;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &t);
    if (GetBlockIdx() >= t.usedCoreNum)
        return;
    int down = Ceil(t.M, t.singleCoreM);
    int top = GetBlockIdx() % down * t.singleCoreM, left = GetBlockIdx() / down * t.singleCoreN;
    mm.SetTail(min(t.singleCoreM, t.M - top), min(t.singleCoreN, t.N - left));
    mm.SetTensorA(global<T>(arguments[0])[s.left_t ? top : top * t.Ka], s.left_t);
    mm.SetTensorB(global<T>(arguments[1])[s.right_t ? left * t.Kb : left], s.right_t);
    if (s.bias)
        mm.SetBias(global<Sum>(arguments[2])[left]);
    finish(global<Sum>(arguments[5])[top * t.N + left]);
    mm.End();
}
template <typename T, typename Sum, const auto &config, bool left_t, bool right_t>
void whole(GM_ADDR *arguments)
{
    const Settings &s = *(Settings *)arguments[4];
    Matmul<MatmulType<TPosition::GM, CubeFormat::ND, T, left_t>,
           MatmulType<TPosition::GM, CubeFormat::ND, T, right_t>, Type<Sum>, Type<Sum>, config> mm;
    if (s.left_t == left_t && s.right_t == right_t)
        multiply<T, Sum>(arguments, mm, [&](auto c) { mm.IterateAll(c); });
}
#define WHOLE(name, ...) KERNEL(name) { \\
    whole<__VA_ARGS__, false, false>(arguments); whole<__VA_ARGS__, false, true>(arguments); \\
    whole<__VA_ARGS__, true, false>(arguments); whole<__VA_ARGS__, true, true>(arguments); }
WHOLE(float16, half, float, CFG_MDL)
WHOLE(float32, float, float, CFG_NORM)
WHOLE(int8, int8_t, int32_t, CFG_MDL)
WHOLE(int4, int4b_t, int32_t, CFG_MDL)
KERNEL(through_int4)
{
    LocalTensor<half> values(TPosition::VECIN, 0, 192);
    LocalTensor<int4b_t> packed(TPosition::VECCALC, 512, 192);
    DataCopy(values, global<half>(arguments[0]), 192), PipeBarrier<PIPE_ALL>();
    Cast(packed, values, RoundMode::CAST_FLOOR, 192);
    Cast(values, packed, RoundMode::CAST_NONE, 192), PipeBarrier<PIPE_ALL>();
    DataCopy(global<half>(arguments[1]), values, 192);
    DataCopy(global<int4b_t>(arguments[2]), packed, 192);
}

template <bool sync> void through_the_vector_core(GM_ADDR *arguments)
{
    Matmul<Type<half>, Type<half>, Type<float, TPosition::VECIN>, Type<float>> mm;
    multiply<half, float>(arguments, mm, [&](GlobalTensor<float> c) {
        LocalTensor<float> tile(TPosition::VECIN, 0, 32 * 32);
        auto workspace = global<float>(arguments[6])[GetBlockIdx() * 64 * 64];
        mm.SetWorkspace(workspace);
        if (!sync)
            mm.Iterate<false>();
        for (int i = 0; sync ? mm.Iterate() : i < 4; i++) {
            mm.GetTensorC<sync>(tile, 0, true);
            Abs(tile, tile, 32 * 32), PipeBarrier<PIPE_ALL>();
            DataCopy(c[i % 2 * 32 * 128 + i / 2 * 32], tile, {32, 4, 0, 12});
        }
    });
}
KERNEL(in_step) { through_the_vector_core<true>(arguments); }
KERNEL(ahead) { through_the_vector_core<false>(arguments); }
KERNEL(batch)
{
    Matmul<Type<half>, Type<half>, Type<float>, Type<float>> mm;
    multiply<half, float>(arguments, mm, [&](auto c) { mm.IterateBatch(c, 3, 1, false); });
}
"""
DTYPE_CODES = {"float32": 0, "float16": 1, "int8": 2, "int4": 29}


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp("matmul"), SOURCE, libraries=["register"])


def stored(matrix, dtype):
    if dtype != "int4":
        return matrix.astype(dtype)
    return (matrix[..., 1::2] << 4 | matrix[..., ::2] & 15).astype("int8")


def multiply(kernels, name, shape, dtype="float16", cores=1, base=(-1, -1, -1), flags=(0,) * 4,
             kind=CUBE, batch=()):
    """Returns the run and the right answer. The flags are the last fields of Settings."""
    m, n, k = shape
    random = np.random.default_rng(shape)
    a, b, bias = (random.integers(-4, 5, size) for size in [(*batch, m, k), (k, n), n])
    settings, tiling = np.array([*shape, cores, *base, *flags], np.int32), np.zeros(50, np.int32)
    assert kernels.library.tile(tiling.ctypes, settings.ctypes, DTYPE_CODES[dtype]) == 0
    result = "int32" if dtype.startswith("int") else "float32"
    inputs = [stored(a.T if flags[0] else a, dtype), stored(b.T if flags[1] else b, dtype),
              bias.astype(result), tiling, settings]
    blocks = cores if kind == CUBE else -(-cores // 2)
    run = kernels.run(name, inputs, [np.zeros((*batch, m, n), result)], blocks, kind,
                      workspace_bytes=2 * 64 * 64 * 4)
    assert not [finding for finding in run.all("finding") if finding["severity"] != "hint"]
    return run, a @ b + bias * flags[2]


@pytest.mark.parametrize("dtype", DTYPE_CODES)
@pytest.mark.parametrize("seed", range(12))
def test_any_shape_on_any_number_of_cores(kernels, dtype, seed):
    random = np.random.default_rng(seed)
    shape = tuple(random.integers(1, [300, 400, 700]) * (2 if dtype == "int4" else 1))
    base = (32, 64, 64) if seed % 3 == 0 else (-1, -1, -1)
    flags = random.integers(0, [1 if dtype == "int4" else 2, 2, 2, 2])
    run, expected = multiply(kernels, dtype, shape, dtype, random.integers(1, 9), base, flags,
                             [CUBE, MIX_1_2][seed % 2])
    np.testing.assert_array_equal(run.output, expected)


@pytest.mark.parametrize("dtype", ["float16", "int8"])
def test_a_large_product_is_the_same_on_threads(kernels, monkeypatch, dtype):
    monkeypatch.setenv("NPUPOOL_THREADS", "3")
    run, expected = multiply(kernels, dtype, (1000, 1040, 128), dtype, 24, flags=(0, 0, 1, 0))
    np.testing.assert_array_equal(run.output, expected)


@pytest.mark.parametrize("name", ["in_step", "ahead"])
def test_tiles_reach_the_vector_cores(kernels, name):
    run, expected = multiply(kernels, name, (64, 128, 48), cores=2, base=(32, 32, 16),
                             kind=MIX_1_2)
    np.testing.assert_array_equal(run.output, np.abs(expected))


def test_a_cast_to_int4_saturates_and_packs_the_low_half_first(kernels):
    values = np.linspace(-12, 12, 192).astype("float16")
    expected = np.floor(values).clip(-8, 7)
    run = kernels.run("through_int4", [values], [values, np.zeros(96, "int8")])
    assert not run.all("finding")
    np.testing.assert_array_equal(run.outputs[0], expected)
    np.testing.assert_array_equal(run.outputs[1], stored(expected.astype(int), "int4"))


def test_a_batch_broadcasts_the_shorter_side(kernels):
    run, expected = multiply(kernels, "batch", (20, 30, 40), batch=(3,))
    np.testing.assert_array_equal(run.output, expected)
