/* Calls that fill a tensor from scalars. */
#ifndef ASCENDC_FILL_H
#define ASCENDC_FILL_H

#include "vector_call.h"

/* `Destination` is what the form by repeats takes. */
#define NPU_FILL(name, Destination)                                                                \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const T &scalar, int32_t count, NPU_SITE)                 \
    {                                                                                              \
        NPU_ISSUE_VECTOR(name, T, npupool::first(count), {&dst.place}, {}, &scalar);               \
    }                                                                                              \
    template <typename T, bool isSetMask = true>                                                   \
    void name(Destination &dst, const T &scalar, npupool::Mask mask, uint32_t repeatTime,          \
              uint16_t blockStride, uint8_t repeatStride, NPU_SITE)                                \
    {                                                                                              \
        NPU_ISSUE_VECTOR(name, T, mask.repeated(repeatTime, isSetMask), {&dst.place},              \
                         {{blockStride, repeatStride}}, &scalar);                                  \
    }

namespace AscendC
{

NPU_FILL(Duplicate, const LocalTensor<T>)
NPU_FILL(CreateVecIndex, LocalTensor<T>)

struct BrcbRepeatParams {
    constexpr BrcbRepeatParams() = default;
    constexpr BrcbRepeatParams(uint16_t block, uint16_t repeat)
        : dstBlkStride(block), dstRepStride(repeat)
    {
    }

    uint16_t dstBlkStride = 1, dstRepStride = 8;
};

template <typename T>
void Brcb(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t repeatTime,
          const BrcbRepeatParams &params, NPU_SITE)
{
    NPU_REQUIRE_TYPE(Brcb, T);
    npu_fill_blocks(site, &dst.place, &src.place, repeatTime,
                    {params.dstBlkStride, params.dstRepStride});
}

} // namespace AscendC

#endif
