/* AscendDequant. */
#ifndef ASCENDC_ROUTINES_DEQUANTIZE_H
#define ASCENDC_ROUTINES_DEQUANTIZE_H

#include "call.h"

namespace AscendC
{

enum DeQuantMode {
    DEQUANT_WITH_SINGLE_ROW,
    DEQUANT_WITH_MULTI_ROW
};

struct DequantParams {
    uint32_t m, n, calCount;
};

/* One long row may stand for several rows of calCount. */
template <typename T, DeQuantMode mode>
constexpr npu_rows dequantized_rows(DequantParams shape)
{
    if (mode == DEQUANT_WITH_SINGLE_ROW && shape.m == 1 && shape.calCount > 0 &&
        shape.calCount * sizeof(T) % 32 == 0 && shape.n % shape.calCount == 0)
        return {shape.n / shape.calCount, shape.calCount, shape.calCount};
    return {shape.m, shape.calCount, shape.n};
}

/* clang-format off */
#define NPU_DEQUANTIZE(Scales, parameters, shape)                                                  \
    NPU_BOTH_FORMS(AscendDequant,                                                                  \
                   (typename T, typename Scale, DeQuantMode mode = DEQUANT_WITH_SINGLE_ROW),       \
                   (npupool::Local<T> dst, npupool::Local<int32_t> src, Scales scales),            \
                   parameters,                                                                     \
                   NPU_REQUIRE_ROUTINE(AscendDequant, T);                                          \
                   NPU_DEMAND(DEQUANTIZE_SCALES, (!std::is_same_v<Scale, half>));                  \
                   npu_dequantize(site, options, &dst.place, &src.place, npupool::source(scales),  \
                                  dequantized_rows<T, mode>(shape)))

NPU_DEQUANTIZE(npupool::Local<Scale>, (DequantParams shape, NPU_SITE), shape)
NPU_DEQUANTIZE(Scale, (DequantParams shape, NPU_SITE), shape)
NPU_DEQUANTIZE(npupool::Local<Scale>, (uint32_t count, NPU_SITE),
               (DequantParams{1, src.GetSize(), count}))
NPU_DEQUANTIZE(npupool::Local<Scale>, (NPU_SITE),
               (DequantParams{1, src.GetSize(), scales.GetSize()}))
/* clang-format on */

} // namespace AscendC

#endif
