#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;

template <typename T>
class KernelLayerNorm
{
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR gamma, GM_ADDR beta, GM_ADDR y,
                                const LayerNormCustomTilingData &tiling)
    {
        // TODO: Point the global tensors at this block's rows, and give the queues buffers.
        // TODO：让各 GlobalTensor 指向本核负责的行，并为各队列分配内存。
    }

    __aicore__ inline void Process()
    {
        // TODO: Copy gamma and beta in once. Then normalise each row, and copy it to yGlobal.
        // TODO：先搬入 gamma 和 beta，再逐行归一化并搬出到 yGlobal。
    }

private:
    TPipe pipe;
    TQue<TPosition::VECIN, BUFFER_NUM> inputQueue;
    TQue<TPosition::VECOUT, BUFFER_NUM> outputQueue;
    GlobalTensor<T> xGlobal, gammaGlobal, betaGlobal, yGlobal;
};

extern "C" __global__ __aicore__ void layer_norm_custom(GM_ADDR x, GM_ADDR gamma, GM_ADDR beta,
                                                        GM_ADDR y, GM_ADDR workspace,
                                                        GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelLayerNorm<DTYPE_X> kernel;
    kernel.Init(x, gamma, beta, y, tilingData);
    kernel.Process();
}
