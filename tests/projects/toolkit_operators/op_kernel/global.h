#pragma once

#include "kernel_operator.h"
#include "plain_tiling.h"

template <typename T>
__aicore__ inline AscendC::GlobalTensor<T> Global(__gm__ void *address)
{
    AscendC::GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer((__gm__ T *)address);
    return tensor;
}
