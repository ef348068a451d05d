#include "kernel_operator.h"
#include "lib/matmul_intf.h"

using namespace AscendC;

constexpr float SLOPE = 0.001f;

template <typename T>
using GlobalMatrix = MatmulType<TPosition::GM, CubeFormat::ND, T>;
using LocalMatrix = MatmulType<TPosition::VECIN, CubeFormat::ND_ALIGN, float>;

class KernelMatmulLeakyrelu
{
public:
    __aicore__ inline void Init(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c,
                                const TCubeTiling &tiling, TPipe &pipe)
    {
        // TODO: Find this core's share of c, and point the global tensors at it.
        // TODO：找到本核负责的那部分 c，并让各 GlobalTensor 指向相应的位置。
    }

    __aicore__ inline void Process()
    {
        // TODO: Take each tile of the product, apply LeakyRelu, and copy it to cGlobal.
        // TODO：逐块取出矩阵乘的结果，计算 LeakyRelu，再搬出到 cGlobal。
    }

    Matmul<GlobalMatrix<half>, GlobalMatrix<half>, LocalMatrix, GlobalMatrix<float>> product;

private:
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
