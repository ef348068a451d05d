#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;

class KernelScopy
{
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, uint32_t totalLength)
    {
        // TODO: Point xGlobal and yGlobal at this block's part, and give the queue its buffers.
        // TODO：让 xGlobal 和 yGlobal 指向本核负责的数据，并为队列分配内存。
    }

    __aicore__ inline void Process()
    {
        // TODO: Call CopyIn and CopyOut for each tile.
        // TODO：对每一块数据依次调用 CopyIn 和 CopyOut。
    }

private:
    __aicore__ inline void CopyIn(uint32_t offset, uint32_t count)
    {
        // TODO: Copy a tile of xGlobal into a tensor of queue, and enqueue it.
        // TODO：把 xGlobal 中的一块数据搬入 queue 的张量，然后入队。
    }

    __aicore__ inline void CopyOut(uint32_t offset, uint32_t count)
    {
        // TODO: Copy the tile from queue to yGlobal, and free its tensor.
        // TODO：把 queue 中的数据搬出到 yGlobal，并释放该张量。
    }

    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, BUFFER_NUM> queue;
    GlobalTensor<float> xGlobal, yGlobal;
};

extern "C" __global__ __aicore__ void scopy_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                   GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelScopy kernel;
    kernel.Init(x, y, tilingData.totalLength);
    kernel.Process();
}
