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
    constexpr DataCopyExtParams() = default;
    constexpr DataCopyExtParams(uint16_t count, uint32_t length, uint32_t srcBetween,
                                uint32_t dstBetween, uint32_t reserved)
        : blockCount(count), blockLen(length), srcStride(srcBetween), dstStride(dstBetween),
          rsv(reserved)
    {
    }

    uint16_t blockCount = 1;
    uint32_t blockLen = 0, srcStride = 0, dstStride = 0, rsv = 0;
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

#define NPU_DATA_COPY(Destination, Source)                                                         \
    template <typename T>                                                                          \
    void DataCopy(const Destination<T> &dst, const Source<T> &src, uint32_t count, NPU_SITE)       \
    {                                                                                              \
        npu_copy_elements(site, &dst.place, &src.place, count);                                    \
    }                                                                                              \
    template <typename T>                                                                          \
    void DataCopy(const Destination<T> &dst, const Source<T> &src, const DataCopyParams &params,   \
                  NPU_SITE)                                                                        \
    {                                                                                              \
        const npu_copy_shape shape = {params.blockCount, uint64_t(params.blockLen) * ONE_BLK_SIZE, \
                                      params.srcStride * ONE_BLK_SIZE,                             \
                                      params.dstStride * ONE_BLK_SIZE};                            \
        npu_copy_rows(site, &dst.place, &src.place, &shape);                                       \
    }

NPU_DATA_COPY(LocalTensor, GlobalTensor)
NPU_DATA_COPY(GlobalTensor, LocalTensor)

template <typename T>
void DataCopy(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count, NPU_SITE)
{
    npu_copy_elements(site, &dst.place, &src.place, count);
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
    npu_copy_local_blocks(site, &dst.place, &src.place, &blocks, NPU_UNIT_BLOCK);
}

/* Gaps are in bytes in global memory, and in blocks in local memory. */
#define NPU_DATA_COPY_PAD(Params, PadParams)                                                       \
    template <typename T>                                                                          \
    void DataCopyPad(const LocalTensor<T> &dst, const GlobalTensor<T> &src, const Params &params,  \
                     const PadParams &pad, NPU_SITE)                                               \
    {                                                                                              \
        NPU_REQUIRE_TYPE(DataCopyPad, T);                                                          \
        const npu_copy_shape shape = {params.blockCount, params.blockLen, params.srcStride,        \
                                      int64_t(params.dstStride) * ONE_BLK_SIZE};                   \
        const npu_padding padding = {pad.leftPadding, pad.rightPadding,                            \
                                     pad.isPad ? &pad.paddingValue : nullptr};                     \
        npu_copy_padded(site, &dst.place, &src.place, &shape, &padding);                           \
    }                                                                                              \
    template <typename T>                                                                          \
    void DataCopyPad(const GlobalTensor<T> &dst, const LocalTensor<T> &src, const Params &params,  \
                     NPU_SITE)                                                                     \
    {                                                                                              \
        NPU_REQUIRE_TYPE(DataCopyPad, T);                                                          \
        const npu_copy_shape shape = {params.blockCount, params.blockLen,                          \
                                      int64_t(params.srcStride) * ONE_BLK_SIZE, params.dstStride}; \
        npu_copy_padded(site, &dst.place, &src.place, &shape, nullptr);                            \
    }

NPU_DATA_COPY_PAD(DataCopyExtParams, DataCopyPadExtParams<T>)
NPU_DATA_COPY_PAD(DataCopyParams, DataCopyPadParams)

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
    if constexpr (mode == PaddingMode::Compact)
        npu_copy_rows(site, &dst.place, &src.place, &packed);
    else
        DataCopyPad(dst, src, params, pad, site);
}

template <typename T, PaddingMode mode>
void DataCopyPad(const GlobalTensor<T> &dst, const LocalTensor<T> &src,
                 const DataCopyExtParams &params, NPU_SITE)
{
    const npu_copy_shape packed = {params.blockCount, params.blockLen, 0, params.dstStride};
    if constexpr (mode == PaddingMode::Compact)
        npu_copy_rows(site, &dst.place, &src.place, &packed);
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
