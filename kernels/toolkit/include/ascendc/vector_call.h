/* What the vector calls share: masks, strides, and the three forms in which each comes. */
#ifndef ASCENDC_VECTOR_CALL_H
#define ASCENDC_VECTOR_CALL_H

#include "chip_rules.h"
#include "tensor.h"

namespace AscendC
{

enum class MaskMode : uint8_t {
    NORMAL,
    COUNTER
};

constexpr uint64_t MASK_PLACEHOLDER = 0;
constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {0, 0};
constexpr uint64_t FULL_MASK = UINT64_MAX;

struct UnaryRepeatParams {
    constexpr UnaryRepeatParams() = default;
    constexpr UnaryRepeatParams(uint16_t dstBlock, uint16_t srcBlock, uint8_t dstRepeat,
                                uint8_t srcRepeat)
        : dstBlkStride(dstBlock), srcBlkStride(srcBlock), dstRepStride(dstRepeat),
          srcRepStride(srcRepeat)
    {
    }

    uint16_t dstBlkStride = 1, srcBlkStride = 1;
    uint8_t dstRepStride = 8, srcRepStride = 8;
};

struct BinaryRepeatParams {
    constexpr BinaryRepeatParams() = default;
    constexpr BinaryRepeatParams(uint8_t dstBlock, uint8_t src0Block, uint8_t src1Block,
                                 uint8_t dstRepeat, uint8_t src0Repeat, uint8_t src1Repeat)
        : dstBlkStride(dstBlock), src0BlkStride(src0Block), src1BlkStride(src1Block),
          dstRepStride(dstRepeat), src0RepStride(src0Repeat), src1RepStride(src1Repeat)
    {
    }

    uint8_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1;
    uint8_t dstRepStride = 8, src0RepStride = 8, src1RepStride = 8;
};

inline void SetMaskCount(NPU_SITE)
{
    npu_begin_mask_counting(site);
}

inline void SetMaskNorm()
{
    npu_set_mask_counting(false);
}

inline void ResetMask()
{
    npu_set_mask(FULL_MASK, FULL_MASK);
}

template <typename T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(uint64_t high, uint64_t low, NPU_SITE)
{
    const npu_lanes lanes = {NPU_LANES_BITS, 0, {low, high}};
    npu_choose_mask(site, &lanes);
}

template <typename T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(int32_t length, NPU_SITE)
{
    const npu_lanes lanes = {
        mode == MaskMode::COUNTER ? NPU_LANES_BITS : NPU_LANES_PREFIX, 0, {uint64_t(length), 0}};
    npu_choose_mask(site, &lanes);
}

} // namespace AscendC

namespace npupool
{

/* A mask parameter, which is a number of lanes or two words of bits. */
struct Mask {
    template <typename T, typename = std::enable_if_t<std::is_convertible_v<T, uint64_t>>>
    Mask(T count) : choice(NPU_LANES_PREFIX), words{static_cast<uint64_t>(count), 0}
    {
    }
    Mask(const uint64_t *bits) : choice(NPU_LANES_BITS), words{bits[0], bits[1]} {}

    /* Whatever SetVectorMask chose. */
    static Mask of_core()
    {
        Mask mask(0);
        mask.choice = NPU_LANES_FROM_CORE;
        return mask;
    }

    npu_lanes repeated(uint32_t repeats, bool is_set_mask = true) const
    {
        return {is_set_mask ? choice : NPU_LANES_FROM_CORE, repeats, {words[0], words[1]}};
    }

    npu_lane_choice choice;
    uint64_t words[2];
};

inline npu_lanes first(uint32_t count)
{
    return {NPU_LANES_COUNT, 1, {count, 0}};
}

/* The types that a call makes of its sources'. */
constexpr int result_types(npu_operation operation, npu_dtype source)
{
    switch (operation) {
    case NPU_OP_Axpy:
    case NPU_OP_MulAddDst:
        return source == NPU_FLOAT16 ? HF : 1 << source;
    case NPU_OP_AddReluCast:
    case NPU_OP_SubReluCast:
        return source == NPU_FLOAT32 ? H : source == NPU_INT64 ? F | I32 : I8;
    case NPU_OP_MulCast:
        return source == NPU_INT64 ? F | I32 : B8;
    default:
        return ANY;
    }
}

} // namespace npupool

/*
 * The parameters and the npu_vector_call fields of the repeat forms. A card's repeatTime has 8
 * bits, and this one more, so that the model can tell of those that are lost.
 */
#define NPU_REPEAT_PARAMETERS(Params)                                                              \
    ::npupool::Mask mask, uint32_t repeatTime, const Params &params
