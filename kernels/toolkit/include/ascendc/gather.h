/* Gather and Scatter, by byte offsets, and GatherMask, by bits. */
#ifndef ASCENDC_GATHER_H
#define ASCENDC_GATHER_H

#include "fill.h"

#define NPU_ISSUE_BY_OFFSETS(name, lanes, ordered, indexed, base, ...)                             \
    NPU_REQUIRE_TYPE(name, T);                                                                     \
    const npu_vector_call call = {                                                                 \
        NPU_OP_##name, lanes, {&ordered.place, &indexed.place, &offsets.place}, {__VA_ARGS__}};    \
    npu_move_by_offsets(site, &call, base)

#define NPU_BY_OFFSETS(name, ordered, indexed)                                                     \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                                \
              const LocalTensor<uint32_t> &offsets, uint32_t base, uint32_t count, NPU_SITE)       \
    {                                                                                              \
        NPU_ISSUE_BY_OFFSETS(name, npupool::first(count), ordered, indexed, base, {1, 8});         \
    }                                                                                              \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                                \
              const LocalTensor<uint32_t> &offsets, uint32_t base, npupool::Mask mask,             \
              uint32_t repeatTime, uint16_t repeatStride, NPU_SITE)                                \
    {                                                                                              \
        NPU_ISSUE_BY_OFFSETS(name, mask.repeated(repeatTime), ordered, indexed, base,              \
                             {1, repeatStride});                                                   \
    }

namespace AscendC
{

NPU_BY_OFFSETS(Gather, dst, src)
NPU_BY_OFFSETS(Scatter, src, dst)

using GatherRepeatParams = BrcbRepeatParams;

template <typename T>
void Gatherb(const LocalTensor<T> &dst, const LocalTensor<T> &src,
             const LocalTensor<uint32_t> &offsets, uint32_t repeatTime,
             const GatherRepeatParams &params, NPU_SITE)
{
    const npu_lanes whole_repeats = {NPU_LANES_COUNT, repeatTime};
    NPU_ISSUE_BY_OFFSETS(Gatherb, whole_repeats, dst, src, 0,
                         {params.dstBlkStride ? params.dstBlkStride : 1U, params.dstRepStride});
}

struct GatherMaskParams {
    constexpr GatherMaskParams() = default;
    constexpr GatherMaskParams(uint8_t srcBlock, uint16_t repeats, uint16_t srcRepeat,
                               uint8_t patternRepeat)
        : src0BlockStride(srcBlock), repeatTimes(repeats), src0RepeatStride(srcRepeat),
          src1RepeatStride(patternRepeat)
    {
    }

    uint8_t src0BlockStride = 1;
    uint16_t repeatTimes = 0, src0RepeatStride = 8;
    uint8_t src1RepeatStride = 8;
};

/* The pattern is a tensor of bits, or the number of a built-in one. */
template <typename T, typename... Ignored, typename Pattern>
void GatherMask(const LocalTensor<T> &dst, const LocalTensor<T> &src, const Pattern &pattern,
                bool counts, uint32_t mask, const GatherMaskParams &params, uint64_t &kept,
                NPU_SITE)
{
    NPU_REQUIRE_TYPE(GatherMask, T);
    npu_vector_call call = {
        NPU_OP_GatherMask,
        {counts ? NPU_LANES_COUNT : NPU_LANES_FROM_CORE, params.repeatTimes, {counts ? mask : 0}},
        {&dst.place, &src.place},
        {{}, {params.src0BlockStride, params.src0RepeatStride}, {1, params.src1RepeatStride}}};
    if constexpr (std::is_class_v<Pattern>) {
        static_assert(
            std::is_unsigned_v<typename Pattern::PrimType> &&
                (sizeof(T) == 1 || sizeof(typename Pattern::PrimType) > 1),
            "GatherMask takes a pattern of uint16_t or uint32_t; GatherMask 的 src1Pattern 应为 uint16_t 或 uint32_t 类型");
        call.selector = &pattern.place;
    } else {
        call.mode = static_cast<uint8_t>(pattern);
    }
    kept = npu_compact(site, &call);
}

} // namespace AscendC

#endif
