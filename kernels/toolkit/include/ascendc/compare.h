/* Compare, which writes one bit for each lane, and Select, which reads them. */
#ifndef ASCENDC_COMPARE_H
#define ASCENDC_COMPARE_H

#include "vector_call.h"

/* The old name. */
#define CompareScalar Compares

namespace AscendC
{

enum class CMPMODE : uint8_t {
    LT = NPU_COMPARE_LT,
    GT = NPU_COMPARE_GT,
    EQ = NPU_COMPARE_EQ,
    LE = NPU_COMPARE_LE,
    GE = NPU_COMPARE_GE,
    NE = NPU_COMPARE_NE,
};

enum class SELMODE : uint8_t {
    VSEL_CMPMASK_SPR = NPU_SELECT_SAME_BITS,
    VSEL_TENSOR_SCALAR_MODE = NPU_SELECT_SCALAR,
    VSEL_TENSOR_TENSOR_MODE = NPU_SELECT_TENSOR,
};

template <typename T, typename U>
void Compare(const LocalTensor<U> &dst, const LocalTensor<T> &src0, const LocalTensor<T> &src1,
             CMPMODE mode, uint32_t count, NPU_SITE)
{
    NPU_ISSUE_VECTOR(Compare, T, npupool::first(count), {&dst.place, &src0.place, &src1.place}, {},
                     nullptr, int(mode));
}

template <typename T, typename U, bool isSetMask = true>
void Compare(const LocalTensor<U> &dst, const LocalTensor<T> &src0, const LocalTensor<T> &src1,
             CMPMODE mode, NPU_REPEAT_PARAMETERS(BinaryRepeatParams), NPU_SITE)
{
    NPU_ISSUE_VECTOR(Compare, T, mask.repeated(repeatTime, isSetMask),
                     {&dst.place, &src0.place, &src1.place}, NPU_BINARY_STRIDES, nullptr,
                     int(mode));
}

template <typename T, bool isSetMask = true>
void Compare(const LocalTensor<T> &src0, const LocalTensor<T> &src1, CMPMODE mode,
             npupool::Mask mask, const BinaryRepeatParams &params, NPU_SITE)
{
    const npu_tensor bits = npu_compare_register();
    NPU_ISSUE_VECTOR(Compare, T, mask.repeated(1, isSetMask), {&bits, &src0.place, &src1.place},
                     NPU_BINARY_STRIDES, nullptr, int(mode));
}

template <typename T, typename U>
void Compares(const LocalTensor<U> &dst, const LocalTensor<T> &src, T scalar, CMPMODE mode,
              uint32_t count, NPU_SITE)
{
    NPU_ISSUE_VECTOR(Compares, T, npupool::first(count), {&dst.place, &src.place}, {}, &scalar,
                     int(mode));
}

template <typename T, typename U, bool isSetMask = true>
void Compares(const LocalTensor<U> &dst, const LocalTensor<T> &src, T scalar, CMPMODE mode,
              NPU_REPEAT_PARAMETERS(UnaryRepeatParams), NPU_SITE)
{
    NPU_ISSUE_VECTOR(Compares, T, mask.repeated(repeatTime, isSetMask), {&dst.place, &src.place},
                     NPU_UNARY_STRIDES, &scalar, int(mode));
}

template <typename T, typename U>
void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits, const LocalTensor<T> &src0,
            const LocalTensor<T> &src1, SELMODE mode, uint32_t count, NPU_SITE)
{
    NPU_ISSUE_VECTOR(Select, T, npupool::first(count), {&dst.place, &src0.place, &src1.place}, {},
                     nullptr, int(mode), &bits.place);
}

template <typename T, typename U>
void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits, const LocalTensor<T> &src0,
            T src1, SELMODE mode, uint32_t count, NPU_SITE)
{
    NPU_ISSUE_VECTOR(Select, T, npupool::first(count), {&dst.place, &src0.place}, {}, &src1,
                     int(mode), &bits.place);
}

template <typename T, typename U, bool isSetMask = true>
void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits, const LocalTensor<T> &src0,
            const LocalTensor<T> &src1, SELMODE mode, NPU_REPEAT_PARAMETERS(BinaryRepeatParams),
            NPU_SITE)
{
    NPU_ISSUE_VECTOR(Select, T, mask.repeated(repeatTime, isSetMask),
                     {&dst.place, &src0.place, &src1.place}, NPU_BINARY_STRIDES, nullptr, int(mode),
                     &bits.place);
}

template <typename T, typename U, bool isSetMask = true>
void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits, const LocalTensor<T> &src0,
            T src1, SELMODE mode, NPU_REPEAT_PARAMETERS(BinaryRepeatParams), NPU_SITE)
{
    NPU_ISSUE_VECTOR(Select, T, mask.repeated(repeatTime, isSetMask), {&dst.place, &src0.place},
                     NPU_BINARY_STRIDES, &src1, int(mode), &bits.place);
}

template <typename T, SELMODE mode>
void Select(const LocalTensor<T> &dst, const LocalTensor<T> &src0, const LocalTensor<T> &src1,
            uint32_t repeatTime, const BinaryRepeatParams &params, NPU_SITE)
{
    npu_tensor bits = npu_compare_register();
    /* In tensor mode the register holds the address of the bits. */
    if constexpr (mode == SELMODE::VSEL_TENSOR_TENSOR_MODE)
        bits = npu_tensor_at(NPU_UB, npu_compare_register_word(), NPU_UINT8);
    NPU_ISSUE_VECTOR(Select, T, {NPU_LANES_FROM_CORE, repeatTime},
                     {&dst.place, &src0.place, &src1.place}, NPU_BINARY_STRIDES, nullptr, int(mode),
                     &bits);
}

/* The register holds the scalar. */
template <typename T, typename U>
void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits, const LocalTensor<T> &src0,
            uint32_t repeatTime, const BinaryRepeatParams &params, NPU_SITE)
{
    NPU_ISSUE_VECTOR(Select, T, {NPU_LANES_FROM_CORE, repeatTime}, {&dst.place, &src0.place},
                     NPU_BINARY_STRIDES, npu_compare_register().address, NPU_SELECT_SCALAR,
                     &bits.place);
}

template <typename T>
void GetCmpMask(const LocalTensor<T> &dst, NPU_SITE)
{
    npu_move_compare_register(site, &dst.place, true);
}

template <typename T>
void SetCmpMask(const LocalTensor<T> &src, NPU_SITE)
{
    npu_move_compare_register(site, &src.place, false);
}

} // namespace AscendC

#endif
