#include "kernel_operator.h"

static_assert((ORIG_DTYPE_X == DT_FLOAT) == std::is_same<DTYPE_Y, float>::value);
static_assert(FORMAT_X == FORMAT_ND && FOR_ALL == 1 && FOR_AFFINE == 2);
#if defined(FOR_ANOTHER_OPERATOR) || defined(FOR_ANOTHER_CHIP) || defined(COMMENTED_OUT)
#error "An option reached a kernel that it is not for."
#endif

extern "C" __global__ __aicore__ void affine(GM_ADDR x, GM_ADDR bias, GM_ADDR y, GM_ADDR workspace,
                                             GM_ADDR tiling)
{
    GET_TILING_DATA(data, tiling);
    GET_TILING_DATA_MEMBER(AffineTiling, terms, terms, tiling);
    AscendC::GlobalTensor<DTYPE_X> input, biases, output;
    input.SetGlobalBuffer((__gm__ DTYPE_X *)x);
    output.SetGlobalBuffer((__gm__ DTYPE_Y *)y);
    for (int i = 0; i < data.length; i++) {
        DTYPE_Y value = input.GetValue(i) * data.scale + terms.shift;
        value += terms.taps[0] + terms.taps[1] + terms.taps[2];
        if (TILING_KEY_IS(2)) {
            biases.SetGlobalBuffer((__gm__ DTYPE_BIAS *)bias);
            value += biases.GetValue(i);
        }
        output.SetValue(i, data.terms.negate ? -value : value);
    }
}
