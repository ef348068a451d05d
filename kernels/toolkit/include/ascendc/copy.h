/* DataCopy, DataCopyPad, Copy, and atomic stores. */
#ifndef ASCENDC_COPY_H
#define ASCENDC_COPY_H

#include "../npupool/cube.h"
#include "vector_call.h"

namespace AscendC
{

struct DataCopyParams {
    constexpr DataCopyParams() = default;
    constexpr DataCopyParams(uint16_t count, uint16_t length, uint16_t srcBetween,
                             uint16_t dstBetween)
        : blockCount(count), blockLen(length), srcStride(srcBetween), dstStride(dstBetween)
    {
    }

    uint16_t blockCount = 1, blockLen = 0;
    union {
        uint16_t srcStride = 0;
        uint16_t srcGap;
    };
    union {
        uint16_t dstStride = 0;
        uint16_t dstGap;
    };
};

struct DataCopyExtParams {
    using Stride = std::conditional_t<NPUPOOL_AICORE == 310, int64_t, uint32_t>;

    constexpr DataCopyExtParams() = default;
    constexpr DataCopyExtParams(uint16_t count, uint32_t length, Stride srcBetween,
                                Stride dstBetween, uint32_t reserved)
        : blockCount(count), blockLen(length), srcStride(srcBetween), dstStride(dstBetween),
          rsv(reserved)
    {
    }

    uint16_t blockCount = 1;
    uint32_t blockLen = 0;
    Stride srcStride = 0, dstStride = 0;
    uint32_t rsv = 0;
};

template <typename T>
struct DataCopyPadExtParams {
    DataCopyPadExtParams() = default;
    DataCopyPadExtParams(bool pads, uint8_t left, uint8_t right, T value)
        : isPad(pads), leftPadding(left), rightPadding(right), paddingValue(value)
    {
    }

    bool isPad = false;
    uint8_t leftPadding = 0, rightPadding = 0;
    T paddingValue = {};
};

/* Its value is a bit pattern, whatever the element type. */
using DataCopyPadParams = DataCopyPadExtParams<uint64_t>;

struct CopyRepeatParams {
    constexpr CopyRepeatParams() = default;
    constexpr CopyRepeatParams(uint16_t dstBlock, uint16_t srcBlock, uint16_t dstRepeat,
                               uint16_t srcRepeat)
        : dstStride(dstBlock), srcStride(srcBlock), dstRepeatSize(dstRepeat),
          srcRepeatSize(srcRepeat)
    {
    }

    uint16_t dstStride = 1, srcStride = 1, dstRepeatSize = 8, srcRepeatSize = 8;
};

} // namespace AscendC

namespace npupool
{

inline npu_copy_shape in_bytes(const AscendC::DataCopyParams &params)
{
    constexpr int64_t block = AscendC::ONE_BLK_SIZE;
    return {params.blockCount, uint64_t(params.blockLen * block), params.srcStride * block,
            params.dstStride * block};
}

/* A gap in blocks that would overflow is far out of range anyway. */
inline int64_t gap_in_bytes(int64_t blocks)
{
    return blocks < INT32_MIN || blocks > UINT32_MAX ? INT64_MAX : blocks * AscendC::ONE_BLK_SIZE;
}

} // namespace npupool

