"""The cube core: loads in each form, Mmad, Fixpipe and flags between cores, against NumPy."""

import numpy as np
import pytest

from support import holes
from support.model import Kernels

CUBE, MIX_1_2 = 1, 3
SOURCE = holes.SOURCE + """
template <typename T, typename Sum> struct Cube {
    static constexpr int c0 = 32 / sizeof(T), side = c0 > 16 ? c0 : 16;
    explicit Cube(GM_ADDR *given) : arguments(given), p((int64_t *)given[2]) {}
    static int up(int value, int multiple) { return AlignUp(value, multiple); }

    // Brings A [m, k] and B, as [k, n] or [n, k], to L1.
    void load(bool b_is_transposed)
    {
        int rows = b_is_transposed ? n : k, columns = b_is_transposed ? k : n;
        DataCopy(a1, global<T>(arguments[0]), Nd2NzParams(1, m, k, 0, k, up(m, 16), 1, 0));
        DataCopy(b1, global<T>(arguments[1]),
                 Nd2NzParams(1, rows, columns, 0, columns, up(rows, side), 1, 0));
        PipeBarrier<PIPE_ALL>();
    }
    void left_by_fractals()
    {
        int strips = Ceil(k, c0), height = Ceil(m, 16);
        for (int i = 0; i < height; i++)
            LoadData(a2[i * strips * 16 * c0], a1, LoadData2DParams(i, strips, height, 0, 0, 0, 0));
    }
    void right_by_fractals()
    {
        for (int i = 0; i < Ceil(k, c0); i++)
            LoadData(b2[i * up(n, 16) * c0], b1[i * up(n, side) * c0],
                     LoadData2DParams(0, Ceil(n, 16), 1, 0, 0, false, 0));
    }
    void right_by_squares()
    {
        for (int i = 0; i < Ceil(k, side); i++)
            LoadDataWithTranspose(b2[i * side * n], b1,
                                  {i, n / side, Ceil(k, side), side / 16 - 1, 0});
    }
    void as_image(LocalTensor<T> to, LocalTensor<T> from, int rows, int columns)
    {
        LoadData3DParamsV2<T> params;
        params.l1H = 1, params.l1W = rows, params.channelSize = up(columns, c0);
        params.mExtension = rows, params.kExtension = up(columns, c0);
        LoadData(to, from, params);
    }
    void multiply(MmadParams params)
    {
        PipeBarrier<PIPE_ALL>();
        Mmad(sum, a2, b2, params);
        PipeBarrier<PIPE_ALL>();
    }
    void multiply() { multiply({m, n, k, 0, false, true}); }
    template <typename Out = Sum, const FixpipeConfig &config = CFG_ROW_MAJOR>
    void store(int stride, QuantMode_t mode = NoQuant, bool relu = false)
    {
        Fixpipe<Out, Sum, config>(global<Out>(arguments[3]), sum,
                                  FixpipeParamsV220(n, m, up(m, 16), stride, relu, mode, p[3]));
    }
    void product() { load(true), left_by_fractals(), right_by_fractals(), multiply(); }

    GM_ADDR *arguments;
    const int64_t *p;
    int m = p[0], n = p[1], k = p[2];
    LocalTensor<T> a1{TPosition::A1, 0, 16384}, b1{TPosition::B1, 65536, 16384};
    LocalTensor<T> a2{TPosition::A2, 0, 16384}, b2{TPosition::B2, 0, 16384};
    LocalTensor<Sum> sum{TPosition::CO1, 0, 16384};
};
#define CUBE(name, T, Sum, ...) KERNEL(name) { Cube<T, Sum> c(arguments); __VA_ARGS__; }
#define EACH_TYPE(name, ...) CUBE(name##_float16, half, float, __VA_ARGS__) \\
    CUBE(name##_float32, float, float, __VA_ARGS__) CUBE(name##_int8, int8_t, int32_t, __VA_ARGS__)

#if __NPU_ARCH__ == 2201
EACH_TYPE(plain, c.product(), c.store(c.n))
EACH_TYPE(squares, c.load(false), c.left_by_fractals(), c.right_by_squares(), c.multiply(),
          c.store(c.n))
EACH_TYPE(images, c.load(false), c.as_image(c.a2, c.a1, c.up(c.m, 16), c.k),
          c.as_image(c.b2, c.b1, c.up(c.k, c.side), c.n), c.multiply(), c.store(c.n))
#define HOLED(name, T, Sum, ...) KERNEL(name) { Holed<T, Sum> holed(arguments); GM_ADDR w = \\
    arguments[3]; GM_ADDR parts[] = {w, w + 1024 * sizeof(T), arguments[1], w + 16384}; \\
    Cube<T, Sum> c(parts); __VA_ARGS__; }
#define BY_SQUARES c.load(false), c.left_by_fractals(), c.right_by_squares(), c.multiply()
HOLED(holed_float16, half, float, BY_SQUARES, c.store(c.n))
HOLED(holed_float32, float, float, c.load(false), c.left_by_fractals(),
      LoadDataWithTranspose(c.b2, c.b1, {0, 2, 1, 0, 1}), c.multiply(), c.store(c.n))
HOLED(holed_int8, int8_t, int32_t, BY_SQUARES, c.store(c.n))
HOLED(holed_strips, half, float, c.product(), c.store<float, CFG_NZ>(2 * c.m))
CUBE(uncleared, half, float, c.load(true), c.left_by_fractals(), c.right_by_fractals(),
     c.multiply({c.m, c.n, c.k, 0, false, c.p[3] != 0}), c.store(c.n))
CUBE(hurried, half, float, c.product(); for (int i = 0; i < 2; i++) {
     Mmad(c.sum, c.a2, c.b2, {c.m, c.n, c.k, 0, false, false}); // hurried
     if (c.p[3]) PipeBarrier<PIPE_M>(); } PipeBarrier<PIPE_ALL>(); c.store(c.n))
CUBE(twice, half, float, c.product(), c.multiply({c.m, c.n, c.k, 0, false, false}), c.store(c.n))
CUBE(strips, half, float, c.product(), c.store<half, CFG_NZ>(c.m, F322F16, true))
CUBE(requantized, int8_t, int32_t, c.product(), c.store<int8_t>(c.n, REQ8))
CUBE(biased, half, float, c.product();
     LocalTensor<float> table(TPosition::C2, 64, 64);
     DataCopy(c.a1, global<half>(arguments[0]), 32), PipeBarrier<PIPE_ALL>();
     DataCopy(table, c.a1, {1, 1, 0, 0}), PipeBarrier<PIPE_ALL>();
     Mmad(c.sum, c.a2, c.b2, table, {c.m, c.n, c.k, 0, false, false}), PipeBarrier<PIPE_ALL>();
     c.store(c.n))
CUBE(unordered, half, float, c.load(true), c.left_by_fractals(), c.right_by_fractals();
     Mmad(c.sum, c.a2, c.b2, {c.m, c.n, c.k, 0, false, true})) // unordered
CUBE(convolved, half, float,
     DataCopy(c.a1, global<half>(arguments[0]), 4 * 4 * 16);
     DataCopy(c.b1, global<half>(arguments[1]), Nd2NzParams(1, 16, 144, 0, 144, 16, 1, 0));
     PipeBarrier<PIPE_ALL>();
     LoadData(c.a2, c.a1, LoadData3DParamsV2<half>{{1, 1, 1, 1}, 4, 4, 16, 144, 16, 0, 0, 1, 1, 3,
         3});
     c.right_by_fractals(), c.multiply(), c.store(c.n))
KERNEL(mixed)
{
    Cube<half, float> c(arguments);
    if ASCEND_IS_AIC {
        c.product(), c.store(c.n);
        if (c.p[3])
            CrossCoreSetFlag<2, PIPE_FIX>(3);
        return;
    }
    CrossCoreWaitFlag(3); // waits
    int count = c.m * c.n / 2;
    GlobalTensor<float> part = global<float>(arguments[3])[GetSubBlockIdx() * count];
    LocalTensor<float> local(TPosition::VECCALC, 0, count);
    DataCopy(local, part, count), PipeBarrier<PIPE_ALL>();
    Abs(local, local, count), PipeBarrier<PIPE_ALL>();
    DataCopy(part, local, count);
}
KERNEL(paced)
{
    if ASCEND_IS_AIC {
        CrossCoreSetFlag<2, PIPE_FIX>(1);
        return;
    }
    LocalTensor<float> local(TPosition::VECCALC, 0, 8);
    Duplicate(local, 1.0f, 8);
    if (*arguments[0])
        CrossCoreWaitFlag(1);
    DataCopy(global<float>(arguments[1])[GetSubBlockIdx() * 8], local, 8);
}
#else
EACH_TYPE(windows, c.load(false); int rows = Ceil(c.m, 16), depth = c.up(c.k, c.side) / 16;
          LoadData(c.a2, c.a1, LoadData2DParamsV2(0, 0, rows, Ceil(c.k, c.c0), rows, rows, 0, 0));
          LoadData(c.b2, c.b1, LoadData2DParamsV2(0, 0, depth, c.n / c.c0, depth, c.n / 16, 1, 0));
          c.multiply(), c.store(c.n))
#endif
"""
TYPES = ["float16", "float32", "int8"]


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    return Kernels(tmp_path_factory.mktemp("cube"), SOURCE)


