"""Each setting of a Matmul that changes its result is either honoured or refused by name."""

import numpy as np
import pytest

from support.model import Kernels

CUBE, MIX_1_2 = 1, 3
M, N, K, BASE = 48, 80, 40, 16
SOURCE = """#include "lib/matmul_intf.h"
#include "tiling/tiling_api.h"
constexpr int M = 48, N = 80, K = 40, BASE = 16;

template <typename T, TPosition at = TPosition::GM, CubeFormat format = CubeFormat::ND,
          bool shared = false>
using Type = MatmulType<at, format, T, false, LayoutMode::NONE, shared>;
template <const auto &config = CFG_NORM, typename Callbacks = MatmulCallBackFunc<>,
          template <const auto &, typename...> class Policy = Impl::Detail::MatmulPolicy>
using Plain = Matmul<Type<half>, Type<half>, Type<float>, Type<float>, config, Callbacks, Policy>;

template <typename Change> constexpr MatmulConfig changed(Change change)
{
    MatmulConfig config = CFG_NORM;
    change(config);
    return config;
}
constexpr MatmulConfig PARTS = changed([](auto &c) { c.isPartialOutput = true; });
constexpr MatmulConfig RELU = changed([](auto &c) { c.enableRelu = true; });
constexpr MatmulConfig LOOPS = changed([](auto &c) { c.isNBatch = true; });
constexpr MatmulConfig MASTERS = changed([](auto &c) { c.enableMixDualMaster = true; });
constexpr MatmulConfig OUTER =
    changed([](auto &c) { c.scheduleType = ScheduleType::OUTER_PRODUCT; });

template <typename Object, typename Finish> void multiply(GM_ADDR *arguments, Finish finish)
{
    const int32_t *p = (int32_t *)arguments[2];
    TCubeTiling t = {};
    t.M = t.singleCoreM = M, t.N = t.singleCoreN = N, t.Ka = t.Kb = t.singleCoreK = K;
    t.baseM = t.baseN = t.baseK = BASE;
    t.iterateOrder = p[0], t.stepM = t.stepN = p[1];
    TPipe pipe;
    Object mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &t);
    if (GetSubBlockIdx() > p[2])
        return;
    mm.SetTensorA(global<half>(arguments[0]));
    mm.SetTensorB(global<half>(arguments[1]));
    finish(mm, global<float>(arguments[3]));
}
#define CASE(name, body, ...) KERNEL(name) { multiply<__VA_ARGS__>(arguments, \\
    [&](auto &mm, GlobalTensor<float> c) { body; }); }
#define EACH_TILE(sync) for (int i = 0; mm.template Iterate<sync>(); i++) \\
    mm.template GetTensorC<sync>(c[i * BASE * BASE], 0, true)

CASE(tiles, EACH_TILE(true), Plain<>)
CASE(tiles_ahead, EACH_TILE(false), Plain<>)
CASE(parked, mm.SetWorkspace(c); mm.template Iterate<false>();
     for (int i = 0; i < 15; i++)
         assert(mm.template GetTensorC<false>().GetPhyAddr() == c.GetPhyAddr(i * BASE * BASE)),
     Plain<>)
CASE(parts, EACH_TILE(true), Plain<PARTS>)
CASE(relu, mm.IterateAll(c), Plain<RELU>)
CASE(upper, mm.IterateAll(c),
     Plain<CFG_NORM, MatmulCallBackFunc<>, Impl::Detail::TrianUpperMatmulPolicy>)
CASE(lower, mm.IterateAll(c),
     Plain<CFG_NORM, MatmulCallBackFunc<>, Impl::Detail::TrianLowerMatmulPolicy>)
using Shared = Type<half, TPosition::GM, CubeFormat::ND, true>;
CASE(shared, mm.IterateAll(c, 1), Matmul<Shared, Shared, Type<float>>)
CASE(batches, mm.SetWorkspace(c); mm.IterateNBatch(2, 2, 2, false), Plain<LOOPS>)

// The user's word is the distance between the rows of A, whose first tile is read every time.
void copy_left(const LocalTensor<int8_t> &l1, const void *a, int, int column, int rows, int depth,
               uint64_t stride, uint64_t)
{
    DataCopy(l1.ReinterpretCast<half>(), global<half>((GM_ADDR)a)[column * BASE],
             Nd2NzParams(1, rows, depth, 0, stride, AlignUp(rows, 16), 1, 0));
}
void copy_out(const void *, const LocalTensor<int8_t> &, const void *, uint64_t, uint64_t) {}
CASE(callback, mm.SetUserDefInfo(K); mm.IterateAll(c),
     Plain<CFG_NORM, MatmulCallBackFunc<nullptr, copy_left>>)

template <typename Object> void from_l1(Object &mm, GM_ADDR a, GlobalTensor<float> c)
{
    TSCM<TPosition::GM> queue;
    GetTPipePtr()->InitBuffer(queue, 1, M * 48 * sizeof(half));
    LocalTensor<half> left = queue.AllocTensor<half>();
    DataCopy(left, global<half>(a), Nd2NzParams(1, M, K, 0, K, M, 1, 0));
    queue.EnQue(left);
    mm.SetTensorA(queue.DeQue<half>());
    mm.IterateAll(c);
}
CASE(in_l1, from_l1(mm, arguments[0], c),
     Matmul<Type<half, TPosition::TSCM, CubeFormat::NZ>, Type<half>, Type<float>>)

CASE(OUTER_PRODUCT, mm.Iterate(), Plain<OUTER>)
CASE(enableMixDualMaster, mm.IterateAll(c), Plain<MASTERS>)
CASE(matrixStrideA, mm.IterateBatch(c, 1, 1, false, 64), Plain<>)
CASE(DataCopyOut, mm.IterateAll(c), Plain<CFG_NORM, MatmulCallBackFunc<copy_out>>)
CASE(scalar, mm.SetTensorA(half(1)), Plain<>)
CASE(ZN_CubeFormat, mm.IterateAll(c),
     Matmul<Type<half>, Type<half, TPosition::GM, CubeFormat::ZN>, Type<float>>)

extern "C" void share(int32_t *single, int m, int n, int k, int cores, int base, bool splits_k)
{
    matmul_tiling::MultiCoreMatmulTiling api;
    api.SetDim(cores);
    api.SetOrgShape(m, n, k);
    api.SetShape(m, -1, -1);
    api.SetFixSplit(base, base);
    api.EnableMultiCoreSplitK(splits_k);
    TCubeTiling tiling;
    api.GetTiling(tiling);
    api.GetSingleShape(single[0], single[1], single[2]);
}

KERNEL(dequantize)
{
    LocalTensor<int32_t> sums(TPosition::VECIN, 0, 72);
    LocalTensor<float> scales(TPosition::VECIN, 512, 24);
    LocalTensor<half> result(TPosition::VECOUT, 1024, 96);
    DataCopy(sums, global<int32_t>(arguments[0]), 72);
    DataCopy(scales, global<float>(arguments[1]), 24);
    Duplicate(result, half(0), 96), PipeBarrier<PIPE_ALL>();
    AscendDequant(result, sums, scales, {3, 24, 20}), PipeBarrier<PIPE_ALL>();
    DataCopy(global<half>(arguments[2]), result, 96);
}
"""
RANDOM = np.random.default_rng(8)
A, B = (RANDOM.integers(-4, 5, shape).astype("float16") for shape in [(4, M, K), (4, K, N)])
PRODUCTS = A.astype("float32") @ B.astype("float32")
PRODUCT = PRODUCTS[0]


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp("settings"), SOURCE, libraries=["register"])


