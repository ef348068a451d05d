/* Cast between element types. */
#ifndef ASCENDC_CAST_H
#define ASCENDC_CAST_H

#include "vector_call.h"

namespace AscendC
{

enum class RoundMode : uint8_t {
    CAST_NONE = NPU_ROUND_NONE,
    CAST_RINT = NPU_ROUND_RINT,
    CAST_FLOOR = NPU_ROUND_FLOOR,
    CAST_CEIL = NPU_ROUND_CEIL,
    CAST_ROUND = NPU_ROUND_AWAY,
    CAST_TRUNC = NPU_ROUND_TRUNC,
    CAST_ODD = NPU_ROUND_ODD,
};

template <typename T, typename U>
void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src, RoundMode mode, uint32_t count,
          NPU_SITE)
{
    NPU_REQUIRE_CAST(U, T);
    NPU_ISSUE_VECTOR(Cast, U, npupool::first(count), {&dst.place, &src.place}, {}, nullptr,
                     int(mode));
}

template <typename T, typename U, bool isSetMask = true>
void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src, RoundMode mode,
          NPU_REPEAT_PARAMETERS(UnaryRepeatParams), NPU_SITE)
{
    NPU_REQUIRE_CAST(U, T);
    NPU_ISSUE_VECTOR(Cast, U, mask.repeated(repeatTime, isSetMask), {&dst.place, &src.place},
                     NPU_UNARY_STRIDES, nullptr, int(mode));
}

inline void SetDeqScale(half scale)
{
    npu_set_dequantize_scale(scale);
}

} // namespace AscendC

#endif
