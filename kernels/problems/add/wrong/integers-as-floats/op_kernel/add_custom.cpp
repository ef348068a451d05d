// It adds integers as floats, which have only 24 bits.
#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;

template <typename T>
class KernelAdd
{
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t totalLength,
                                uint32_t blockLength, uint32_t tileLength)
    {
        uint32_t start = GetBlockIdx() * blockLength;
        this->length = totalLength - start < blockLength ? totalLength - start : blockLength;
        this->tileLength = tileLength;
        xGlobal.SetGlobalBuffer((__gm__ T *)x + start, length);
        yGlobal.SetGlobalBuffer((__gm__ T *)y + start, length);
        zGlobal.SetGlobalBuffer((__gm__ T *)z + start, length);
        pipe.InitBuffer(xQueue, BUFFER_NUM, tileLength * sizeof(T));
        pipe.InitBuffer(yQueue, BUFFER_NUM, tileLength * sizeof(T));
        pipe.InitBuffer(outputQueue, BUFFER_NUM, tileLength * sizeof(T));
        pipe.InitBuffer(xBuffer, tileLength * sizeof(float));
        pipe.InitBuffer(yBuffer, tileLength * sizeof(float));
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
        DataCopyPadExtParams<T> noPadding{false, 0, 0, 0};
        LocalTensor<T> x = xQueue.AllocTensor<T>();
        LocalTensor<T> y = yQueue.AllocTensor<T>();
        DataCopyPad(x, xGlobal[offset], OneRun(count), noPadding);
        DataCopyPad(y, yGlobal[offset], OneRun(count), noPadding);
        xQueue.EnQue(x);
        yQueue.EnQue(y);
    }

    __aicore__ inline void Compute(uint32_t count)
    {
        LocalTensor<T> x = xQueue.DeQue<T>();
        LocalTensor<T> y = yQueue.DeQue<T>();
        LocalTensor<T> z = outputQueue.AllocTensor<T>();
        if constexpr (IsSameType<T, int32_t>::value) {
            LocalTensor<float> left = xBuffer.Get<float>(), right = yBuffer.Get<float>();
            Cast(left, x, RoundMode::CAST_NONE, count);
            Cast(right, y, RoundMode::CAST_NONE, count);
            Add(left, left, right, count);
            Cast(z, left, RoundMode::CAST_RINT, count);
        } else {
            Add(z, x, y, count);
        }
        outputQueue.EnQue(z);
        xQueue.FreeTensor(x);
        yQueue.FreeTensor(y);
    }

    __aicore__ inline void CopyOut(uint32_t offset, uint32_t count)
    {
        LocalTensor<T> z = outputQueue.DeQue<T>();
        DataCopyPad(zGlobal[offset], z, OneRun(count));
        outputQueue.FreeTensor(z);
    }

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFER_NUM> xQueue, yQueue;
    TQue<TPosition::VECOUT, BUFFER_NUM> outputQueue;
    TBuf<TPosition::VECCALC> xBuffer, yBuffer;
    GlobalTensor<T> xGlobal, yGlobal, zGlobal;
    uint32_t length;
    uint32_t tileLength;
};

extern "C" __global__ __aicore__ void add_custom(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR workspace,
                                                 GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelAdd<DTYPE_X> kernel;
    kernel.Init(x, y, z, tilingData.totalLength, tilingData.blockLength, tilingData.tileLength);
    kernel.Process();
}
