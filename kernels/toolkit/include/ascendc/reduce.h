/* Reductions over pairs, blocks, repeats and whole tensors. */
#ifndef ASCENDC_REDUCE_H
#define ASCENDC_REDUCE_H

#include "vector_call.h"

namespace AscendC
{

enum class ReduceType {
    SUM = NPU_REDUCE_SUM,
    MAX = NPU_REDUCE_MAX,
    MIN = NPU_REDUCE_MIN
};

enum class ReduceOrder {
    ORDER_VALUE_INDEX = NPU_VALUE_THEN_INDEX,
    ORDER_INDEX_VALUE = NPU_INDEX_THEN_VALUE,
    ORDER_ONLY_VALUE = NPU_ONLY_VALUE,
    ORDER_ONLY_INDEX = NPU_ONLY_INDEX,
};

#define NPU_ISSUE_REDUCE(name, Source, type, order, lanes, ...)                                    \
    NPU_REQUIRE_TYPE(name, Source);                                                                \
    const npu_reduce_call call = {NPU_OP_##name, npu_reduction(type), npu_reduce_order(order),     \
                                  lanes,         &dst.place,          &src.place,                  \
                                  __VA_ARGS__};                                                    \
    npu_reduce(site, &call)

#define NPU_REDUCE_STRIDES uint32_t dstRepStride, uint32_t srcBlkStride, uint32_t srcRepStride

#define NPU_REDUCE_GROUPS(name, usual_order)                                                       \
    template <ReduceType type, typename T, typename U, bool isSetMask = true>                      \
    void name(const LocalTensor<T> &dst, const LocalTensor<U> &src, npupool::Mask mask,            \
              uint8_t repeatTime, NPU_REDUCE_STRIDES,                                              \
              ReduceOrder order = ReduceOrder::usual_order, NPU_SITE)                              \
    {                                                                                              \
        NPU_ISSUE_REDUCE(name, U, type, order, mask.repeated(repeatTime, isSetMask),               \
                         {srcBlkStride, srcRepStride}, dstRepStride);                              \
    }

NPU_REDUCE_GROUPS(ReduceRepeat, ORDER_VALUE_INDEX)
NPU_REDUCE_GROUPS(ReduceDataBlock, ORDER_ONLY_VALUE)
NPU_REDUCE_GROUPS(ReducePairElem, ORDER_ONLY_VALUE)

/* The old names. All but the Whole ones take the repeats before the mask. */
#define NPU_MASK_FIRST npupool::Mask mask, uint8_t repeatTime
#define NPU_REPEATS_FIRST uint8_t repeatTime, npupool::Mask mask
#define NPU_OLD_REDUCE(name, new_name, type, leading, usual_order)                                 \
    template <typename T, bool isSetMask = true>                                                   \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, NPU_##leading,                 \
              NPU_REDUCE_STRIDES, ReduceOrder order = ReduceOrder::usual_order, NPU_SITE)          \
    {                                                                                              \
        new_name<ReduceType::type, T, T, isSetMask>(dst, src, mask, repeatTime, dstRepStride,      \
                                                    srcBlkStride, srcRepStride, order, site);      \
    }

NPU_OLD_REDUCE(WholeReduceSum, ReduceRepeat, SUM, MASK_FIRST, ORDER_ONLY_VALUE)
NPU_OLD_REDUCE(WholeReduceMax, ReduceRepeat, MAX, MASK_FIRST, ORDER_VALUE_INDEX)
NPU_OLD_REDUCE(WholeReduceMin, ReduceRepeat, MIN, MASK_FIRST, ORDER_VALUE_INDEX)
NPU_OLD_REDUCE(BlockReduceSum, ReduceDataBlock, SUM, REPEATS_FIRST, ORDER_ONLY_VALUE)
NPU_OLD_REDUCE(BlockReduceMax, ReduceDataBlock, MAX, REPEATS_FIRST, ORDER_ONLY_VALUE)
NPU_OLD_REDUCE(BlockReduceMin, ReduceDataBlock, MIN, REPEATS_FIRST, ORDER_ONLY_VALUE)
NPU_OLD_REDUCE(PairReduceSum, ReducePairElem, SUM, REPEATS_FIRST, ORDER_ONLY_VALUE)

template <typename T, bool isSetMask = true>
void RepeatReduceSum(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint8_t repeatTime,
                     int32_t mask, int32_t /* dstBlkStride */, int32_t srcBlkStride,
                     int32_t dstRepStride, int32_t srcRepStride, NPU_SITE)
{
    WholeReduceSum<T, isSetMask>(dst, src, mask, repeatTime, dstRepStride, srcBlkStride,
                                 srcRepStride, ReduceOrder::ORDER_ONLY_VALUE, site);
}

/* The model needs no work buffer. */
#define NPU_REDUCE_ALL(name, type)                                                                 \
    template <typename T, bool isSetMask = true>                                                   \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<T> &,        \
              int32_t count, bool calIndex = false, NPU_SITE)                                      \
    {                                                                                              \
        NPU_ISSUE_REDUCE(name, T, ReduceType::type,                                                \
                         calIndex ? NPU_VALUE_THEN_INDEX : NPU_ONLY_VALUE, npupool::first(count),  \
                         {1, 8}, 1);                                                               \
    }                                                                                              \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<T> &,        \
              npupool::Mask mask, int32_t repeatTime, uint32_t srcRepStride,                       \
              bool calIndex = false, NPU_SITE)                                                     \
    {                                                                                              \
        NPU_ISSUE_REDUCE(name, T, ReduceType::type,                                                \
                         calIndex ? NPU_VALUE_THEN_INDEX : NPU_ONLY_VALUE,                         \
                         mask.repeated(repeatTime), {1, srcRepStride}, 1);                         \
    }

NPU_REDUCE_ALL(ReduceSum, SUM)
NPU_REDUCE_ALL(ReduceMax, MAX)
NPU_REDUCE_ALL(ReduceMin, MIN)

template <typename T>
void GetReduceRepeatMaxMinSpr(T &value, T &index, NPU_SITE)
{
    uint64_t value_bits, index_bits;
    npu_reduce_result(site, &value_bits, &index_bits);
    __builtin_memcpy(&index, &index_bits, sizeof index);
    __builtin_memcpy(&value, &value_bits, sizeof value);
}

template <typename T>
void GetReduceRepeatMaxMinSpr(T &value, NPU_SITE)
{
    GetReduceRepeatMaxMinSpr(value, value, site);
}

template <typename T>
T GetReduceRepeatSumSpr(NPU_SITE)
{
    T sum;
    GetReduceRepeatMaxMinSpr(sum, site);
    return sum;
}

} // namespace AscendC

#define GetAccVal GetReduceRepeatSumSpr
#define GetReduceMaxMinCount GetReduceRepeatMaxMinSpr

#endif
