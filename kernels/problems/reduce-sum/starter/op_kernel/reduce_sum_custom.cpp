#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;

template <typename T>
class KernelReduceSum
{
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, const ReduceSumCustomTilingData &tiling)
    {
        // TODO: Point the global tensors at this block's rows, and give the queues buffers.
        // TODO：让各 GlobalTensor 指向本核负责的行，并为各队列分配内存。
    }

    __aicore__ inline void Process()
    {
        // TODO: Add up each row tile by tile, and copy the sums to yGlobal.
        // TODO：对每一行分块求和，再把结果搬出到 yGlobal。
    }

private:
    TPipe pipe;
    TQue<TPosition::VECIN, BUFFER_NUM> inputQueue;
    TQue<TPosition::VECOUT, BUFFER_NUM> outputQueue;
    GlobalTensor<T> xGlobal, yGlobal;
};

extern "C" __global__ __aicore__ void reduce_sum_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                        GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelReduceSum<DTYPE_X> kernel;
    kernel.Init(x, y, tilingData);
    kernel.Process();
}
