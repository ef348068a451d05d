/* The C API's copies, flags and arithmetic, on raw pointers. Each is a call of the C++ API. */
#ifndef C_API_ASC_SIMD_H
#define C_API_ASC_SIMD_H

#include "../kernel_operator.h"

namespace npupool
{

template <typename T>
AscendC::LocalTensor<T> local_at(const T *address)
{
    AscendC::LocalTensor<T> tensor;
    tensor.place = npu_local_tensor(reinterpret_cast<uint64_t>(address), dtype_of<T>);
    return tensor;
}

inline AscendC::LocalTensor<uint8_t> local_bytes(const void *address)
{
    return local_at(static_cast<const uint8_t *>(address));
}

inline AscendC::GlobalTensor<uint8_t> global_bytes(const void *address)
{
    AscendC::GlobalTensor<uint8_t> tensor;
    tensor.SetGlobalBuffer(static_cast<uint8_t *>(const_cast<void *>(address)));
    return tensor;
}

/* A number that takes its type from the pointers beside it. */
template <typename T>
using Number = std::common_type_t<T>;

} // namespace npupool

inline void asc_init()
{
    AscendC::InitSocState();
}

inline int64_t asc_get_block_idx()
{
    return get_block_idx();
}

inline int64_t asc_get_block_num()
{
    return get_block_num();
}

inline void asc_sync_pipe(pipe_t pipe, NPU_SITE)
{
    pipe_barrier(pipe, site);
}

inline void asc_sync(NPU_SITE)
{
    pipe_barrier(PIPE_ALL, site);
}

inline void asc_sync_notify(pipe_t from, pipe_t to, event_t id, NPU_SITE)
{
    set_flag(from, to, id, site);
}

inline void asc_sync_wait(pipe_t from, pipe_t to, event_t id, NPU_SITE)
{
    wait_flag(from, to, id, site);
}

/* Lengths and gaps are in blocks. */
#define NPU_C_COPY(name, to, from)                                                                 \
    inline void name(void *dst, const void *src, uint32_t bytes, NPU_SITE)                         \
    {                                                                                              \
        AscendC::DataCopy(npupool::to##_bytes(dst), npupool::from##_bytes(src), bytes, site);      \
    }                                                                                              \
    inline void name(void *dst, const void *src, uint16_t rows, uint16_t length, uint16_t srcGap,  \
                     uint16_t dstGap, NPU_SITE)                                                    \
    {                                                                                              \
        AscendC::DataCopy(npupool::to##_bytes(dst), npupool::from##_bytes(src),                    \
                          AscendC::DataCopyParams(rows, length, srcGap, dstGap), site);            \
    }                                                                                              \
    inline void name##_sync(void *dst, const void *src, uint32_t bytes, NPU_SITE)                  \
    {                                                                                              \
        name(dst, src, bytes, site);                                                               \
        asc_sync(site);                                                                            \
    }

NPU_C_COPY(asc_copy_gm2ub, local, global)
NPU_C_COPY(asc_copy_ub2gm, global, local)

/* Defines a call by count, the same with a barrier, and one by repeats, which has the core's mask.
 */
#define NPU_C_VECTOR(name, Call, parameters, arguments, Strides, stride_parameters, strides)       \
    template <typename T>                                                                          \
    void name(NPU_LIST parameters, uint32_t count, NPU_SITE)                                       \
    {                                                                                              \
        AscendC::Call(NPU_LIST arguments, count, site);                                            \
    }                                                                                              \
    template <typename T>                                                                          \
    void name##_sync(NPU_LIST parameters, uint32_t count, NPU_SITE)                                \
    {                                                                                              \
        AscendC::Call(NPU_LIST arguments, count, site);                                            \
        asc_sync(site);                                                                            \
    }                                                                                              \
    template <typename T>                                                                          \
    void name(NPU_LIST parameters, uint8_t repeats, NPU_LIST stride_parameters, NPU_SITE)          \
    {                                                                                              \
        AscendC::Call<T, false>(NPU_LIST arguments, AscendC::MASK_PLACEHOLDER, repeats,            \
                                AscendC::Strides strides, site);                                   \
    }

/* clang-format off */
#define NPU_C_BINARY(name, Call)                                                                   \
    NPU_C_VECTOR(name, Call, (T *dst, const T *src0, const T *src1),                               \
                 (npupool::local_at(dst), npupool::local_at(src0), npupool::local_at(src1)),       \
                 BinaryRepeatParams,                                                               \
                 (uint8_t dstBlock, uint8_t src0Block, uint8_t src1Block,                          \
                  uint8_t dstRepeat, uint8_t src0Repeat, uint8_t src1Repeat),                      \
                 (dstBlock, src0Block, src1Block, dstRepeat, src0Repeat, src1Repeat))
#define NPU_C_ONE_SOURCE(name, Call, parameters, arguments)                                        \
    NPU_C_VECTOR(name, Call, parameters, arguments, UnaryRepeatParams,                             \
                 (uint16_t dstBlock, uint16_t srcBlock, uint16_t dstRepeat, uint16_t srcRepeat),   \
                 (dstBlock, srcBlock, dstRepeat, srcRepeat))
#define NPU_C_UNARY(name, Call)                                                                    \
    NPU_C_ONE_SOURCE(name, Call, (T *dst, const T *src),                                           \
                     (npupool::local_at(dst), npupool::local_at(src)))
#define NPU_C_WITH_SCALAR(name, Call)                                                              \
    NPU_C_ONE_SOURCE(name, Call, (T *dst, const T *src, npupool::Number<T> value),                 \
                     (npupool::local_at(dst), npupool::local_at(src), value))

NPU_C_BINARY(asc_add, Add)
NPU_C_BINARY(asc_sub, Sub)
NPU_C_BINARY(asc_mul, Mul)
NPU_C_BINARY(asc_div, Div)
NPU_C_BINARY(asc_max, Max)
NPU_C_BINARY(asc_min, Min)
NPU_C_UNARY(asc_abs, Abs)
NPU_C_UNARY(asc_exp, Exp)
NPU_C_UNARY(asc_log, Ln)
NPU_C_UNARY(asc_relu, Relu)
NPU_C_UNARY(asc_sqrt, Sqrt)
NPU_C_WITH_SCALAR(asc_add_scalar, Adds)
NPU_C_WITH_SCALAR(asc_mul_scalar, Muls)
NPU_C_WITH_SCALAR(asc_max_scalar, Maxs)
NPU_C_WITH_SCALAR(asc_min_scalar, Mins)
NPU_C_WITH_SCALAR(asc_leakyrelu, LeakyRelu)
/* clang-format on */

#endif
