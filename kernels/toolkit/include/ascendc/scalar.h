/* The scalar unit's helpers and its data cache. */
#ifndef ASCENDC_SCALAR_H
#define ASCENDC_SCALAR_H

#include "cast.h"

namespace AscendC
{

constexpr int32_t CeilDivision(int32_t dividend, int32_t divisor)
{
    return divisor ? (dividend + divisor - 1) / divisor : 0;
}

constexpr uint32_t Ceil(uint32_t dividend, uint32_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

constexpr uint32_t DivCeil(uint32_t dividend, uint32_t divisor)
{
    return Ceil(dividend, divisor);
}

constexpr uint32_t AlignUp(uint32_t value, uint32_t multiple)
{
    return Ceil(value, multiple) * multiple;
}

template <int bit>
int64_t GetBitCount(uint64_t value)
{
    return __builtin_popcountll(bit ? value : ~value);
}

template <int bit>
int64_t GetSFFValue(uint64_t value)
{
    return __builtin_ffsll(bit ? value : ~value) - 1;
}

inline int64_t CountLeadingZero(uint64_t value)
{
    return value ? __builtin_clzll(value) : 64;
}

inline int64_t CountBitsCntSameAsSignBit(int64_t value)
{
    return value == 0 || value == -1 ? -1 : __builtin_clrsbll(value);
}

template <typename Source, typename Result, RoundMode mode>
Result Cast(Source value)
{
    static_assert(
        std::is_same_v<Result, half> ? mode == RoundMode::CAST_ODD
                                     : std::is_same_v<Result, int32_t> &&
                                           mode >= RoundMode::CAST_RINT &&
                                           mode <= RoundMode::CAST_ROUND,
        "A scalar Cast gives half by CAST_ODD, or int32_t by CAST_RINT, CAST_FLOOR, CAST_CEIL or CAST_ROUND; "
        "标量 Cast 只支持以 CAST_ODD 转为 half，或以 CAST_RINT、CAST_FLOOR、CAST_CEIL、CAST_ROUND 转为 int32_t");
    if constexpr (std::is_integral_v<Result>) {
        double whole = npu_round_to_integer(value, npu_round_mode(mode));
        return whole != whole ? 0
                              : Result(::max(double(INT32_MIN), ::min(whole, double(INT32_MAX))));
    } else {
        return __builtin_bit_cast(
            Result, npu_narrow(npupool::dtype_of<Result>, value, npu_round_mode(mode)));
    }
}

inline bfloat16_t Cast(const float &value)
{
    return value;
}

inline float Cast(const bfloat16_t &value)
{
    return value;
}

inline bfloat16_t ToBfloat16(float value)
{
    return value;
}

inline float ToFloat(bfloat16_t value)
{
    return value;
}

enum class CacheLine : uint64_t {
    SINGLE_CACHE_LINE,
    ENTIRE_DATA_CACHE
};
enum class DcciDst : uint64_t {
    CACHELINE_ALL,
    CACHELINE_UB,
    CACHELINE_OUT,
    CACHELINE_ATOMIC
};

template <typename T, CacheLine extent, DcciDst target = DcciDst::CACHELINE_OUT, typename Offset>
void DataCacheCleanAndInvalid(const npupool::Tensor<T, Offset> &tensor, NPU_SITE)
{
    npu_clean_cache(site, extent == CacheLine::SINGLE_CACHE_LINE ? &tensor.place : nullptr);
}

/* These only warm a cache that the model does not time. */
template <typename T, typename Offset>
void DataCachePreload(const GlobalTensor<T> &, Offset)
{
}

inline void ICachePreLoad(int64_t) {}

} // namespace AscendC

/* The old names. */
#define ScalarCast Cast
#define ScalarGetCountOfValue GetBitCount
#define ScalarGetSFFValue GetSFFValue
#define ScalarCountLeadingZero CountLeadingZero

#endif
