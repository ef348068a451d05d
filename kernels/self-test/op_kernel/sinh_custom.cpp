// The known-good kernel that a worker grades before it takes jobs. It goes with the host code of
// the sinh solution, whose own kernel needs DataCopyPad, which not every chip has.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t TILE_LENGTH = 256; // It divides the length of the exam's case.

extern "C" __global__ __aicore__ void sinh_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                  GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inputQueue;
    TQue<TPosition::VECOUT, 1> outputQueue;
    TBuf<TPosition::VECCALC> risingBuffer, fallingBuffer;
    pipe.InitBuffer(inputQueue, 1, TILE_LENGTH * sizeof(half));
    pipe.InitBuffer(outputQueue, 1, TILE_LENGTH * sizeof(half));
    pipe.InitBuffer(risingBuffer, TILE_LENGTH * sizeof(float));
    pipe.InitBuffer(fallingBuffer, TILE_LENGTH * sizeof(float));
    LocalTensor<float> rising = risingBuffer.Get<float>();
    LocalTensor<float> falling = fallingBuffer.Get<float>();
    GlobalTensor<half> xGlobal, yGlobal;
    xGlobal.SetGlobalBuffer((__gm__ half *)x, tilingData.totalLength);
    yGlobal.SetGlobalBuffer((__gm__ half *)y, tilingData.totalLength);

    for (uint32_t offset = GetBlockIdx() * TILE_LENGTH; offset < tilingData.totalLength;
         offset += GetBlockNum() * TILE_LENGTH) {
        LocalTensor<half> input = inputQueue.AllocTensor<half>();
        DataCopy(input, xGlobal[offset], TILE_LENGTH);
        inputQueue.EnQue(input);

        input = inputQueue.DeQue<half>();
        LocalTensor<half> output = outputQueue.AllocTensor<half>();
        Cast(rising, input, RoundMode::CAST_NONE, TILE_LENGTH);
        Muls(falling, rising, -1.0F, TILE_LENGTH);
        Exp(rising, rising, TILE_LENGTH);
        Exp(falling, falling, TILE_LENGTH);
        Sub(rising, rising, falling, TILE_LENGTH);
        Muls(rising, rising, 0.5F, TILE_LENGTH);
        Cast(output, rising, RoundMode::CAST_NONE, TILE_LENGTH);
        outputQueue.EnQue(output);
        inputQueue.FreeTensor(input);

        output = outputQueue.DeQue<half>();
        DataCopy(yGlobal[offset], output, TILE_LENGTH);
        outputQueue.FreeTensor(output);
    }
}
