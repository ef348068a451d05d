/* High-level functions of each element. The model brings its own temporary space. */
#ifndef ASCENDC_MATHS_H
#define ASCENDC_MATHS_H

#include "../npupool/routines.h"
#include "tensor.h"

#define NPU_FUNCTION(name)                                                                         \
    template <typename T, bool isReuseSource = false>                                              \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count, NPU_SITE)      \
    {                                                                                              \
        static_assert(SupportType<T, half, float>(),                                               \
                      #name " takes only half and float; " #name " 只支持 half 和 float");         \
        npu_apply(site, NPU_FUNCTION_##name, &dst.place, &src.place, count);                       \
    }                                                                                              \
    template <typename T, bool isReuseSource = false>                                              \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, NPU_SITE)                      \
    {                                                                                              \
        name(dst, src, src.GetSize(), site);                                                       \
    }                                                                                              \
    template <typename T, bool isReuseSource = false>                                              \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<uint8_t> &,  \
              uint32_t count, NPU_SITE)                                                            \
    {                                                                                              \
        name(dst, src, count, site);                                                               \
    }                                                                                              \
    template <typename T, bool isReuseSource = false>                                              \
    void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<uint8_t> &,  \
              NPU_SITE)                                                                            \
    {                                                                                              \
        name(dst, src, site);                                                                      \
    }

namespace AscendC
{

NPU_FUNCTION(Sigmoid)
NPU_FUNCTION(Sinh)
NPU_FUNCTION(Tanh)

} // namespace AscendC

#endif