def operands(m, n, k, dtype="float16"):
    """Small whole numbers, whose sums are exact in any order."""
    random = np.random.default_rng([m, n, k])
    limit = 128 if dtype == "int8" else 5
    a, b = (random.integers(-limit, limit, shape) for shape in [(m, k), (k, n)])
    return a.astype(dtype), b.astype(dtype), a @ b


def launch(kernels, name, a, b, shape, result="float32", extra=0, kind=CUBE):
    output = np.zeros(shape[:2], result)
    return kernels.run(name, [a, b, np.array([*shape, extra])], [output], kind=kind)


def compute(*arguments, **options):
    run = launch(*arguments, **options)
    assert not run.errors
    return run.output


def check_product(kernels, name, dtype, shape, b_is_transposed=False):
    a, b, product = operands(*shape, dtype)
    actual = compute(kernels, f"{name}_{dtype}", a, b.T if b_is_transposed else b, shape,
                     "int32" if dtype == "int8" else "float32")
    np.testing.assert_array_equal(actual, product)


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("shape", [(16, 16, 32), (30, 40, 70), (2, 7, 300), (50, 96, 9)])
def test_ragged_products(kernels, dtype, shape):
    check_product(kernels, "plain", dtype, shape, b_is_transposed=True)


@pytest.mark.parametrize("name, dtype", [("squares", "float16"), ("squares", "int8"),
                                         ("images", "float16"), ("images", "float32")])
