// It computes x * sigmoid(1.702 x), which is another approximation.
#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;

template <typename T>
class KernelGelu
{
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, uint32_t totalLength, uint32_t blockLength,
                                uint32_t tileLength)
    {
        uint32_t start = GetBlockIdx() * blockLength;
        this->length = totalLength - start < blockLength ? totalLength - start : blockLength;
        this->tileLength = tileLength;
        xGlobal.SetGlobalBuffer((__gm__ T *)x + start, length);
        yGlobal.SetGlobalBuffer((__gm__ T *)y + start, length);
        pipe.InitBuffer(inputQueue, BUFFER_NUM, tileLength * sizeof(T));
        pipe.InitBuffer(outputQueue, BUFFER_NUM, tileLength * sizeof(T));
        pipe.InitBuffer(wideBuffer, tileLength * sizeof(float));
        pipe.InitBuffer(divisorBuffer, tileLength * sizeof(float));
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
        return {1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0};
    }

    __aicore__ inline void CopyIn(uint32_t offset, uint32_t count)
    {
        LocalTensor<T> x = inputQueue.AllocTensor<T>();
        DataCopyPad(x, xGlobal[offset], OneRun(count), DataCopyPadExtParams<T>{false, 0, 0, 0});
        inputQueue.EnQue(x);
    }

    __aicore__ inline void ComputeInFloat(const LocalTensor<float> &y, const LocalTensor<float> &x,
                                          uint32_t count)
    {
        LocalTensor<float> divisor = divisorBuffer.Get<float>();
        Muls(divisor, x, -1.702F, count);
        Exp(divisor, divisor, count);
        Adds(divisor, divisor, 1.0F, count);
        Div(y, x, divisor, count);
    }

    __aicore__ inline void Compute(uint32_t count)
    {
        LocalTensor<T> x = inputQueue.DeQue<T>();
        LocalTensor<T> y = outputQueue.AllocTensor<T>();
        if constexpr (sizeof(T) == sizeof(float)) {
            ComputeInFloat(y, x, count);
        } else {
            LocalTensor<float> wide = wideBuffer.Get<float>();
            Cast(wide, x, RoundMode::CAST_NONE, count);
            ComputeInFloat(wide, wide, count);
            Cast(y, wide, RoundMode::CAST_NONE, count);
        }
        outputQueue.EnQue(y);
        inputQueue.FreeTensor(x);
    }

    __aicore__ inline void CopyOut(uint32_t offset, uint32_t count)
    {
        LocalTensor<T> y = outputQueue.DeQue<T>();
        DataCopyPad(yGlobal[offset], y, OneRun(count));
        outputQueue.FreeTensor(y);
    }

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFER_NUM> inputQueue;
    TQue<TPosition::VECOUT, BUFFER_NUM> outputQueue;
    TBuf<TPosition::VECCALC> wideBuffer, divisorBuffer;
    GlobalTensor<T> xGlobal, yGlobal;
    uint32_t length;
    uint32_t tileLength;
};

extern "C" __global__ __aicore__ void gelu_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                  GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelGelu<DTYPE_X> kernel;
    kernel.Init(x, y, tilingData.totalLength, tilingData.blockLength, tilingData.tileLength);
    kernel.Process();
}