#define NPU_UNARY_STRIDES                                                                          \
    {                                                                                              \
        {params.dstBlkStride, params.dstRepStride},                                                \
        {                                                                                          \
            params.srcBlkStride, params.srcRepStride                                               \
        }                                                                                          \
    }
#define NPU_BINARY_STRIDES                                                                         \
    {                                                                                              \
        {params.dstBlkStride, params.dstRepStride}, {params.src0BlkStride, params.src0RepStride},  \
        {                                                                                          \
            params.src1BlkStride, params.src1RepStride                                             \
        }                                                                                          \
    }

#define NPU_REQUIRE_RESULT(name, Source, Result)                                                   \
    static_assert(::npupool::result_types(NPU_OP_##name, ::npupool::dtype_of<Source>) >>           \
                          ::npupool::dtype_of<Result> &                                            \
                      1,                                                                           \
                  #name " does not give this type from that of its sources; " #name                \
                        " 不支持这种源操作数与目的操作数的类型组合")

#define NPU_ISSUE_VECTOR(name, Source, ...)                                                        \
    NPU_REQUIRE_TYPE(name, Source);                                                                \
    const npu_vector_call call = {NPU_OP_##name, __VA_ARGS__};                                     \
    npu_vector(site, &call)

/* Each defines a call's count form and its repeat forms. `Source` is T, or a second type U. */
#define NPU_TYPES_T typename T
#define NPU_TYPES_U typename T, typename U

#define NPU_UNARY(name)                                                                            \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t count, NPU_SITE)       \
    {                                                                                              \
        NPU_ISSUE_VECTOR(name, T, npupool::first(count), {&dst.place, &src.place});                \
    }                                                                                              \
    template <typename T, bool isSetMask = true>                                                   \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                                \
              NPU_REPEAT_PARAMETERS(UnaryRepeatParams), NPU_SITE)                                  \
    {                                                                                              \
        NPU_ISSUE_VECTOR(name, T, mask.repeated(repeatTime, isSetMask), {&dst.place, &src.place},  \
                         NPU_UNARY_STRIDES);                                                       \
    }

#define NPU_WITH_SCALAR(name, Source)                                                              \
    template <NPU_TYPES_##Source, bool isSetMask = true>                                           \
    void name(const LocalTensor<T> &dst, const LocalTensor<Source> &src, const Source &scalar,     \
              int32_t count, NPU_SITE)                                                             \
    {                                                                                              \
        NPU_REQUIRE_RESULT(name, Source, T);                                                       \
        NPU_ISSUE_VECTOR(name, Source, npupool::first(count), {&dst.place, &src.place}, {},        \
                         &scalar);                                                                 \
    }                                                                                              \
    template <NPU_TYPES_##Source, bool isSetMask = true>                                           \
    void name(const LocalTensor<T> &dst, const LocalTensor<Source> &src, const Source &scalar,     \
              NPU_REPEAT_PARAMETERS(UnaryRepeatParams), NPU_SITE)                                  \
    {                                                                                              \
        NPU_REQUIRE_RESULT(name, Source, T);                                                       \
        NPU_ISSUE_VECTOR(name, Source, mask.repeated(repeatTime, isSetMask),                       \
                         {&dst.place, &src.place}, NPU_UNARY_STRIDES, &scalar);                    \
    }

#define NPU_BINARY(name, Source)                                                                   \
    template <NPU_TYPES_##Source>                                                                  \
    void name(const LocalTensor<T> &dst, const LocalTensor<Source> &src0,                          \
              const LocalTensor<Source> &src1, int32_t count, NPU_SITE)                            \
    {                                                                                              \
        NPU_REQUIRE_RESULT(name, Source, T);                                                       \
        NPU_ISSUE_VECTOR(name, Source, npupool::first(count),                                      \
                         {&dst.place, &src0.place, &src1.place});                                  \
    }                                                                                              \
    template <NPU_TYPES_##Source, bool isSetMask = true>                                           \
    void name(const LocalTensor<T> &dst, const LocalTensor<Source> &src0,                          \
              const LocalTensor<Source> &src1, NPU_REPEAT_PARAMETERS(BinaryRepeatParams),          \
              NPU_SITE)                                                                            \
    {                                                                                              \
        NPU_REQUIRE_RESULT(name, Source, T);                                                       \
        NPU_ISSUE_VECTOR(name, Source, mask.repeated(repeatTime, isSetMask),                       \
                         {&dst.place, &src0.place, &src1.place}, NPU_BINARY_STRIDES);              \
    }

#endif
