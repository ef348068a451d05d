/*
 * How much temporary space high-level calls ask for. Those that need none ask for little, lest a
 * kernel that fits a card run out of memory: one repeat at least, and one more tensor of the
 * source's size at most.
 */
#ifndef TILING_ROUTINES_BUFFER_SIZES_H
#define TILING_ROUTINES_BUFFER_SIZES_H

#include "npupool/routine_room.h"
#include "tiling/routines/tilings.h"

namespace npupool
{

constexpr uint32_t LEAST_TEMPORARY_BYTES = 256;

inline uint32_t AtLeast(uint32_t floor, uint64_t bytes)
{
    return bytes > floor ? uint32_t((bytes + 31) / 32 * 32) : floor;
}

inline uint32_t Count(const ge::Shape &shape)
{
    return DimProduct(shape, 0, shape.GetDimNum());
}

inline bool IsA2(const platform_ascendc::PlatformAscendC &platform)
{
    return platform.GetCurNpuArch() == NpuArch::DAV_2201;
}

struct TemporaryBytes {
    TemporaryBytes(npu_routine routine, const ge::Shape &shape, uint32_t typeSize, bool reuses)
        : TemporaryBytes(routine, RowLength(routine, shape), typeSize, reuses)
    {
        const uint32_t length = RowLength(routine, shape), rows = Count(shape) / (length ?: 1);
        const uint64_t on950 = npu_room_on_950(routine, typeSize, false, rows, length);
        using platform_ascendc::PlatformAscendCManager;
        const auto *chip = on950 > least ? PlatformAscendCManager::GetInstance() : nullptr;
        if (chip && chip->GetCurNpuArch() == NpuArch::DAV_3510)
            least = AtLeast(least, on950);
        most = MostFor(Count(shape), typeSize);
    }

    TemporaryBytes(npu_routine routine, uint32_t count, uint32_t typeSize, bool reuses)
    {
        const npu_room_need need = npu_room_needed(routine, typeSize, reuses, count);
        tensors = need.tensors > 0 ? need.tensors : 1;
        least = AtLeast(LEAST_TEMPORARY_BYTES, need.least_bytes);
        most = MostFor(count, typeSize);
    }

    uint32_t tensors, least, most;

private:
    uint32_t MostFor(uint64_t count, uint32_t typeSize) const
    {
        return AtLeast(least, tensors * count * typeSize);
    }

    static uint32_t RowLength(npu_routine routine, const ge::Shape &shape)
    {
        return routine == NPU_ROUTINE_LayerNorm || routine == NPU_ROUTINE_LayerNormGrad
                   ? AsLayers<AscendC::tiling::LayerNormTiling>(shape).hLength
                   : LastDim(shape);
    }
};

} // namespace npupool

/* Each of these defines functions with the given parameters, among them `shape` and `typeSize`. */
#define NPU_BYTES(routine, reuses)                                                                 \
    npupool::TemporaryBytes(NPU_ROUTINE_##routine, shape, typeSize, reuses)
#define NPU_SIZE_RANGE(Result, function, routine, reuses, ...)                                     \
    inline Result function(__VA_ARGS__)                                                            \
    {                                                                                              \
        most = NPU_BYTES(routine, reuses).most;                                                    \
        least = NPU_BYTES(routine, reuses).least;                                                  \
        return static_cast<Result>(true);                                                          \
    }
#define NPU_SIZE_PAIR(name, routine, ...)                                                          \
    inline uint32_t Get##name##MaxTmpSize(__VA_ARGS__)                                             \
    {                                                                                              \
        return NPU_BYTES(routine, false).most;                                                     \
    }                                                                                              \
    inline uint32_t Get##name##MinTmpSize(__VA_ARGS__)                                             \
    {                                                                                              \
        return NPU_BYTES(routine, false).least;                                                    \
    }
#define NPU_SIZE_FACTOR(name, ...)                                                                 \
    inline void Get##name##TmpBufferFactorSize(__VA_ARGS__ typeSize, uint32_t &liveTensors,        \
                                               uint32_t &extra)                                    \
    {                                                                                              \
        const uint32_t shape = 1;                                                                  \
        liveTensors = NPU_BYTES(name, false).tensors;                                              \
        extra = 0;                                                                                 \
    }

