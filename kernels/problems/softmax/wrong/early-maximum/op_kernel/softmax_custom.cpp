// It looks for the maximum among a row's first 64 values only.
#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;

template <typename T>
class KernelSoftmax
{
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, const SoftmaxCustomTilingData &tiling)
    {
        uint32_t first = GetBlockIdx() * tiling.blockRows;
        rows = Smaller(tiling.blockRows, tiling.rows - first);
        rowLength = tiling.rowLength;
        xGlobal.SetGlobalBuffer((__gm__ T *)x + first * rowLength, rows * rowLength);
        yGlobal.SetGlobalBuffer((__gm__ T *)y + first * rowLength, rows * rowLength);
        paddedLength = tiling.paddedLength;
        tileRows = tiling.tileRows;
        pipe.InitBuffer(inputQueue, BUFFER_NUM, tileRows * paddedLength * sizeof(T));
        pipe.InitBuffer(outputQueue, BUFFER_NUM, tileRows * paddedLength * sizeof(T));
        pipe.InitBuffer(rowBuffer, paddedLength * sizeof(float));
        pipe.InitBuffer(workBuffer, paddedLength * sizeof(float));
        pipe.InitBuffer(resultBuffer, sizeof(float));
    }

    __aicore__ inline void Process()
    {
        for (uint32_t row = 0; row < rows; row += tileRows) {
            uint32_t count = Smaller(rows - row, tileRows);
            CopyIn(row, count);
            Compute(count);
            CopyOut(row, count);
        }
    }

private:
    __aicore__ static inline uint32_t Smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

    // DataCopyPad counts bytes, and starts each row on a block of 32 in local memory.
    __aicore__ static inline DataCopyExtParams Rows(uint32_t count, uint32_t length)
    {
        return {static_cast<uint16_t>(count), static_cast<uint32_t>(length * sizeof(T)), 0, 0, 0};
    }

    __aicore__ inline void CopyIn(uint32_t row, uint32_t count)
    {
        LocalTensor<T> x = inputQueue.AllocTensor<T>();
        DataCopyPad(x, xGlobal[row * rowLength], Rows(count, rowLength),
                    DataCopyPadExtParams<T>{false, 0, 0, 0});
        inputQueue.EnQue(x);
    }

    __aicore__ inline void ComputeRow(const LocalTensor<T> &y, const LocalTensor<T> &x)
    {
        LocalTensor<float> row = rowBuffer.Get<float>();
        LocalTensor<float> work = workBuffer.Get<float>();
        LocalTensor<float> result = resultBuffer.Get<float>();
        if constexpr (sizeof(T) == sizeof(float))
            Adds(row, x, 0.0F, rowLength);
        else
            Cast(row, x, RoundMode::CAST_NONE, rowLength);
        ReduceMax(result, row, work, Smaller(rowLength, 64));
        Adds(row, row, -result.GetValue(0), rowLength);
        Exp(row, row, rowLength);
        ReduceSum(result, row, work, rowLength);
        Muls(row, row, 1.0F / result.GetValue(0), rowLength);
        if constexpr (sizeof(T) == sizeof(float))
            Adds(y, row, 0.0F, rowLength);
        else
            Cast(y, row, RoundMode::CAST_NONE, rowLength);
    }

    __aicore__ inline void Compute(uint32_t count)
    {
        LocalTensor<T> x = inputQueue.DeQue<T>();
        LocalTensor<T> y = outputQueue.AllocTensor<T>();
        for (uint32_t row = 0; row < count; row++)
            ComputeRow(y[row * paddedLength], x[row * paddedLength]);
        outputQueue.EnQue(y);
        inputQueue.FreeTensor(x);
    }

    __aicore__ inline void CopyOut(uint32_t row, uint32_t count)
    {
        LocalTensor<T> y = outputQueue.DeQue<T>();
        DataCopyPad(yGlobal[row * rowLength], y, Rows(count, rowLength));
        outputQueue.FreeTensor(y);
    }

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFER_NUM> inputQueue;
    TQue<TPosition::VECOUT, BUFFER_NUM> outputQueue;
    TBuf<TPosition::VECCALC> rowBuffer, workBuffer, resultBuffer;
    GlobalTensor<T> xGlobal, yGlobal;
    uint32_t rows, rowLength, paddedLength, tileRows;
};

extern "C" __global__ __aicore__ void softmax_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                     GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelSoftmax<DTYPE_X> kernel;
    kernel.Init(x, y, tilingData);
    kernel.Process();
}