namespace AscendC
{

#define NPU_DATA_COPY(Destination, Source)                                                         \
    template <typename T>                                                                          \
    void DataCopy(const Destination<T> &dst, const Source<T> &src, uint32_t count, NPU_SITE)       \
    {                                                                                              \
        npu_data_copy(site, &dst.place, &src.place, count);                                        \
    }                                                                                              \
    template <typename T>                                                                          \
    void DataCopy(const Destination<T> &dst, const Source<T> &src, const DataCopyParams &params,   \
                  NPU_SITE)                                                                        \
    {                                                                                              \
        const npu_copy_shape shape = npupool::in_bytes(params);                                    \
        npu_data_copy_blocks(site, &dst.place, &src.place, &shape);                                \
    }

NPU_DATA_COPY(LocalTensor, GlobalTensor)
NPU_DATA_COPY(GlobalTensor, LocalTensor)

template <typename T>
void DataCopy(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count, NPU_SITE)
{
    npu_data_copy(site, &dst.place, &src.place, count);
}

template <typename T, typename U>
void DataCopy(const LocalTensor<T> &dst, const LocalTensor<U> &src, const DataCopyParams &params,
              NPU_SITE)
{
    static_assert(
        std::is_same_v<T, U> || (std::is_same_v<T, float> && sizeof(U) == 2),
        "DataCopy does not convert types, so use Cast; DataCopy 不做类型转换，请使用 Cast");
    const npu_copy_shape blocks = {params.blockCount, params.blockLen, params.srcStride,
                                   params.dstStride};
    const npu_copy_shape shape = npupool::in_bytes(params);
    if (std::is_same_v<T, U> && dst.place.memory == NPU_UB && src.place.memory == NPU_UB)
        npu_data_copy_blocks(site, &dst.place, &src.place, &shape);
    else
        npu_copy_local_blocks(site, &dst.place, &src.place, &blocks, NPU_UNIT_BLOCK);
}

/* Gaps are in bytes in global memory, and in blocks in local memory. */
#define NPU_DATA_COPY_PAD(Params, PadParams, form)                                                 \
    template <typename T>                                                                          \
    void DataCopyPad(const LocalTensor<T> &dst, const GlobalTensor<T> &src, const Params &params,  \
                     const PadParams &pad, NPU_SITE)                                               \
    {                                                                                              \
        NPU_REQUIRE_TYPE(DataCopyPad, T);                                                          \
        const npu_copy_shape shape = {params.blockCount, params.blockLen, params.srcStride,        \
                                      npupool::gap_in_bytes(params.dstStride)};                    \
        const npu_padding padding = {pad.leftPadding, pad.rightPadding,                            \
                                     pad.isPad ? &pad.paddingValue : nullptr};                     \
        npu_data_copy_pad(site, &dst.place, &src.place, &shape, &padding, form);                   \
    }                                                                                              \
    template <typename T>                                                                          \
    void DataCopyPad(const GlobalTensor<T> &dst, const LocalTensor<T> &src, const Params &params,  \
                     NPU_SITE)                                                                     \
    {                                                                                              \
        NPU_REQUIRE_TYPE(DataCopyPad, T);                                                          \
        const npu_copy_shape shape = {params.blockCount, params.blockLen,                          \
                                      npupool::gap_in_bytes(params.srcStride), params.dstStride};  \
        npu_data_copy_pad(site, &dst.place, &src.place, &shape, nullptr, form);                    \
    }

NPU_DATA_COPY_PAD(DataCopyExtParams, DataCopyPadExtParams<T>, NPU_PAD_BY_ELEMENT)
NPU_DATA_COPY_PAD(DataCopyParams, DataCopyPadParams, NPU_PAD_BY_PATTERN)

#if NPUPOOL_AICORE == 310
enum class PaddingMode : uint8_t {
    Normal,
    Compact /* Rows lie end to end in local memory. */
};

template <typename T, PaddingMode mode>
void DataCopyPad(const LocalTensor<T> &dst, const GlobalTensor<T> &src,
                 const DataCopyExtParams &params, const DataCopyPadExtParams<T> &pad, NPU_SITE)
{
    const npu_copy_shape packed = {params.blockCount, params.blockLen, params.srcStride, 0};
    const npu_padding padding = {0, 0, pad.isPad ? &pad.paddingValue : nullptr};
    if constexpr (mode == PaddingMode::Compact)
        npu_data_copy_pad(site, &dst.place, &src.place, &packed, &padding, NPU_PAD_AT_THE_END);
    else
        DataCopyPad(dst, src, params, pad, site);
}

template <typename T, PaddingMode mode>
void DataCopyPad(const GlobalTensor<T> &dst, const LocalTensor<T> &src,
                 const DataCopyExtParams &params, NPU_SITE)
{
    const npu_copy_shape packed = {params.blockCount, params.blockLen, 0, params.dstStride};
    if constexpr (mode == PaddingMode::Compact)
        npu_data_copy_pad(site, &dst.place, &src.place, &packed, nullptr, NPU_PAD_AT_THE_END);
    else
        DataCopyPad(dst, src, params, site);
}
#endif

template <typename T, TPosition position = TPosition::MAX>
void SetPadValue(T value)
{
    npu_set_pad_value(&value, sizeof value);
}

template <typename T, bool isSetMask = true>
void Copy(const LocalTensor<T> &dst, const LocalTensor<T> &src,
          NPU_REPEAT_PARAMETERS(CopyRepeatParams), NPU_SITE)
{
    NPU_ISSUE_VECTOR(
        Copy, T, mask.repeated(repeatTime, isSetMask), {&dst.place, &src.place},
        {{params.dstStride, params.dstRepeatSize}, {params.srcStride, params.srcRepeatSize}});
}

template <typename T, bool isSetMask = true>
void Copy(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count, NPU_SITE)
{
    NPU_ISSUE_VECTOR(Copy, T, npupool::first(count), {&dst.place, &src.place});
}

template <typename T>
void SetAtomicType()
{
    npu_set_atomic_type(npupool::dtype_of<T>);
}

#define NPU_SET_ATOMIC(name)                                                                       \
    template <typename T>                                                                          \
    void name()                                                                                    \
    {                                                                                              \
        NPU_REQUIRE_TYPE(name, T);                                                                 \
        SetAtomicType<T>();                                                                        \
        npu_set_atomic_operation(NPU_OP_##name);                                                   \
    }

NPU_SET_ATOMIC(SetAtomicAdd)
NPU_SET_ATOMIC(SetAtomicMax)
NPU_SET_ATOMIC(SetAtomicMin)

inline void DisableDmaAtomic()
{
    npu_set_atomic_operation(NPU_OP_DataCopy);
}

inline void SetAtomicNone()
{
    DisableDmaAtomic();
}

} // namespace AscendC

#endif