#define NPU_PLATFORM const platform_ascendc::PlatformAscendC &
#define NPU_SHAPE const ge::Shape &
#define NPU_SOURCE NPU_SHAPE shape, uint32_t typeSize
#define NPU_RANGE uint32_t &most, uint32_t &least
#define NPU_SIZES_OF(name, ...) NPU_SIZE_RANGE(void, Get##name##MaxMinTmpSize, __VA_ARGS__)
#define NPU_SIZES(name, ...) NPU_SIZES_OF(name, name, false, __VA_ARGS__)
#define NPU_CHECKED_SIZES(name, ...)                                                               \
    NPU_SIZE_RANGE(bool, Get##name##MaxMinTmpSize, name, __VA_ARGS__)

#define NPU_USUAL(name)                                                                            \
    NPU_SIZES_OF(name, name, reuses, NPU_SOURCE, bool reuses, NPU_RANGE)                           \
    NPU_SIZE_FACTOR(name, uint32_t)
#define NPU_BY_PLATFORM(name)                                                                      \
    NPU_SIZES(name, NPU_PLATFORM, NPU_SOURCE, bool, NPU_RANGE)                                     \
    NPU_SIZE_FACTOR(name, NPU_PLATFORM, uint32_t)
#define NPU_BY_PATTERN(name)                                                                       \
    inline void Get##name##MaxMinTmpSize(NPU_SHAPE shape, ge::DataType type,                       \
                                         ReducePattern pattern, bool, bool reuses, NPU_RANGE)      \
    {                                                                                              \
        const uint64_t bytes = npu_reduction_room(NPU_ROUTINE_##name, ge::GetSizeByDataType(type), \
                                                  npupool::Dim(shape, 0), npupool::LastDim(shape), \
                                                  pattern == ReducePattern::AR);                   \
        most = least = npupool::AtLeast(npupool::LEAST_TEMPORARY_BYTES, reuses ? 0 : bytes);       \
    }
#define NPU_BY_MASK(name)                                                                          \
    NPU_SIZE_PAIR(name, Select, NPU_SHAPE shape, NPU_SHAPE, uint32_t typeSize, NPU_SHAPE,          \
                  uint32_t, bool)                                                                  \
    NPU_SIZES_OF(name, Select, false, NPU_SHAPE shape, NPU_SHAPE, uint32_t typeSize, NPU_SHAPE,    \
                 uint32_t, bool, NPU_RANGE)

