/* Sort and TopK. Records are region proposals on 910A and 310P, and scores with indices later. */
#ifndef ASCENDC_ROUTINES_SORTING_H
#define ASCENDC_ROUTINES_SORTING_H

#include "../sort.h"
#include "call.h"

namespace npupool
{

constexpr bool SORTS_PROPOSALS = NPU_FOR_THIS_CHIP(true, true, false, false, false);
constexpr int PROPOSAL_SCORE_FIELD = 4;

} // namespace npupool

namespace AscendC
{

/* In elements of T, as programs use it. */
template <typename T>
constexpr uint32_t GetSortOffset(uint32_t records)
{
    return records * (npupool::SORTS_PROPOSALS ? 8 : 8 / sizeof(T));
}

template <typename T>
constexpr uint32_t GetSortLen(uint32_t records)
{
    return GetSortOffset<T>(records);
}

template <typename T>
void Concat(LocalTensor<T> &concat, npupool::Local<T> src, npupool::Local<T> tmp,
            int32_t repeatTime, NPU_SITE)
{
    NPU_REQUIRE_ROUTINE(Concat, T);
    NPU_DEMAND(CONCAT_REPEATS, repeatTime >= 0 && repeatTime <= MAX_REPEAT_TIMES, repeatTime);
    concat = npupool::SORTS_PROPOSALS ? tmp : src;
    if (npupool::SORTS_PROPOSALS)
        npu_move_proposal_field(site, NPU_OP_ProposalConcat, &tmp.place, &src.place, repeatTime,
                                npupool::PROPOSAL_SCORE_FIELD);
}

template <typename T, bool isFullSort>
void Sort(npupool::Local<T> dst, npupool::Local<T> concat, npupool::Local<uint32_t> indices,
          LocalTensor<T> &room, int32_t repeatTime, NPU_SITE)
{
    NPU_REQUIRE_ROUTINE(Sort, T);
    npu_sort_records(site, npupool::in_room(room), &dst.place, &concat.place, &indices.place,
                     repeatTime, isFullSort);
}

template <typename T, bool isExhaustedSuspension = false>
void MrgSort(npupool::Local<T> dst, const MrgSortSrcList<T> &lists, const uint16_t lengths[4],
             uint32_t taken[4], uint16_t validBit, int32_t repeatTime, NPU_SITE)
{
    NPU_REQUIRE_ROUTINE(MrgSort, T);
    const MrgSort4Info params(lengths, isExhaustedSuspension, validBit, repeatTime);
    if constexpr (npupool::SORTS_PROPOSALS)
        MrgSort4(dst, lists, params, site);
    else
        MrgSort(dst, lists, params, site);
    for (int i = 0; isExhaustedSuspension && i < MRG_SORT_ELEMENT_LEN; i++)
        taken[i] = npu_merged_count(i);
}

template <typename T>
void Extract(npupool::Local<T> scores, npupool::Local<uint32_t> indices, npupool::Local<T> sorted,
             int32_t repeatTime, NPU_SITE)
{
    NPU_REQUIRE_ROUTINE(Extract, T);
    npu_extract_records(site, &scores.place, &indices.place, &sorted.place, repeatTime);
}

struct TopKInfo {
    int32_t outter = 1, inner, n;
};

/* clang-format off */
NPU_BOTH_FORMS(TopK, (typename T, bool isInitIndex = false, bool isHasfinish = false,
                      bool isReuseSrc = false, TopKMode mode = TopKMode::TOPK_NORMAL),
               (npupool::Local<T> values, npupool::Local<int32_t> indices, npupool::Local<T> src,
                npupool::Local<int32_t> srcIndices, npupool::Local<bool> finished),
               (int32_t k, const TopkTiling &, const TopKInfo &shape, bool isLargest = true,
                NPU_SITE),
               NPU_REQUIRE_ROUTINE(TopK, T);
               const npu_top_call call = {
                   {uint32_t(shape.outter), uint32_t(shape.n), uint32_t(shape.inner)}, uint32_t(k),
                   &values.place, &indices.place, &src.place,
                   isInitIndex ? &srcIndices.place : nullptr,
                   isHasfinish ? &finished.place : nullptr,
                   isLargest, mode == TopKMode::TOPK_NSMALL};
               npu_top(site, options, &call))
/* clang-format on */

} // namespace AscendC

#endif
