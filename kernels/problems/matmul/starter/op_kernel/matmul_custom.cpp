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
        // TODO: Find this core's share of c, and point the global tensors at it.
        // TODO：找到本核负责的那部分 c，并让各 GlobalTensor 指向相应的位置。
    }

    __aicore__ inline void Process()
    {
        // TODO: Give the product its inputs, and have it write cGlobal.
        // TODO：为 product 设置输入，并把结果写到 cGlobal。
    }

    Matmul<GlobalMatrix<half>, GlobalMatrix<half>, GlobalMatrix<float>, GlobalMatrix<float>>
        product;

private:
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