namespace AscendC
{

/* clang-format off */
NPU_USUAL(Sin) NPU_USUAL(Cos) NPU_USUAL(Tan) NPU_USUAL(Asin) NPU_USUAL(Acos) NPU_USUAL(Atan)
NPU_USUAL(Sinh) NPU_USUAL(Cosh) NPU_USUAL(Tanh) NPU_USUAL(Asinh) NPU_USUAL(Acosh) NPU_USUAL(Atanh)
NPU_USUAL(Log) NPU_USUAL(Log2) NPU_USUAL(Log10) NPU_USUAL(Erf) NPU_USUAL(Erfc) NPU_USUAL(Lgamma)
NPU_USUAL(Digamma) NPU_USUAL(Floor) NPU_USUAL(Ceil) NPU_USUAL(Trunc) NPU_USUAL(Frac)
NPU_USUAL(Fmod) NPU_USUAL(Clamp) NPU_USUAL(Axpy) NPU_USUAL(Sign) NPU_USUAL(Xor) NPU_USUAL(Hypot)
NPU_USUAL(Sigmoid) NPU_USUAL(GeGLU) NPU_USUAL(ReGlu) NPU_USUAL(ReduceXorSum)
NPU_BY_PLATFORM(Round) NPU_BY_PLATFORM(Rint) NPU_BY_PLATFORM(Fma) NPU_BY_PLATFORM(SinCos)
NPU_BY_PLATFORM(BitwiseAnd) NPU_BY_PLATFORM(BitwiseOr) NPU_BY_PLATFORM(BitwiseXor)
NPU_BY_PLATFORM(BitwiseNot)
NPU_BY_PLATFORM(IsNan) NPU_BY_PLATFORM(IsInf) NPU_BY_PLATFORM(Where) NPU_BY_PLATFORM(LogicalAnd)
NPU_BY_PLATFORM(LogicalOr) NPU_BY_PLATFORM(LogicalXor) NPU_BY_PLATFORM(LogicalNot)

NPU_CHECKED_SIZES(Exp, reuses, NPU_SOURCE, bool reuses, NPU_RANGE)
NPU_SIZE_FACTOR(Exp, uint32_t)
NPU_SIZES(Power, NPU_SHAPE shape, NPU_SHAPE, bool, uint32_t typeSize, bool, NPU_RANGE)
NPU_SIZE_FACTOR(Power, bool, bool, bool, uint32_t)
NPU_SIZE_RANGE(void, GetSiluTmpSize, Silu, false, NPU_SOURCE, bool, NPU_RANGE)
NPU_SIZE_RANGE(void, GetSwishTmpSize, Swish, false, NPU_SOURCE, bool, NPU_RANGE)
NPU_SIZES(Gelu, NPU_SOURCE, NPU_RANGE)
NPU_SIZE_PAIR(Gelu, Gelu, NPU_SOURCE)
NPU_SIZES(SwiGLU, NPU_SOURCE, NPU_RANGE, bool)
NPU_SIZE_FACTOR(SwiGLU, uint32_t)

NPU_SIZE_PAIR(SoftMax, SoftMax, NPU_SOURCE, bool)
NPU_SIZE_PAIR(LogSoftMax, LogSoftMax, NPU_SOURCE, bool)
NPU_SIZE_PAIR(SoftMaxFlash, SoftmaxFlash, NPU_SOURCE, bool, bool)
NPU_SIZE_PAIR(SoftMaxFlashV2, SoftmaxFlashV2, NPU_SOURCE, uint32_t, bool, bool = false, bool = false)
NPU_SIZE_PAIR(SoftMaxGrad, SoftmaxGrad, NPU_SOURCE, bool, bool)

NPU_SIZES_OF(LayerNorm, LayerNorm, reuses, NPU_SOURCE, bool reuses, NPU_RANGE)
NPU_SIZES(LayerNorm, NPU_SOURCE, bool, bool, bool, NPU_RANGE)
NPU_SIZES(LayerNormGrad, NPU_SOURCE, bool, NPU_RANGE)
NPU_SIZES(LayerNormGradBeta, NPU_SOURCE, bool, NPU_RANGE)
NPU_SIZES(Normalize, NPU_SOURCE, uint32_t, bool, bool, bool, NPU_RANGE)
NPU_SIZES_OF(WelfordUpdate, WelfordUpdate, reuses, NPU_SOURCE, uint32_t, bool reuses, bool, NPU_RANGE)
NPU_SIZES(WelfordFinalize, NPU_SOURCE, bool, NPU_RANGE)
NPU_SIZES(GroupNorm, NPU_SOURCE, bool, uint32_t, NPU_RANGE)
NPU_CHECKED_SIZES(RmsNorm, false, NPU_SOURCE, NPU_RANGE, bool = false)
NPU_CHECKED_SIZES(DeepNorm, false, NPU_SOURCE, bool, bool, NPU_RANGE)
NPU_CHECKED_SIZES(BatchNorm, false, NPU_SHAPE shape, NPU_SHAPE, uint32_t typeSize, bool, NPU_RANGE, bool = false)

NPU_SIZES(AscendQuant, NPU_SOURCE, NPU_RANGE)

NPU_SIZES(Pad, NPU_SOURCE, NPU_RANGE)
NPU_SIZES(DropOut, NPU_SOURCE, bool, NPU_RANGE)
NPU_SIZE_PAIR(DropOut, DropOut, NPU_SOURCE, bool)
NPU_BY_MASK(Select) NPU_BY_MASK(SelectWithBytesMask)

NPU_SIZE_FACTOR(Mean, uint32_t)
NPU_BY_PATTERN(ReduceSum) NPU_BY_PATTERN(ReduceMean) NPU_BY_PATTERN(ReduceProd)
NPU_BY_PATTERN(ReduceMax) NPU_BY_PATTERN(ReduceMin) NPU_BY_PATTERN(ReduceAny)
NPU_BY_PATTERN(ReduceAll)
    /* clang-format on */