def test_loads_that_transpose(kernels, name, dtype):
    check_product(kernels, name, dtype, (30, 64, 70))


def test_the_950s_layouts(tmp_path):
    kernels = Kernels(tmp_path, SOURCE, "950")
    for dtype in TYPES:
        check_product(kernels, "windows", dtype, (30, 64, 70))


def test_accumulation_and_bias(kernels):
    a, b, product = operands(20, 32, 40)
    np.testing.assert_array_equal(compute(kernels, "twice", a, b.T, (20, 32, 40)), 2 * product)
    np.testing.assert_array_equal(compute(kernels, "biased", a, b.T, (20, 32, 40)),
                                  product + a[0, :32])


def test_fixpipe_converts_on_the_way_out(kernels):
    shape = (16, 32, 40)
    a, b, product = operands(*shape)
    strips = compute(kernels, "strips", a, b.T, shape, "float16").reshape(2, 16, 16)
    np.testing.assert_array_equal(np.hstack(strips), np.maximum(product, 0))

    a, b, product = operands(*shape, "int8")
    packed = int(np.float32(2**-9).view(np.uint32)) | (-3 % 512) << 37 | 1 << 46
    np.testing.assert_array_equal(compute(kernels, "requantized", a, b.T, shape, "int8", packed),
                                  np.clip(np.rint(product / 512) - 3, -128, 127))


