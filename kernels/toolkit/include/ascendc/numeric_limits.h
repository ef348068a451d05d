/* NumericLimits. Each limit is a scalar, or fills a tensor. */
#ifndef ASCENDC_NUMERIC_LIMITS_H
#define ASCENDC_NUMERIC_LIMITS_H

#include "fill.h"

#define NPU_LIMIT(name, float_bits, integer_value)                                                 \
    static constexpr T name()                                                                      \
    {                                                                                              \
        if constexpr (std::is_integral_v<T>)                                                       \
            return integer_value;                                                                  \
        else                                                                                       \
            return __builtin_bit_cast(T, static_cast<Bits>(float_bits));                           \
    }                                                                                              \
    static void name(const LocalTensor<T> &dst, uint32_t count, NPU_SITE)                          \
    {                                                                                              \
        Duplicate(dst, name(), count, site);                                                       \
    }

namespace AscendC
{

template <typename T>
class NumericLimits
{
    using Bits = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;
    static constexpr uint64_t sign = uint64_t(1) << (8 * sizeof(T) - 1);
    static constexpr uint64_t smallest_normal = std::is_same_v<T, half> ? 1 << 10 : sign >> 8;
    static constexpr uint64_t infinity = sign - smallest_normal;
    static constexpr uint64_t lowest_integer = std::is_signed_v<T> ? sign : 0;

public:
    NPU_LIMIT(Max, infinity - 1, T(~lowest_integer))
    NPU_LIMIT(Lowest, sign | (infinity - 1), T(lowest_integer))
    NPU_LIMIT(Min, smallest_normal, T(lowest_integer))
    NPU_LIMIT(DeNormMin, 1, 0)
    NPU_LIMIT(Infinity, infinity, 0)
    NPU_LIMIT(NegativeInfinity, sign | infinity, 0)
    NPU_LIMIT(QuietNaN, infinity | smallest_normal / 2, 0)
    NPU_LIMIT(SignalingNaN, infinity | smallest_normal / 4, 0)
};

} // namespace AscendC

#endif
