/* Sorting and merging, of scores with indices and of region proposals. */
#ifndef ASCENDC_SORT_H
#define ASCENDC_SORT_H

#include "vector_call.h"

namespace AscendC
{

constexpr int MRG_SORT_ELEMENT_LEN = 4;

template <typename T>
struct MrgSortSrcList {
    MrgSortSrcList() = default;
    MrgSortSrcList(const LocalTensor<T> &first, const LocalTensor<T> &second,
                   const LocalTensor<T> &third, const LocalTensor<T> &fourth)
        : src1(first), src2(second), src3(third), src4(fourth)
    {
    }

    LocalTensor<T> src1, src2, src3, src4;
};

struct MrgSort4Info {
    MrgSort4Info() = default;
    MrgSort4Info(const uint16_t *lengths, bool stops, uint16_t lists, uint16_t repeats)
        : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
          ifExhaustedSuspension(stops), validBit(lists), repeatTimes(repeats)
    {
    }

    uint16_t elementLengths[MRG_SORT_ELEMENT_LEN] = {};
    bool ifExhaustedSuspension = false;
    uint16_t validBit = 0;
    uint8_t repeatTimes = 1;
};

template <typename T>
void Sort32(const LocalTensor<T> &dst, const LocalTensor<T> &scores,
            const LocalTensor<uint32_t> &indices, int32_t repeatTime, NPU_SITE)
{
    NPU_REQUIRE_TYPE(Sort32, T);
    npu_sort_groups(site, &dst.place, &scores.place, &indices.place, repeatTime);
}

template <typename T>
void RpSort16(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t repeatTime, NPU_SITE)
{
    NPU_REQUIRE_TYPE(RpSort16, T);
    npu_sort_groups(site, &dst.place, &src.place, nullptr, repeatTime);
}

#define NPU_MERGE(name)                                                                            \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const MrgSortSrcList<T> &src, const MrgSort4Info &params, \
              NPU_SITE)                                                                            \
    {                                                                                              \
        NPU_REQUIRE_TYPE(name, T);                                                                 \
        const npu_merge_call call = {                                                              \
            NPU_OP_##name,                                                                         \
            &dst.place,                                                                            \
            {&src.src1.place, &src.src2.place, &src.src3.place, &src.src4.place},                  \
            params.elementLengths,                                                                 \
            params.validBit,                                                                       \
            params.ifExhaustedSuspension,                                                          \
            params.repeatTimes};                                                                   \
        npu_merge_lists(site, &call);                                                              \
    }

NPU_MERGE(MrgSort)
NPU_MERGE(MrgSort4)

inline void GetMrgSortResult(uint16_t &first, uint16_t &second, uint16_t &third, uint16_t &fourth,
                             NPU_SITE)
{
    npu_check_merge_result(site);
    first = npu_merged_count(0);
    second = npu_merged_count(1);
    third = npu_merged_count(2);
    fourth = npu_merged_count(3);
}

#define NPU_PROPOSAL_FIELD(name, proposals, values)                                                \
    template <typename T>                                                                          \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t repeatTime,            \
              int32_t field, NPU_SITE)                                                             \
    {                                                                                              \
        NPU_REQUIRE_TYPE(name, T);                                                                 \
        npu_move_proposal_field(site, NPU_OP_##name, &proposals.place, &values.place, repeatTime,  \
                                field);                                                            \
    }

NPU_PROPOSAL_FIELD(ProposalConcat, dst, src)
NPU_PROPOSAL_FIELD(ProposalExtract, src, dst)

} // namespace AscendC

#endif
