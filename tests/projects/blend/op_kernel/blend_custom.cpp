#include "blend_custom_tiling.h"
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void blend_custom(GM_ADDR left, GM_ADDR right, GM_ADDR extra,
                                                   GM_ADDR total, GM_ADDR signs, GM_ADDR workspace,
                                                   GM_ADDR tiling)
{
    REGISTER_TILING_DEFAULT(BlendTiling);
    GET_TILING_DATA(plan, tiling);
    if (!TILING_KEY_IS(7))
        return;
    GlobalTensor<float> leftGlobal, totalGlobal;
    GlobalTensor<int32_t> rightGlobal;
    leftGlobal.SetGlobalBuffer((__gm__ float *)left);
    rightGlobal.SetGlobalBuffer((__gm__ int32_t *)right);
    totalGlobal.SetGlobalBuffer((__gm__ float *)total);
    uint32_t length = plan.fault == Fault::SKIP_LAST ? plan.length - 1 : plan.length;
    for (uint32_t i = 0; i < length; i++)
        totalGlobal.SetValue(i, leftGlobal.GetValue(i) * plan.scale + plan.shift);

    // A plain pointer is out of the model's sight, so only the guard bytes can notice an overrun.
    __gm__ int8_t *signBytes = (__gm__ int8_t *)signs;
    for (uint32_t i = 0; i < plan.length; i++)
        signBytes[i] = rightGlobal.GetValue(i) < 0 ? -1 : 1;
    uint32_t paddedLength = (plan.length + 31) / 32 * 32 + 32;
    if (plan.fault == Fault::WRONG_SIGN)
        signBytes[70] = 5;
    if (plan.fault == Fault::FILL_PADDING)
        signBytes[paddedLength - 1] = 0;
    if (plan.fault == Fault::OVERRUN)
        signBytes[paddedLength] = 0;
}
