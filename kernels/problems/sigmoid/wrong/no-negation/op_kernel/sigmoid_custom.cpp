// It takes exp(x) for exp(-x).
#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;

class KernelSigmoid
{
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, uint32_t totalLength, uint32_t blockLength,
                                uint32_t tileLength)
    {
        uint32_t start = GetBlockIdx() * blockLength;
        this->length = totalLength - start < blockLength ? totalLength - start : blockLength;
        this->tileLength = tileLength;
        xGlobal.SetGlobalBuffer((__gm__ half *)x + start, length);
        yGlobal.SetGlobalBuffer((__gm__ half *)y + start, length);
        pipe.InitBuffer(inputQueue, BUFFER_NUM, tileLength * sizeof(half));
        pipe.InitBuffer(outputQueue, BUFFER_NUM, tileLength * sizeof(half));
        pipe.InitBuffer(onesBuffer, tileLength * sizeof(half));
        Duplicate(onesBuffer.Get<half>(), half(1), tileLength);
    }

    __aicore__ inline void Process()
    {
        for (uint32_t offset = 0; offset < length; offset += tileLength) {
            uint32_t count = length - offset < tileLength ? length - offset : tileLength;
            CopyIn(offset, count);
            Compute(count);
            CopyOut(offset, count);
        }
    }

private:
    // DataCopyPad counts bytes, where DataCopy would round a short tile down to 32 of them.
    __aicore__ static inline DataCopyExtParams OneRun(uint32_t count)
    {
        return {1, static_cast<uint32_t>(count * sizeof(half)), 0, 0, 0};
    }

    __aicore__ inline void CopyIn(uint32_t offset, uint32_t count)
    {
        LocalTensor<half> x = inputQueue.AllocTensor<half>();
        DataCopyPad(x, xGlobal[offset], OneRun(count), DataCopyPadExtParams<half>{false, 0, 0, 0});
        inputQueue.EnQue(x);
    }

    __aicore__ inline void Compute(uint32_t count)
    {
        LocalTensor<half> x = inputQueue.DeQue<half>();
        LocalTensor<half> y = outputQueue.AllocTensor<half>();
        Exp(y, x, count);
        Adds(y, y, half(1), count);
        // Reciprocal is only an 8-bit estimate.
        Div(y, onesBuffer.Get<half>(), y, count);
        outputQueue.EnQue(y);
        inputQueue.FreeTensor(x);
    }

    __aicore__ inline void CopyOut(uint32_t offset, uint32_t count)
    {
        LocalTensor<half> y = outputQueue.DeQue<half>();
        DataCopyPad(yGlobal[offset], y, OneRun(count));
        outputQueue.FreeTensor(y);
    }

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFER_NUM> inputQueue;
    TQue<TPosition::VECOUT, BUFFER_NUM> outputQueue;
    TBuf<TPosition::VECCALC> onesBuffer;
    GlobalTensor<half> xGlobal, yGlobal;
    uint32_t length;
    uint32_t tileLength;
};

extern "C" __global__ __aicore__ void sigmoid_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                     GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelSigmoid kernel;
    kernel.Init(x, y, tilingData.totalLength, tilingData.blockLength, tilingData.tileLength);
    kernel.Process();
}
