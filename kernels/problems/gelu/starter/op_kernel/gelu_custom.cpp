#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;

template <typename T>
class KernelGelu
{
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, uint32_t totalLength)
    {
        // TODO: Point xGlobal and yGlobal at this block's part, and give the queues their buffers.
        // TODO：让 xGlobal 和 yGlobal 指向本核负责的数据，并为各队列分配内存。
    }

    __aicore__ inline void Process()
    {
        // TODO: Call CopyIn, Compute and CopyOut for each tile.
        // TODO：对每一块数据依次调用 CopyIn、Compute 和 CopyOut。
    }

private:
    __aicore__ inline void CopyIn(uint32_t offset, uint32_t count)
    {
        // TODO: Copy a tile of xGlobal into a tensor of inputQueue, and enqueue it.
        // TODO：把 xGlobal 中的一块数据搬入 inputQueue 的张量，然后入队。
    }

    __aicore__ inline void Compute(uint32_t count)
    {
        // TODO: Compute y = 0.5 * x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))).
        // TODO：按上式计算，结果放入 outputQueue，并释放输入张量。
    }

    __aicore__ inline void CopyOut(uint32_t offset, uint32_t count)
    {
        // TODO: Copy the result from outputQueue to yGlobal, and free its tensor.
        // TODO：把 outputQueue 中的结果搬出到 yGlobal，并释放该张量。
    }

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFER_NUM> inputQueue;
    TQue<TPosition::VECOUT, BUFFER_NUM> outputQueue;
    GlobalTensor<T> xGlobal, yGlobal;
};

extern "C" __global__ __aicore__ void gelu_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                  GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelGelu<DTYPE_X> kernel;
    kernel.Init(x, y, tilingData.totalLength);
    kernel.Process();
}
