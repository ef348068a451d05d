/* Operators on whole tensors, as in `sum = a + b`. The assignment does the work. */
#ifndef ASCENDC_TENSOR_OPERATORS_H
#define ASCENDC_TENSOR_OPERATORS_H

#include "arithmetic.h"
#include "compare.h"

namespace npupool
{

/* An operator cannot have a default argument, so its right side brings the caller's line. */
template <typename T>
struct RightSide {
    using Type = RightSide;
    RightSide(const AscendC::LocalTensor<T> &given, Site caller = Site())
        : tensor(given), site(caller)
    {
    }
    AscendC::LocalTensor<T> tensor;
    Site site;
};

} // namespace npupool

#define NPU_TENSOR_OPERATOR(symbol, name, ...)                                                     \
    template <typename T>                                                                          \
    auto operator symbol(const LocalTensor<T> &a, typename npupool::RightSide<T>::Type b)          \
    {                                                                                              \
        auto compute = [=](const auto &dst) { name(dst, a, b.tensor, __VA_ARGS__, b.site); };      \
        return npupool::Expression<decltype(compute)>{compute};                                    \
    }

namespace AscendC
{

NPU_TENSOR_OPERATOR(+, Add, dst.GetSize())
NPU_TENSOR_OPERATOR(-, Sub, dst.GetSize())
NPU_TENSOR_OPERATOR(*, Mul, dst.GetSize())
NPU_TENSOR_OPERATOR(/, Div, dst.GetSize())
NPU_TENSOR_OPERATOR(&, And, dst.GetSize())
NPU_TENSOR_OPERATOR(|, Or, dst.GetSize())
NPU_TENSOR_OPERATOR(<, Compare, CMPMODE::LT, a.GetSize())
NPU_TENSOR_OPERATOR(>, Compare, CMPMODE::GT, a.GetSize())
NPU_TENSOR_OPERATOR(<=, Compare, CMPMODE::LE, a.GetSize())
NPU_TENSOR_OPERATOR(>=, Compare, CMPMODE::GE, a.GetSize())
NPU_TENSOR_OPERATOR(==, Compare, CMPMODE::EQ, a.GetSize())
NPU_TENSOR_OPERATOR(!=, Compare, CMPMODE::NE, a.GetSize())

} // namespace AscendC

#endif
