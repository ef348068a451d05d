// DataCopy rounds the last piece down to 32 bytes.
#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;

class KernelScopy
{
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, uint32_t totalLength, uint32_t blockLength,
                                uint32_t tileLength)
    {
        uint32_t start = GetBlockIdx() * blockLength;
        this->length = totalLength - start < blockLength ? totalLength - start : blockLength;
        this->tileLength = tileLength;
        xGlobal.SetGlobalBuffer((__gm__ float *)x + start, length);
        yGlobal.SetGlobalBuffer((__gm__ float *)y + start, length);
        pipe.InitBuffer(queue, BUFFER_NUM, tileLength * sizeof(float));
    }

    __aicore__ inline void Process()
    {
        for (uint32_t offset = 0; offset < length; offset += tileLength) {
            uint32_t count = length - offset < tileLength ? length - offset : tileLength;
            CopyIn(offset, count);
            CopyOut(offset, count);
        }
    }

private:
    // DataCopyPad counts bytes, where DataCopy would round a short tile down to 32 of them.
    __aicore__ static inline DataCopyExtParams OneRun(uint32_t count)
    {
        return {1, static_cast<uint32_t>(count * sizeof(float)), 0, 0, 0};
    }

    __aicore__ inline void CopyIn(uint32_t offset, uint32_t count)
    {
        LocalTensor<float> x = queue.AllocTensor<float>();
        DataCopyPad(x, xGlobal[offset], OneRun(count), DataCopyPadExtParams<float>{false, 0, 0, 0});
        queue.EnQue(x);
    }

    __aicore__ inline void CopyOut(uint32_t offset, uint32_t count)
    {
        LocalTensor<float> y = queue.DeQue<float>();
        DataCopy(yGlobal[offset], y, count);
        queue.FreeTensor(y);
    }

    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, BUFFER_NUM> queue;
    GlobalTensor<float> xGlobal, yGlobal;
    uint32_t length;
    uint32_t tileLength;
};

extern "C" __global__ __aicore__ void scopy_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                   GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelScopy kernel;
    kernel.Init(x, y, tilingData.totalLength, tilingData.blockLength, tilingData.tileLength);
    kernel.Process();
}
