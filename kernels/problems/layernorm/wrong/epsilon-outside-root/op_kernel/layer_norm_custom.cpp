// It adds epsilon to the deviation, and not to the variance.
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
        uint32_t first = GetBlockIdx() * tiling.blockRows;
        rows = Smaller(tiling.blockRows, tiling.rows - first);
        rowLength = tiling.rowLength;
        xGlobal.SetGlobalBuffer((__gm__ T *)x + first * rowLength, rows * rowLength);
        yGlobal.SetGlobalBuffer((__gm__ T *)y + first * rowLength, rows * rowLength);
        gammaGlobal.SetGlobalBuffer((__gm__ T *)gamma, rowLength);
        betaGlobal.SetGlobalBuffer((__gm__ T *)beta, rowLength);
        inverseLength = tiling.inverseLength;
        epsilon = tiling.epsilon;
        pipe.InitBuffer(inputQueue, BUFFER_NUM, rowLength * sizeof(T));
        pipe.InitBuffer(outputQueue, BUFFER_NUM, rowLength * sizeof(T));
        pipe.InitBuffer(gammaBuffer, rowLength * sizeof(float));
        pipe.InitBuffer(betaBuffer, rowLength * sizeof(float));
        pipe.InitBuffer(rowBuffer, rowLength * sizeof(float));
        pipe.InitBuffer(squaresBuffer, rowLength * sizeof(float));
        pipe.InitBuffer(workBuffer, rowLength * sizeof(float));
        pipe.InitBuffer(sumBuffer, sizeof(float));
    }

    __aicore__ inline void Process()
    {
        LocalTensor<float> gamma = gammaBuffer.Get<float>();
        LocalTensor<float> beta = betaBuffer.Get<float>();
        LocalTensor<float> x = rowBuffer.Get<float>();
        LocalTensor<float> squares = squaresBuffer.Get<float>();
        LoadAsFloat(gamma, gammaGlobal, rowLength);
        LoadAsFloat(beta, betaGlobal, rowLength);
        for (uint32_t row = 0; row < rows; row++) {
            LoadAsFloat(x, xGlobal[row * rowLength], rowLength);
            Adds(x, x, -RowMean(x), rowLength);
            Mul(squares, x, x, rowLength);
            Muls(x, x, 1.0F / (sqrt(RowMean(squares)) + epsilon), rowLength);
            Mul(x, x, gamma, rowLength);
            Add(x, x, beta, rowLength);
            StoreFromFloat(yGlobal[row * rowLength], x, rowLength);
        }
    }

private:
    __aicore__ static inline uint32_t Smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

    // DataCopyPad counts bytes, and starts each row on a block of 32 in local memory.
    __aicore__ static inline DataCopyExtParams Rows(uint32_t count, uint32_t length)
    {
        return {static_cast<uint16_t>(count), static_cast<uint32_t>(length * sizeof(T)), 0, 0, 0};
    }

    __aicore__ inline float RowMean(const LocalTensor<float> &row)
    {
        LocalTensor<float> sum = sumBuffer.Get<float>();
        ReduceSum(sum, row, workBuffer.Get<float>(), rowLength);
        return sum.GetValue(0) * inverseLength;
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
    TBuf<TPosition::VECCALC> gammaBuffer, betaBuffer, rowBuffer, squaresBuffer, workBuffer,
        sumBuffer;
    GlobalTensor<T> xGlobal, gammaGlobal, betaGlobal, yGlobal;
    uint32_t rows, rowLength;
    float inverseLength, epsilon;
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
