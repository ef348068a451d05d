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

template <typename T, bool isSetMask = true>
void ShiftRight(const LocalTensor<T> &dst, const LocalTensor<T> &src, const T &scalar,
                NPU_REPEAT_PARAMETERS(UnaryRepeatParams), bool roundEn, NPU_SITE)
{
    NPU_ISSUE_VECTOR(ShiftRight, T, mask.repeated(repeatTime, isSetMask), {&dst.place, &src.place},
                     NPU_UNARY_STRIDES, &scalar, roundEn && std::is_signed_v<T>);
}

} // namespace AscendC

#endif
