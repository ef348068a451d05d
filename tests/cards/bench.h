/* What the kernels of the reports share. These are macros so that a finding names the caller. */
#include "lib/matmul_intf.h"

/* x and h hold 1 to 61 over and over, n holds 0 to 255, y is the result and w a workspace. */
#define ARGUMENTS                                                                                  \
    auto x = global<float>(arguments[0]), y = global<float>(arguments[3]);                         \
    auto w = global<float>(arguments[4]);                                                          \
    auto h = global<half>(arguments[1]);                                                           \
    auto n = global<int32_t>(arguments[2])

#define FENCE PipeBarrier<PIPE_ALL>()
#define SYNC(event) SetFlag<HardEvent::event>(EVENT_ID0), WaitFlag<HardEvent::event>(EVENT_ID0)
#define LOAD(to, from, count) DataCopy(to, from, count), FENCE
#define STORE(from, count) FENCE, DataCopy(y, from, count)

#define ROOM(T, name, count)                                                                       \
    TBuf<TPosition::VECCALC> name##_buffer;                                                        \
    pipe.InitBuffer(name##_buffer, (count) * sizeof(T));                                           \
    LocalTensor<T> name = name##_buffer.Get<T>()
#define QUEUE(position, name)                                                                      \
    TQue<TPosition::position, 1> name;                                                             \
    pipe.InitBuffer(name, 1, 256 * sizeof(float))

/* Three buffers of 256 floats, with the start of x in a. */
#define START                                                                                      \
    TPipe pipe;                                                                                    \
    ROOM(float, a, 256);                                                                           \
    ROOM(float, b, 256);                                                                           \
    ROOM(float, c, 256);                                                                           \
    LOAD(a, x, 256)

/* The steps of `product`: the first 16 x 16 of h, times the transpose of its second. */
#define CUBE_TILES                                                                                 \
    InitSocState();                                                                                \
    LocalTensor<half> a1(TPosition::A1, 0, 256), b1(TPosition::B1, 512, 256);                      \
    LocalTensor<half> a2(TPosition::A2, 0, 256), b2(TPosition::B2, 0, 256);                        \
    LocalTensor<float> sum(TPosition::CO1, 0, 256)
#define ONE_FRACTAL LoadData2DParams(0, 1, 1, 0, 0, false, 0)
#define TO_L1 DataCopy(a1, h, 256), DataCopy(b1, h[256], 256), FENCE
#define TO_L0 LoadData(a2, a1, ONE_FRACTAL), LoadData(b2, b1, ONE_FRACTAL), FENCE
#define MULTIPLY(clears) Mmad(sum, a2, b2, MmadParams(16, 16, 16, 0, false, clears)), FENCE
#define READ_OUT(to) Fixpipe(to, sum, FixpipeParamsV220(16, 16, 16, 16, false)), FENCE
#define PRODUCT_TO(to)                                                                             \
    do {                                                                                           \
        CUBE_TILES;                                                                                \
        TO_L1, TO_L0, MULTIPLY(true), READ_OUT(to);                                                \
    } while (0)

/* Each vector core copies its half of a product. */
#define PASS_ON(from, to)                                                                          \
    do {                                                                                           \
        LocalTensor<float> rows(TPosition::VECIN, 0, 128);                                         \
        LOAD(rows, from[GetSubBlockIdx() * 128], 128);                                             \
        DataCopy(to[GetSubBlockIdx() * 128], rows, 128), FENCE;                                    \
    } while (0)

/* `matrix_product` is [32, 64] by [64, 32], both from h. Each vector core asks for 16 rows. */
using Halves = MatmulType<TPosition::GM, CubeFormat::ND, half>;
using Floats = MatmulType<TPosition::GM, CubeFormat::ND, float>;
#define REGISTER(mm, tiling)                                                                       \
    TPipe pipe;                                                                                    \
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling)
#define OPERANDS(mm) mm.SetTensorA(h[GetBlockIdx() * 16 * 64]), mm.SetTensorB(h[2048])

__aicore__ inline TCubeTiling in_two_slabs(int32_t rows)
{
    TCubeTiling tiling = {};
    tiling.usedCoreNum = 2;
    tiling.M = rows, tiling.N = 32, tiling.Ka = tiling.Kb = 64;
    tiling.singleCoreM = 16, tiling.singleCoreN = 32, tiling.singleCoreK = 64;
    tiling.baseM = tiling.baseK = 16, tiling.baseN = 32;
    tiling.stepM = tiling.stepN = tiling.stepKa = tiling.stepKb = 1;
    tiling.depthA1 = tiling.depthB1 = tiling.dbL0A = tiling.dbL0B = tiling.dbL0C = 1;
    return tiling;
}
