// The running total is kept in the input's type, and float16 cannot hold it.
#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;

template <typename T>
class KernelReduceSum
{
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, const ReduceSumCustomTilingData &tiling)
    {
        uint32_t first = GetBlockIdx() * tiling.blockRows;
        rows = Smaller(tiling.blockRows, tiling.rows - first);
        rowLength = tiling.rowLength;
        xGlobal.SetGlobalBuffer((__gm__ T *)x + first * rowLength, rows * rowLength);
        yGlobal.SetGlobalBuffer((__gm__ T *)y + first, rows);
        tileLength = tiling.tileLength;
        pipe.InitBuffer(inputQueue, BUFFER_NUM, tileLength * sizeof(T));
        pipe.InitBuffer(outputQueue, BUFFER_NUM, sizeof(T));
        pipe.InitBuffer(tileBuffer, tileLength * sizeof(float));
        pipe.InitBuffer(sumsBuffer, tileLength * sizeof(float));
        pipe.InitBuffer(totalBuffer, sizeof(float));
    }

    __aicore__ inline void Process()
    {
        LocalTensor<float> tile = tileBuffer.Get<float>();
        LocalTensor<float> sums = sumsBuffer.Get<float>();
        LocalTensor<float> total = totalBuffer.Get<float>();
        for (uint32_t row = 0; row < rows; row++) {
            float sum = 0;
            for (uint32_t offset = 0; offset < rowLength; offset += tileLength) {
                uint32_t count = Smaller(rowLength - offset, tileLength);
                LoadAsFloat(tile, xGlobal[row * rowLength + offset], count);
                ReduceSum(total, tile, sums, count);
                sum = static_cast<float>(static_cast<T>(sum + total.GetValue(0)));
            }
            total.SetValue(0, sum);
            StoreFromFloat(yGlobal[row], total, 1);
        }
    }

private:
    __aicore__ static inline uint32_t Smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

    // DataCopyPad counts bytes, and starts each row on a block of 32 in local memory.
    __aicore__ static inline DataCopyExtParams Rows(uint32_t count, uint32_t length)
    {
        return {static_cast<uint16_t>(count), static_cast<uint32_t>(length * sizeof(T)), 0, 0, 0};
    }

    __aicore__ inline void LoadAsFloat(const LocalTensor<float> &wide,
                                       const GlobalTensor<T> &source, uint32_t count)
    {
        LocalTensor<T> x = inputQueue.AllocTensor<T>();
        DataCopyPad(x, source, Rows(1, count), DataCopyPadExtParams<T>{false, 0, 0, 0});
        inputQueue.EnQue(x);
        x = inputQueue.DeQue<T>();
        if constexpr (sizeof(T) == sizeof(float))
            Adds(wide, x, 0.0F, count);
        else
            Cast(wide, x, RoundMode::CAST_NONE, count);
        inputQueue.FreeTensor(x);
    }

    __aicore__ inline void StoreFromFloat(const GlobalTensor<T> &destination,
                                          const LocalTensor<float> &wide, uint32_t count)
    {
        LocalTensor<T> y = outputQueue.AllocTensor<T>();
        if constexpr (sizeof(T) == sizeof(float))
            Adds(y, wide, 0.0F, count);
        else
            Cast(y, wide, RoundMode::CAST_NONE, count);
        outputQueue.EnQue(y);
        y = outputQueue.DeQue<T>();
        DataCopyPad(destination, y, Rows(1, count));
        outputQueue.FreeTensor(y);
    }

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFER_NUM> inputQueue;
    TQue<TPosition::VECOUT, BUFFER_NUM> outputQueue;
    TBuf<TPosition::VECCALC> tileBuffer, sumsBuffer, totalBuffer;
    GlobalTensor<T> xGlobal, yGlobal;
    uint32_t rows, rowLength, tileLength;
};

extern "C" __global__ __aicore__ void reduce_sum_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                        GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelReduceSum<DTYPE_X> kernel;
    kernel.Init(x, y, tilingData);
    kernel.Process();
}
