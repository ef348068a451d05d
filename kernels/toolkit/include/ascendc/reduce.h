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

/* Only a maximum or minimum of each repeat has a choice of order. */
#define NPU_REDUCE_GROUPS(name, order, ...)                                                        \
    template <ReduceType type, typename T, typename U, bool isSetMask = true>                      \
    void name(const LocalTensor<T> &dst, const LocalTensor<U> &src, npupool::Mask mask,            \
              int32_t repeatTime, NPU_REDUCE_STRIDES, __VA_ARGS__)                                 \
    {                                                                                              \
        NPU_ISSUE_REDUCE(name, U, type, order, mask.repeated(repeatTime, isSetMask),               \
                         {srcBlkStride, srcRepStride}, dstRepStride);                              \
    }
#define NPU_ORDER_AND_SITE ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, NPU_SITE

NPU_REDUCE_GROUPS(ReduceRepeat, order, NPU_ORDER_AND_SITE)
NPU_REDUCE_GROUPS(ReduceDataBlock, NPU_ONLY_VALUE, NPU_SITE)
NPU_REDUCE_GROUPS(ReducePairElem, NPU_ONLY_VALUE, NPU_SITE)

/* The old names. All but the Whole ones take the repeats before the mask. */
#define NPU_MASK_FIRST npupool::Mask mask, int32_t repeatTime
#define NPU_REPEATS_FIRST int32_t repeatTime, npupool::Mask mask
#define NPU_OLD_REDUCE(name, new_name, type, leading, order, ...)                                  \
    template <typename T, bool isSetMask = true>                                                   \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, NPU_##leading,                 \
              NPU_REDUCE_STRIDES, __VA_ARGS__)                                                     \
    {                                                                                              \
        NPU_ISSUE_REDUCE(new_name, T, ReduceType::type, order,                                     \
                         mask.repeated(repeatTime, isSetMask), {srcBlkStride, srcRepStride},       \
                         dstRepStride);                                                            \
    }

NPU_OLD_REDUCE(WholeReduceSum, ReduceRepeat, SUM, MASK_FIRST, order, NPU_ORDER_AND_SITE)
NPU_OLD_REDUCE(WholeReduceMax, ReduceRepeat, MAX, MASK_FIRST, order, NPU_ORDER_AND_SITE)
NPU_OLD_REDUCE(WholeReduceMin, ReduceRepeat, MIN, MASK_FIRST, order, NPU_ORDER_AND_SITE)
NPU_OLD_REDUCE(BlockReduceSum, ReduceDataBlock, SUM, REPEATS_FIRST, NPU_ONLY_VALUE, NPU_SITE)
NPU_OLD_REDUCE(BlockReduceMax, ReduceDataBlock, MAX, REPEATS_FIRST, NPU_ONLY_VALUE, NPU_SITE)
NPU_OLD_REDUCE(BlockReduceMin, ReduceDataBlock, MIN, REPEATS_FIRST, NPU_ONLY_VALUE, NPU_SITE)
NPU_OLD_REDUCE(PairReduceSum, ReducePairElem, SUM, REPEATS_FIRST, NPU_ONLY_VALUE, NPU_SITE)

template <typename T, bool isSetMask = true>
void RepeatReduceSum(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t repeatTime,
                     int32_t mask, int32_t /* dstBlkStride */, int32_t srcBlkStride,
                     int32_t dstRepStride, int32_t srcRepStride, NPU_SITE)
{
    ReduceRepeat<ReduceType::SUM, T, T, isSetMask>(dst, src, mask, repeatTime, dstRepStride,
                                                   srcBlkStride, srcRepStride,
                                                   ReduceOrder::ORDER_ONLY_VALUE, site);
}

#define NPU_REDUCE_ALL(name, type, order, ...)                                                     \
    template <typename T, bool isSetMask = true>                                                   \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<T> &work,    \
              int32_t count, __VA_ARGS__)                                                          \
    {                                                                                              \
        NPU_ISSUE_REDUCE(name, T, ReduceType::type, order, npupool::first(count), {1, 8}, 1,       \
                         &work.place);                                                             \
    }                                                                                              \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<T> &work,    \
              npupool::Mask mask, int32_t repeatTime, uint32_t srcRepStride, __VA_ARGS__)          \
    {                                                                                              \
        NPU_ISSUE_REDUCE(name, T, ReduceType::type, order, mask.repeated(repeatTime),              \
                         {1, srcRepStride}, 1, &work.place);                                       \
    }
#define NPU_REDUCE_TO_EXTREME(name, type)                                                          \
    NPU_REDUCE_ALL(name, type, calIndex ? NPU_VALUE_THEN_INDEX : NPU_ONLY_VALUE,                   \
                   bool calIndex = false, NPU_SITE)

NPU_REDUCE_ALL(ReduceSum, SUM, NPU_ONLY_VALUE, NPU_SITE)
NPU_REDUCE_TO_EXTREME(ReduceMax, MAX)
NPU_REDUCE_TO_EXTREME(ReduceMin, MIN)

} // namespace AscendC

namespace npupool
{

template <typename T>
void read_reduction(Site site, npu_reduce_register wanted, T &value, T &index)
{
    uint64_t value_bits, index_bits;
    npu_reduce_result(site, dtype_of<T>, wanted, &value_bits, &index_bits);
    __builtin_memcpy(&index, &index_bits, sizeof index);
    __builtin_memcpy(&value, &value_bits, sizeof value);
}

} // namespace npupool

namespace AscendC
{

template <typename T>
void GetReduceRepeatMaxMinSpr(T &value, T &index, NPU_SITE)
{
    npupool::read_reduction(site, NPU_REGISTER_EXTREME_AND_INDEX, value, index);
}

template <typename T>
void GetReduceRepeatMaxMinSpr(T &value, NPU_SITE)
{
    npupool::read_reduction(site, NPU_REGISTER_EXTREME, value, value);
}

template <typename T>
T GetReduceRepeatSumSpr(NPU_SITE)
{
    T sum;
    npupool::read_reduction(site, NPU_REGISTER_SUM, sum, sum);
    return sum;
}

} // namespace AscendC

#define GetAccVal GetReduceRepeatSumSpr
#define GetReduceMaxMinCount GetReduceRepeatMaxMinSpr

#endif
