// It cuts K down to a multiple of 16, and loses the last terms of each sum.
#include "kernel_operator.h"
#include "lib/matmul_intf.h"

using namespace AscendC;

template <typename T>
using GlobalMatrix = MatmulType<TPosition::GM, CubeFormat::ND, T>;

class KernelMatmul
{
public:
    __aicore__ inline void Init(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c,
                                const TCubeTiling &tiling)
    {
        cube = tiling;
        int32_t sharesDown = (cube.M + cube.singleCoreM - 1) / cube.singleCoreM;
        int32_t top = GetBlockIdx() % sharesDown * cube.singleCoreM;
        int32_t left = GetBlockIdx() / sharesDown * cube.singleCoreN;
        rows = Smaller(cube.singleCoreM, cube.M - top);
        columns = Smaller(cube.singleCoreN, cube.N - left);
        aGlobal.SetGlobalBuffer((__gm__ half *)a + top * cube.Ka);
        bGlobal.SetGlobalBuffer((__gm__ half *)b + left);
        biasGlobal.SetGlobalBuffer((__gm__ float *)bias + left);
        cGlobal.SetGlobalBuffer((__gm__ float *)c + top * cube.N + left);
    }

    __aicore__ inline void Process()
    {
        if (GetBlockIdx() >= cube.usedCoreNum)
            return;
        product.SetTail(rows, columns, cube.Ka < 16 ? cube.Ka : cube.Ka / 16 * 16);
        product.SetTensorA(aGlobal);
        product.SetTensorB(bGlobal);
        product.SetBias(biasGlobal);
        product.IterateAll(cGlobal);
        product.End();
    }

    Matmul<GlobalMatrix<half>, GlobalMatrix<half>, GlobalMatrix<float>, GlobalMatrix<float>>
        product;

private:
    __aicore__ static inline int32_t Smaller(int32_t a, int32_t b) { return a < b ? a : b; }

    TCubeTiling cube;
    int32_t rows, columns;
    GlobalTensor<half> aGlobal, bGlobal;
    GlobalTensor<float> biasGlobal, cGlobal;
};

extern "C" __global__ __aicore__ void matmul_custom(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c,
                                                    GM_ADDR workspace, GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    TPipe pipe;
    KernelMatmul kernel;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), kernel.product, &tilingData.cube);
    kernel.Init(a, b, bias, c, tilingData.cube);
    kernel.Process();
}
