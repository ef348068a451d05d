/* y = x * factor + shift. A `fault` other than 0 makes it misbehave. */
#include "scale.h"

#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void scale(GM_ADDR x, GM_ADDR y, float shift, int32_t fault,
                                            ScaleTiling tiling)
{
    const uint32_t count = tiling.per_block, start = GetBlockIdx() * count;
    GlobalTensor<float> input, output;
    input.SetGlobalBuffer((__gm__ float *)x + start);
    output.SetGlobalBuffer((__gm__ float *)y + start + (fault == 1 ? count : 0));
    if (fault == 2)
        *(volatile int *)nullptr = 0; /* crashes */

    TPipe pipe;
    TQue<TPosition::VECIN, 1> loaded;
    TQue<TPosition::VECOUT, 1> computed;
    pipe.InitBuffer(loaded, 1, count * sizeof(float));
    pipe.InitBuffer(computed, 1, count * sizeof(float));

    LocalTensor<float> values = loaded.AllocTensor<float>();
    DataCopy(values, input, count);
    loaded.EnQue(values);
    values = loaded.DeQue<float>();
    LocalTensor<float> results = computed.AllocTensor<float>();
    Muls(results, values, tiling.factor, count); /* multiplies */
    Adds(results, results, shift, count);
    loaded.FreeTensor(values);
    computed.EnQue(results);
    results = computed.DeQue<float>();
    DataCopy(output, results, count); /* stores */
    computed.FreeTensor(results);
}

#ifndef ASCENDC_CPU_DEBUG
void scale_do(uint32_t blocks, void *stream, uint8_t *x, uint8_t *y, float shift, int32_t fault,
              ScaleTiling tiling)
{
    scale<<<blocks, nullptr, stream>>>(x, y, shift, fault, tiling);
}
#endif