def multiply(kernels, name, shape=(M, N), order=0, step=1, kind=MIX_1_2):
    settings = np.array([order, step, 0], np.int32)
    run = kernels.run(name, [A, B, settings], [np.zeros(shape, "float32")], kind=kind)
    assert not [error for error in run.errors if error["kind"] != "unwritten_output"]
    return run


def tiles_of(matrix):
    return matrix.reshape(M // BASE, BASE, N // BASE, BASE).swapaxes(1, 2)


@pytest.mark.parametrize("name", ["tiles", "tiles_ahead", "parked"])
@pytest.mark.parametrize("order", [0, 1])
@pytest.mark.parametrize("step", [1, 2, 9])
def test_tiles_come_in_bands_of_the_step(kernels, name, order, step):
    def turn(place):
        along, aside = place[::-1] if order else place
        return aside // step, along, aside

    places = sorted(np.ndindex(M // BASE, N // BASE), key=turn)
    run = multiply(kernels, name, (len(places), BASE, BASE), order, step)
    np.testing.assert_array_equal(run.output, [tiles_of(PRODUCT)[place] for place in places])


def test_partial_outputs_are_the_sums_over_each_base_k(kernels):
    output = multiply(kernels, "parts", (N // BASE, M // BASE, 3, BASE, BASE)).output
    for part, k in enumerate(range(0, K, BASE)):
        expected = A[0, :, k:k + BASE].astype("float32") @ B[0, k:k + BASE]
        np.testing.assert_array_equal(output[:, :, part].swapaxes(0, 1), tiles_of(expected))


EXPECTED = {
    "relu": np.maximum(PRODUCT, 0),
    "upper": PRODUCT * np.kron(np.triu(np.ones((3, 5))), np.ones((BASE, BASE))),
    "lower": PRODUCT * np.kron(np.tril(np.ones((3, 5))), np.ones((BASE, BASE))),
    "callback": np.tile(PRODUCT[:BASE], (3, 1)),
    "in_l1": PRODUCT,
    "batches": PRODUCTS,
}


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("kind", [CUBE, MIX_1_2])
def test_a_setting_is_honoured(kernels, name, kind):
    run = multiply(kernels, name, EXPECTED[name].shape, kind=kind)
    np.testing.assert_array_equal(run.output, EXPECTED[name])


def test_vector_cores_that_share_both_matrices_get_one_product(kernels):
    settings = np.array([0, 1, 1], np.int32)
    run = kernels.run("shared", [A, B, settings], [np.zeros((M, N), "float32")], kind=MIX_1_2)
    np.testing.assert_array_equal(run.output, PRODUCT)


@pytest.mark.parametrize("name", ["OUTER_PRODUCT", "enableMixDualMaster", "matrixStrideA",
                                  "DataCopyOut", "scalar", "ZN_CubeFormat"])
def test_a_setting_is_refused_by_name(kernels, name):
    run = multiply(kernels, name)
    assert run.stopped and name.removeprefix("ZN_") in run.all("unsupported")[0]


@pytest.mark.parametrize("request_, single", [
    ((512, 128, 128, 2, 64, False), [512, 64, 128]),
    ((512, 128, 128, 2, -1, False), [256, 128, 128]),
    ((512, 512, 128, 2, -1, False), [256, 512, 128]),
    ((16, 16, 1024, 24, -1, True), [16, 16, 64]),
])
def test_shares_are_even_and_break_ties_as_examples_assume(kernels, request_, single):
    chosen = np.zeros(3, np.int32)
    kernels.library.share(chosen.ctypes, *request_)
    assert chosen.tolist() == single


def test_dequantized_rows_fill_whole_blocks(kernels):
    sums = np.arange(-36, 36, dtype="int32").reshape(3, 24)
    scales = np.arange(24, dtype="float32") / 4
    expected = np.zeros((3, 32), "float16")
    expected[:, :20] = (sums * scales)[:, :20]
    run = kernels.run("dequantize", [sums, scales], [np.ones_like(expected)])
    assert not run.errors
    np.testing.assert_array_equal(run.output, expected)