def test_an_image_becomes_the_rows_of_a_convolution(kernels):
    image, _, _ = operands(16, 1, 16)
    _, filters, _ = operands(1, 16, 144)
    padded = np.pad(image.reshape(4, 4, 16), [(1, 1), (1, 1), (0, 0)])
    patches = [padded[y:y + 3, x:x + 3].ravel() for y in range(4) for x in range(4)]
    actual = compute(kernels, "convolved", image, filters.T, (16, 16, 144))
    np.testing.assert_array_equal(actual, np.array(patches, np.float32) @ filters)


def test_a_product_that_does_not_wait_for_its_loads_is_found(kernels):
    a, b, _ = operands(16, 16, 16)
    errors = launch(kernels, "unordered", a, b.T, (16, 16, 16)).errors
    assert errors[0]["kind"] == "missing_sync" and "MTE1_M" in errors[0]["message"]


def test_vector_cores_wait_for_their_cube_core(kernels):
    shape = (32, 32, 32)
    a, b, product = operands(*shape)
    actual = compute(kernels, "mixed", a, b.T, shape, extra=1, kind=MIX_1_2)
    np.testing.assert_array_equal(actual, np.abs(product))
    (error,) = launch(kernels, "mixed", a, b.T, shape, extra=0, kind=MIX_1_2).errors
    assert (error["kind"], error["line"]) == ("deadlock", kernels.line_of("// waits"))


@pytest.mark.parametrize("waits, severity", [(0, "error"), (1, "warning")])
def test_a_wait_for_another_core_may_stand_in_for_a_flag(kernels, waits, severity):
    run = kernels.run("paced", [np.uint8([waits])], [np.zeros(16, "float32")], kind=MIX_1_2)
    assert [f["severity"] for f in run.all("finding") if f["kind"] == "missing_sync"] == [severity]


@pytest.mark.parametrize("name, dtype", [*zip(TYPES, TYPES), ("strips", "float16")])
def test_an_unwritten_element_spoils_its_row_or_column_unless_it_meets_a_zero(kernels, name, dtype):
    data = np.random.default_rng(2).integers(-2, 3, 2048).astype(dtype)
    k = 16 if dtype == "float32" else 32
    holes.check_holes(kernels, f"holed_{name}", data, np.array([32, 32, k, 0]),
                      np.int32 if dtype == "int8" else np.float32, [43, 1115, 1024 + 25 * k + 3],
                      CUBE)


def faults_of(kernels, name, side, is_mended):
    a, b, product = operands(side, side, 16)
    run = kernels.run(name, [a, b.T, np.array([side, side, 16, is_mended])],
                      [np.full(product.shape, np.nan, np.float32)], kind=CUBE)
    return [(finding["severity"], finding["kind"]) for finding in run.all("finding")
            if finding["severity"] != "hint"]


def test_a_product_must_not_add_to_an_uncleared_sum(kernels):
    assert faults_of(kernels, "uncleared", 32, False) == [("error", "uninitialized")]
    assert not faults_of(kernels, "uncleared", 32, True)


def test_small_products_that_accumulate_need_a_barrier(kernels):
    assert faults_of(kernels, "hurried", 48, False) == [("warning", "missing_sync")]
    assert not faults_of(kernels, "hurried", 48, True) + faults_of(kernels, "hurried", 64, False)
