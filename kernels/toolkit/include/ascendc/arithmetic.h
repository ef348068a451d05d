/* Arithmetic, logic and shifts, lane by lane. */
#ifndef ASCENDC_ARITHMETIC_H
#define ASCENDC_ARITHMETIC_H

#include "vector_call.h"

/* The old name. */
#define FusedMulAddRelu MulAddRelu

namespace AscendC
{

NPU_UNARY(Exp)
NPU_UNARY(Ln)
NPU_UNARY(Sqrt)
NPU_UNARY(Rsqrt)
NPU_UNARY(Reciprocal)
NPU_UNARY(Abs)
NPU_UNARY(Neg)
NPU_UNARY(Relu)
NPU_UNARY(Not)

NPU_BINARY(Add, T)
NPU_BINARY(Sub, T)
NPU_BINARY(Mul, T)
NPU_BINARY(Div, T)
NPU_BINARY(Max, T)
NPU_BINARY(Min, T)
NPU_BINARY(And, T)
NPU_BINARY(Or, T)
NPU_BINARY(Prelu, T)
NPU_BINARY(FusedMulAdd, T)
NPU_BINARY(MulAddRelu, T)
NPU_BINARY(AddRelu, T)
NPU_BINARY(SubRelu, T)
NPU_BINARY(AbsSub, T)
NPU_BINARY(MulAddDst, U)
NPU_BINARY(AddReluCast, U)
NPU_BINARY(SubReluCast, U)
NPU_BINARY(MulCast, U)
NPU_BINARY(ExpSub, U)

NPU_WITH_SCALAR(Adds, T)
NPU_WITH_SCALAR(Subs, T)
NPU_WITH_SCALAR(Muls, T)
NPU_WITH_SCALAR(Divs, T)
NPU_WITH_SCALAR(Maxs, T)
NPU_WITH_SCALAR(Mins, T)
NPU_WITH_SCALAR(Ands, T)
NPU_WITH_SCALAR(Ors, T)
NPU_WITH_SCALAR(LeakyRelu, T)
NPU_WITH_SCALAR(ShiftLeft, T)
NPU_WITH_SCALAR(ShiftRight, T)
NPU_WITH_SCALAR(Axpy, U)

#if NPUPOOL_AICORE == 220 || NPUPOOL_AICORE == 300
#define NPU_LOGIC_AS_WORDS(name, T)                                                                \
    template <>                                                                                    \
    inline void name(const LocalTensor<T> &dst, const LocalTensor<T> &src0,                        \
                     const LocalTensor<T> &src1, int32_t count, npupool::Site site)                \
    {                                                                                              \
        const LocalTensor<uint16_t> to = dst.ReinterpretCast<uint16_t>(),                          \
                                    a = src0.ReinterpretCast<uint16_t>(),                          \
                                    b = src1.ReinterpretCast<uint16_t>();                          \
        NPU_ISSUE_VECTOR(name, uint16_t, npupool::first(count), {&to.place, &a.place, &b.place},   \
                         {}, nullptr, NPU_LOGIC_OF_WORDS);                                         \
    }

NPU_LOGIC_AS_WORDS(And, int32_t)
NPU_LOGIC_AS_WORDS(And, uint32_t)
NPU_LOGIC_AS_WORDS(And, int8_t)
NPU_LOGIC_AS_WORDS(And, uint8_t)
NPU_LOGIC_AS_WORDS(Or, int8_t)
NPU_LOGIC_AS_WORDS(Or, uint8_t)
NPU_LOGIC_AS_WORDS(Or, int32_t)
NPU_LOGIC_AS_WORDS(Or, uint32_t)
#endif

template <typename T, bool isSetMask = true>
void ShiftRight(const LocalTensor<T> &dst, const LocalTensor<T> &src, const T &scalar,
                NPU_REPEAT_PARAMETERS(UnaryRepeatParams), bool roundEn, NPU_SITE)
{
    NPU_ISSUE_VECTOR(ShiftRight, T, mask.repeated(repeatTime, isSetMask), {&dst.place, &src.place},
                     NPU_UNARY_STRIDES, &scalar, roundEn && std::is_signed_v<T>);
}

} // namespace AscendC

#endif
