/* Transpose and TransDataTo5HD. */
#ifndef ASCENDC_TRANSPOSE_H
#define ASCENDC_TRANSPOSE_H

#include "vector_call.h"

namespace AscendC
{

constexpr int32_t NCHW_CONV_ADDR_LIST_SIZE = 16;

enum class TransposeType : uint8_t {
    TRANSPOSE_TYPE_NONE,
    TRANSPOSE_ND2ND_B16,
    TRANSPOSE_NCHW2NHWC,
    TRANSPOSE_NHWC2NCHW,
};

struct TransposeParamsExt {
    uint16_t nSize = 0, cSize = 0, hSize = 0, wSize = 0;
    TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;

    constexpr TransposeParamsExt() = default;
    constexpr TransposeParamsExt(uint16_t n, uint16_t c, uint16_t h, uint16_t w, TransposeType type)
        : nSize(n), cSize(c), hSize(h), wSize(w), transposeType(type)
    {
    }
};

template <typename T>
void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src, NPU_SITE)
{
    static_assert(sizeof(T) == 2, "Transpose of a 16 by 16 block takes only 16-bit types; "
                                  "16×16 的 Transpose 只支持 16 位数据类型");
    const npu_transpose_call call = {&dst.place, &src.place, nullptr,    NPU_TRANSPOSE_SQUARE,
                                     1,          1,          BLOCK_CUBE, BLOCK_CUBE};
    npu_transpose(site, &call);
}

template <typename T>
void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
               const LocalTensor<uint8_t> &work, const TransposeParamsExt &params, NPU_SITE)
{
    NPU_REQUIRE_TYPE(Transpose, T);
    const npu_transpose_call call = {
        &dst.place,   &src.place,   &work.place,  npu_transpose_kind(params.transposeType),
        params.nSize, params.cSize, params.hSize, params.wSize};
    npu_transpose(site, &call);
}

struct TransDataTo5HDParams {
    bool dstHighHalf = false, srcHighHalf = false;
    uint8_t repeatTimes = 1;
    uint16_t dstRepStride = 0, srcRepStride = 0;

    constexpr TransDataTo5HDParams() = default;
    constexpr TransDataTo5HDParams(bool dstHigh, bool srcHigh, uint8_t repeats, uint16_t dstRepeat,
                                   uint16_t srcRepeat)
        : dstHighHalf(dstHigh), srcHighHalf(srcHigh), repeatTimes(repeats), dstRepStride(dstRepeat),
          srcRepStride(srcRepeat)
    {
    }
};

template <typename T>
void TransDataTo5HD(const uint64_t *dst, const uint64_t *src, const TransDataTo5HDParams &params,
                    NPU_SITE)
{
    NPU_REQUIRE_TYPE(TransDataTo5HD, T);
    npu_block_list to = {{}, params.dstRepStride, params.dstHighHalf};
    npu_block_list from = {{}, params.srcRepStride, params.srcHighHalf};
    __builtin_memcpy(to.addresses, dst, sizeof to.addresses);
    __builtin_memcpy(from.addresses, src, sizeof from.addresses);
    npu_transpose_blocks(site, npupool::dtype_of<T>, params.repeatTimes, &to, &from);
}

template <typename T>
void TransDataTo5HD(const LocalTensor<uint64_t> &dst, const LocalTensor<uint64_t> &src,
                    const TransDataTo5HDParams &params, NPU_SITE)
{
    TransDataTo5HD<T>(reinterpret_cast<uint64_t *>(dst.place.address),
                      reinterpret_cast<uint64_t *>(src.place.address), params, site);
}

template <typename T>
void TransDataTo5HD(const LocalTensor<T> (&dst)[NCHW_CONV_ADDR_LIST_SIZE],
                    const LocalTensor<T> (&src)[NCHW_CONV_ADDR_LIST_SIZE],
                    const TransDataTo5HDParams &params, NPU_SITE)
{
    uint64_t to[NCHW_CONV_ADDR_LIST_SIZE], from[NCHW_CONV_ADDR_LIST_SIZE];
    for (int i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; i++) {
        to[i] = dst[i].GetPhyAddr();
        from[i] = src[i].GetPhyAddr();
    }
    TransDataTo5HD<T>(to, from, params, site);
}

} // namespace AscendC

#endif
