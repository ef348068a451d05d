#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;

template <typename T>
class KernelAdd
{
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t totalLength)
    {
        // TODO: Point the global tensors at this block's part, and give the queues buffers.
        // TODO：让各 GlobalTensor 指向本核负责的数据，并为各队列分配内存。
    }

    __aicore__ inline void Process()
    {
        // TODO: Call CopyIn, Compute and CopyOut for each tile.
        // TODO：对每一块数据依次调用 CopyIn、Compute 和 CopyOut。
    }

private:
    __aicore__ inline void CopyIn(uint32_t offset, uint32_t count)
    {
        // TODO: Copy a tile of each input into a tensor of its queue, and enqueue it.
        // TODO：把每个输入的一块数据搬入对应队列的张量，然后入队。
    }

    __aicore__ inline void Compute(uint32_t count)
    {
        // TODO: Compute z = x + y.
        // TODO：按上式计算，结果放入 outputQueue，并释放输入张量。
    }

    __aicore__ inline void CopyOut(uint32_t offset, uint32_t count)
    {
        // TODO: Copy the result from outputQueue to zGlobal, and free its tensor.
        // TODO：把 outputQueue 中的结果搬出到 zGlobal，并释放该张量。
    }

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFER_NUM> xQueue, yQueue;
    TQue<TPosition::VECOUT, BUFFER_NUM> outputQueue;
    GlobalTensor<T> xGlobal, yGlobal, zGlobal;
};

extern "C" __global__ __aicore__ void add_custom(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR workspace,
                                                 GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelAdd<DTYPE_X> kernel;
    kernel.Init(x, y, z, tilingData.totalLength);
    kernel.Process();
}