    inline void GetArangeMaxMinTmpSize(NPU_RANGE)
{
    most = least = 0;
}

inline void GetCumSumMaxMinTmpSize(NPU_SOURCE, bool isLastAxis, bool, NPU_RANGE)
{
    least = npupool::AtLeast(npupool::LEAST_TEMPORARY_BYTES,
                             npu_running_sum_room(typeSize, npupool::LastDim(shape), isLastAxis));
    most = npupool::AtLeast(least, NPU_BYTES(CumSum, false).most);
}

inline void GetArithProgressionMaxMinTmpSize(NPU_RANGE)
{
    most = least = 0;
}

inline void GetSumMaxMinTmpSize(uint32_t length, uint32_t typeSize, bool, NPU_RANGE)
{
    most = least = npupool::AtLeast(32, npu_row_sum_room(NPU_ROUTINE_Sum, typeSize, length, false));
}

inline void GetMeanMaxMinTmpSize(uint32_t length, uint32_t typeSize, uint32_t sumSize, bool,
                                 NPU_RANGE)
{
    most = least = npupool::AtLeast(
        32, npu_row_sum_room(NPU_ROUTINE_Mean, typeSize, length, sumSize > typeSize));
}

inline void GetBroadCastMaxMinTmpSize(NPU_PLATFORM platform, NPU_SHAPE shape, NPU_SHAPE result,
                                      uint32_t typeSize, bool, NPU_RANGE)
{
    const bool bySquares = npupool::LastDim(shape) == 1 && npupool::IsA2(platform);
    least =
        npupool::AtLeast(npupool::LEAST_TEMPORARY_BYTES,
                         npu_broadcast_room(typeSize, npupool::Count(shape), npupool::Count(result),
                                            npupool::LastDim(result), bySquares));
    most = npupool::AtLeast(least, NPU_BYTES(Broadcast, false).most);
}

inline void GetUnPadMaxMinTmpSize(NPU_PLATFORM platform, NPU_SOURCE, NPU_RANGE)
{
    GetPadMaxMinTmpSize(shape, typeSize, most, least);
    if (npupool::IsA2(platform))
        most = least = npupool::LEAST_TEMPORARY_BYTES;
}

inline bool GetTopKMaxMinTmpSize(NPU_PLATFORM, int32_t length, int32_t rows, bool, bool hasIndices,
                                 TopKMode mode, bool, uint32_t, NPU_RANGE)
{
    most = least = npu_top_room(rows, length, mode == TopKMode::TOPK_NSMALL, hasIndices);
    return true;
}

inline void GetAscendDequantMaxMinTmpSize(NPU_SOURCE, NPU_RANGE)
{
    least = NPU_BYTES(AscendDequant, false).least;
    most = least + (npupool::Count(shape) - npupool::LastDim(shape)) * typeSize;
}

inline void GetAscendAntiQuantMaxMinTmpSize(NPU_SHAPE shape, NPU_SHAPE, bool, ge::DataType,
                                            ge::DataType result, NPU_RANGE)
{
    GetPadMaxMinTmpSize(shape, ge::GetSizeByDataType(result), most, least);
    if (result != ge::DT_BF16)
        most = least = npupool::LEAST_TEMPORARY_BYTES;
}

enum class SortType {
    RADIX_SORT,
    MERGE_SORT
};

struct SortConfig {
    SortType type = SortType::RADIX_SORT;
    bool isDescend = false, hasSrcIndex = false, hasDstIndex = false;
};

/* Merging needs room for a record of 8 bytes for each value. */
inline void GetSortMaxMinTmpSize(NPU_SHAPE shape, ge::DataType, ge::DataType, bool,
                                 const SortConfig &, NPU_RANGE)
{
    most = least = npupool::TemporaryBytes(NPU_ROUTINE_Sort, shape, 8, false).most;
}

/* The bytes of `count` records: region proposals on the older chips, and 8 bytes on the others. */
inline uint32_t GetSortTmpSize(NPU_PLATFORM platform, uint32_t count, uint32_t typeSize)
{
    bool hasProposals = platform.GetSocVersion() == platform_ascendc::SocVersion::ASCEND910 ||
                        platform.GetSocVersion() == platform_ascendc::SocVersion::ASCEND310P;
    return count * 8 * (hasProposals ? typeSize : 1);
}

inline uint32_t GetConcatTmpSize(NPU_PLATFORM platform, uint32_t count, uint32_t typeSize)
{
    return GetSortTmpSize(platform, count, typeSize);
}

} // namespace AscendC

#endif
