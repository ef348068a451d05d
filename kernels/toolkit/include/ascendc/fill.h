/* Calls that fill a tensor from a scalar. */
#ifndef ASCENDC_FILL_H
#define ASCENDC_FILL_H

#include "vector_call.h"

#define NPU_FILL(name)                                                                             \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const T &scalar, int32_t count, NPU_SITE)                 \
    {                                                                                              \
        NPU_ISSUE_VECTOR(name, T, npupool::first(count), {&dst.place}, {}, &scalar);               \
    }                                                                                              \
    template <typename T, bool isSetMask = true>                                                   \
    void name(const LocalTensor<T> &dst, const T &scalar, npupool::Mask mask, uint8_t repeatTime,  \
              uint16_t blockStride, uint8_t repeatStride, NPU_SITE)                                \
    {                                                                                              \
        NPU_ISSUE_VECTOR(name, T, mask.repeated(repeatTime, isSetMask), {&dst.place},              \
                         {{blockStride, repeatStride}}, &scalar);                                  \
    }

namespace AscendC
{

NPU_FILL(Duplicate)
NPU_FILL(CreateVecIndex)

} // namespace AscendC

#endif
