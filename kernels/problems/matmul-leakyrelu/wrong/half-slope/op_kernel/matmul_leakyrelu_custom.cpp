// The slope is rounded to float16, and so is 0.04% too large.
#include "kernel_operator.h"
#include "lib/matmul_intf.h"

using namespace AscendC;

template <typename T>
using GlobalMatrix = MatmulType<TPosition::GM, CubeFormat::ND, T>;
using LocalMatrix = MatmulType<TPosition::VECIN, CubeFormat::ND_ALIGN, float>;

class KernelMatmulLeakyrelu
{
public:
    __aicore__ inline void Init(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c,
                                const TCubeTiling &tiling, TPipe &pipe)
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
        pipe.InitBuffer(sumQueue, 1, cube.baseM * cube.baseN * sizeof(float));
        pipe.InitBuffer(outputQueue, 2, cube.baseM * cube.baseN * sizeof(float));
    }

    __aicore__ inline void Process()
    {
        if (GetBlockIdx() >= cube.usedCoreNum)
            return;
        product.SetTail(rows, columns);
        product.SetTensorA(aGlobal);
        product.SetTensorB(bGlobal);
        product.SetBias(biasGlobal);
        int32_t tilesDown = (rows + cube.baseM - 1) / cube.baseM;
        for (int32_t tile = 0; product.Iterate(); tile++) {
            int32_t top = tile % tilesDown * cube.baseM, left = tile / tilesDown * cube.baseN;
            Activate();
            CopyOut(top, left);
        }
        product.End();
    }

    Matmul<GlobalMatrix<half>, GlobalMatrix<half>, LocalMatrix, GlobalMatrix<float>> product;

private:
    __aicore__ static inline int32_t Smaller(int32_t a, int32_t b) { return a < b ? a : b; }

    __aicore__ inline void Activate()
    {
        LocalTensor<float> sums = sumQueue.AllocTensor<float>();
        product.GetTensorC(sums, 0, true);
        sumQueue.EnQue(sums);
        sums = sumQueue.DeQue<float>();
        LocalTensor<float> output = outputQueue.AllocTensor<float>();
        LeakyRelu(output, sums, static_cast<float>(half(0.001F)), cube.baseM * cube.baseN);
        outputQueue.EnQue(output);
        sumQueue.FreeTensor(sums);
    }

    __aicore__ inline void CopyOut(int32_t top, int32_t left)
    {
        uint16_t height = Smaller(cube.baseM, rows - top);
        uint32_t rowBytes = Smaller(cube.baseN, columns - left) * sizeof(float);
        uint32_t gapBytes = cube.N * sizeof(float) - rowBytes;
        LocalTensor<float> output = outputQueue.DeQue<float>();
        DataCopyPad(cGlobal[top * cube.N + left], output,
                    DataCopyExtParams{height, rowBytes, 0, gapBytes, 0});
        outputQueue.FreeTensor(output);
    }

    TCubeTiling cube;
    int32_t rows, columns;
    GlobalTensor<half> aGlobal, bGlobal;
    GlobalTensor<float> biasGlobal, cGlobal;
    TQue<TPosition::VECIN, 1> sumQueue;
    TQue<TPosition::VECOUT, 1> outputQueue;
};

extern "C" __global__ __aicore__ void matmul_leakyrelu_custom(GM_ADDR a, GM_ADDR b, GM_ADDR bias,
                                                              GM_ADDR c, GM_ADDR workspace,
                                                              GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    TPipe pipe;
    KernelMatmulLeakyrelu kernel;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), kernel.product, &tilingData.cube);
    kernel.Init(a, b, bias, c, tilingData.cube, pipe);
    kernel.Process();
}
