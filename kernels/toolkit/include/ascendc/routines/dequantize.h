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

/* clang-format off */
#define NPU_DEQUANTIZE(Scales)                                                                     \
    NPU_BOTH_FORMS(AscendDequant, (typename T, typename Scale, DeQuantMode mode = DEQUANT_WITH_SINGLE_ROW), \
                   (npupool::Local<T> dst, npupool::Local<int32_t> src, Scales scales),            \
                   (DequantParams shape, NPU_SITE),                                                \
                   NPU_REQUIRE_ROUTINE(AscendDequant, T);                                          \
                   npu_dequantize(site, &dst.place, &src.place, npupool::source(scales),           \
                                  dequantized_rows<T, mode>(shape)))
/* clang-format on */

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
NPU_DEQUANTIZE(npupool::Local<Scale>)
NPU_DEQUANTIZE(Scale)

NPU_BOTH_FORMS(AscendDequant, (typename T, typename Scale, DeQuantMode mode = DEQUANT_WITH_SINGLE_ROW),
               (npupool::Local<T> dst, npupool::Local<int32_t> src, npupool::Local<Scale> scales),
               (uint32_t count, NPU_SITE),
               AscendDequant<T, Scale, mode>(dst, src, scales, DequantParams{1, src.GetSize(), count}, site))

NPU_BOTH_FORMS(AscendDequant, (typename T, typename Scale, DeQuantMode mode = DEQUANT_WITH_SINGLE_ROW),
               (npupool::Local<T> dst, npupool::Local<int32_t> src, npupool::Local<Scale> scales),
               (NPU_SITE),
               AscendDequant<T, Scale, mode>(dst, src, scales, scales.GetSize(), site))
/* clang-format on */

} // namespace AscendC

#endif
