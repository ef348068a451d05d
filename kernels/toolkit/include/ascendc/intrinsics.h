/* The compiler's intrinsics, which take raw pointers. Each is a call of the C++ API. */
#ifndef ASCENDC_INTRINSICS_H
#define ASCENDC_INTRINSICS_H

#include "arithmetic.h"
#include "copy.h"
#include "gather.h"
#include "reduce.h"
#include "sync.h"
#include "system.h"

namespace npupool
{

template <typename T>
AscendC::LocalTensor<T> local_at(const __ubuf__ T *address)
{
    AscendC::LocalTensor<T> tensor;
    tensor.place = npu_tensor_at(NPU_UB, reinterpret_cast<uint64_t>(address), dtype_of<T>);
    return tensor;
}

inline AscendC::LocalTensor<uint8_t> local_bytes(const __ubuf__ void *address)
{
    return local_at(static_cast<const __ubuf__ uint8_t *>(address));
}

inline AscendC::GlobalTensor<uint8_t> global_bytes(const __gm__ void *address)
{
    AscendC::GlobalTensor<uint8_t> tensor;
    tensor.SetGlobalBuffer((__gm__ uint8_t *)address);
    return tensor;
}

#define NPU_POINTER_TO_local __ubuf__ void *
#define NPU_POINTER_TO_global __gm__ void *

/* A number that takes its type from the pointers beside it. */
template <typename T>
using Number = std::common_type_t<T>;

} // namespace npupool

namespace npupool::builtins
{

/* Returns the pointer to this byte of the unified buffer. */
inline uint64_t get_imm(uint64_t offset)
{
    const npu_tensor place = npu_tensor_at(NPU_UB, offset, NPU_UINT8);
    return npu_local_pointer(&place);
}

inline int64_t get_subblockid()
{
    return AscendC::GetSubBlockIdx();
}

inline int64_t get_subblockdim()
{
    return AscendC::GetSubBlockNum();
}

inline constexpr auto &set_mask_norm = AscendC::SetMaskNorm;
inline void set_mask_count(NPU_SITE)
{
    AscendC::SetMaskCount(site);
}

inline void set_vector_mask(uint64_t high, uint64_t low)
{
    npu_set_mask(low, high);
}

inline void set_atomic_none()
{
    npu_set_atomic_operation(NPU_OP_DataCopy);
}

inline void set_atomic_add()
{
    npu_set_atomic_operation(NPU_OP_Add);
}

inline void set_atomic_f32()
{
    npu_set_atomic_type(NPU_FLOAT32);
}

inline void set_atomic_f16()
{
    npu_set_atomic_type(NPU_FLOAT16);
}

/* Bits 4 and 5 hold the mode, and bits 8 to 11 the flag's id. */
inline void ffts_cross_core_sync(pipe_t pipe, uint64_t config, NPU_SITE)
{
    npu_set_core_flag(site, config >> 4 & 3, npu_pipe(pipe), config >> 8 & 15);
}

inline void wait_flag_dev(uint64_t id, NPU_SITE)
{
    npu_wait_core_flag(site, NPU_PIPE_S, id);
}

/* Lengths and gaps are in blocks. The third parameter is reserved. */
#define NPU_COPY_INTRINSIC(name, to, from)                                                         \
    inline void name(NPU_POINTER_TO_##to dst, const NPU_POINTER_TO_##from src, uint8_t,            \
                     uint16_t rows, uint16_t length, uint16_t srcGap, uint16_t dstGap, NPU_SITE)   \
    {                                                                                              \
        AscendC::DataCopy(to##_bytes(dst), from##_bytes(src),                                      \
                          AscendC::DataCopyParams(rows, length, srcGap, dstGap), site);            \
    }

NPU_COPY_INTRINSIC(copy_gm_to_ubuf, local, global)
NPU_COPY_INTRINSIC(copy_ubuf_to_gm, global, local)
NPU_COPY_INTRINSIC(copy_ubuf_to_ubuf, local, local)

/* These are DataCopyPad, so lengths and global gaps are in bytes. The suffix gives T's width. */
#define NPU_PADDED_COPY_INTRINSICS(suffix)                                                         \
    template <typename T>                                                                          \
    void copy_gm_to_ubuf_align_##suffix(__ubuf__ T *dst, const __gm__ void *src, uint8_t,          \
                                        uint16_t rows, uint32_t bytes, uint8_t left,               \
                                        uint8_t right, uint32_t srcGap, uint32_t dstGap, NPU_SITE) \
    {                                                                                              \
        AscendC::DataCopyPad(local_at(dst), global_bytes(src).ReinterpretCast<T>(),                \
                             AscendC::DataCopyExtParams(rows, bytes, srcGap, dstGap, 0),           \
                             AscendC::DataCopyPadExtParams<T>(false, left, right, 0), site);       \
    }                                                                                              \
    template <typename T>                                                                          \
    void copy_ubuf_to_gm_align_##suffix(__gm__ void *dst, const __ubuf__ T *src, uint8_t,          \
                                        uint16_t rows, uint32_t bytes, uint8_t, uint8_t,           \
                                        uint32_t srcGap, uint32_t dstGap, NPU_SITE)                \
    {                                                                                              \
        AscendC::DataCopyPad(global_bytes(dst).ReinterpretCast<T>(), local_at(src),                \
                             AscendC::DataCopyExtParams(rows, bytes, srcGap, dstGap, 0), site);    \
    }

NPU_PADDED_COPY_INTRINSICS(b8)
NPU_PADDED_COPY_INTRINSICS(b16)
NPU_PADDED_COPY_INTRINSICS(b32)

/* Each defines a call by repeats, which has the core's mask. The C API has the same ones. */
#define NPU_BY_REPEATS(name, Call, parameters, arguments, Strides, stride_parameters, strides)     \
    template <typename T>                                                                          \
    void name(NPU_LIST parameters, uint8_t repeats, NPU_LIST stride_parameters, NPU_SITE)          \
    {                                                                                              \
        AscendC::Call(NPU_LIST arguments, ::npupool::Mask::of_core(), repeats,                     \
                      AscendC::Strides strides, site);                                             \
    }

/* clang-format off */
#define NPU_TWO_POINTERS(define, name, Call)                                                       \
    define(name, Call, (__ubuf__ T *dst, const __ubuf__ T *src0, const __ubuf__ T *src1),                                     \
           (npupool::local_at(dst), npupool::local_at(src0), npupool::local_at(src1)),             \
           BinaryRepeatParams,                                                                     \
           (uint8_t dstBlock, uint8_t src0Block, uint8_t src1Block,                                \
            uint8_t dstRepeat, uint8_t src0Repeat, uint8_t src1Repeat),                            \
           (dstBlock, src0Block, src1Block, dstRepeat, src0Repeat, src1Repeat))
#define NPU_ONE_SOURCE(define, name, Call, parameters, arguments)                                  \
    define(name, Call, parameters, arguments, UnaryRepeatParams,                                   \
           (uint16_t dstBlock, uint16_t srcBlock, uint16_t dstRepeat, uint16_t srcRepeat),         \
           (dstBlock, srcBlock, dstRepeat, srcRepeat))
#define NPU_ONE_POINTER(define, name, Call)                                                        \
    NPU_ONE_SOURCE(define, name, Call, (__ubuf__ T *dst, const __ubuf__ T *src),                                     \
                   (npupool::local_at(dst), npupool::local_at(src)))
#define NPU_POINTER_AND_SCALAR(define, name, Call)                                                 \
    NPU_ONE_SOURCE(define, name, Call, (__ubuf__ T *dst, const __ubuf__ T *src, npupool::Number<T> value),           \
                   (npupool::local_at(dst), npupool::local_at(src), value))

NPU_TWO_POINTERS(NPU_BY_REPEATS, vadd, Add)
NPU_TWO_POINTERS(NPU_BY_REPEATS, vsub, Sub)
NPU_TWO_POINTERS(NPU_BY_REPEATS, vmul, Mul)
NPU_TWO_POINTERS(NPU_BY_REPEATS, vdiv, Div)
NPU_TWO_POINTERS(NPU_BY_REPEATS, vmax, Max)
NPU_TWO_POINTERS(NPU_BY_REPEATS, vmin, Min)
NPU_TWO_POINTERS(NPU_BY_REPEATS, vmla, MulAddDst)
NPU_ONE_POINTER(NPU_BY_REPEATS, vabs, Abs)
NPU_ONE_POINTER(NPU_BY_REPEATS, vexp, Exp)
NPU_ONE_POINTER(NPU_BY_REPEATS, vln, Ln)
NPU_ONE_POINTER(NPU_BY_REPEATS, vrelu, Relu)
NPU_ONE_POINTER(NPU_BY_REPEATS, vsqrt, Sqrt)
NPU_POINTER_AND_SCALAR(NPU_BY_REPEATS, vadds, Adds)
NPU_POINTER_AND_SCALAR(NPU_BY_REPEATS, vmuls, Muls)
NPU_POINTER_AND_SCALAR(NPU_BY_REPEATS, vaxpy, Axpy)
/* clang-format on */

template <typename T>
void vector_dup(__ubuf__ T *dst, Number<T> value, uint8_t repeats, uint16_t dstBlock, uint16_t,
                uint16_t dstRepeat, uint16_t, NPU_SITE)
{
    AscendC::Duplicate(local_at(dst), value, Mask::of_core(), repeats, dstBlock, dstRepeat, site);
}

template <typename T>
void vcadd(__ubuf__ T *dst, const __ubuf__ T *src, uint8_t repeats, uint16_t dstRepeat,
           uint16_t srcBlock, uint16_t srcRepeat, bool accumulates, NPU_SITE)
{
    if (accumulates)
        npu_report_unsupported("vcadd into its accumulator");
    AscendC::WholeReduceSum(local_at(dst), local_at(src), Mask::of_core(), repeats, dstRepeat,
                            srcBlock, srcRepeat, AscendC::ReduceOrder::ORDER_ONLY_VALUE, site);
}

/* The offsets count bytes from `base`, which is an address in the unified buffer. */
template <typename T>
void vgather(__ubuf__ T *dst, const __ubuf__ uint32_t *offsets, uint32_t base, uint16_t dstRepeat,
             uint8_t repeats, NPU_SITE)
{
    AscendC::Gather(local_at(dst), local_at(reinterpret_cast<const __ubuf__ T *>(uintptr_t{base})),
                    local_at(offsets), 0, Mask::of_core(), repeats, dstRepeat, site);
}

/* Pattern 0 takes its bits from memory. */
template <typename T>
void vreducev2(__ubuf__ T *dst, const __ubuf__ T *src, const __ubuf__ Number<T> *bits,
               uint16_t repeats, uint8_t srcBlock, uint8_t pattern, uint16_t srcRepeat,
               uint8_t bitsRepeat, NPU_SITE)
{
    const AscendC::GatherMaskParams params(srcBlock, repeats, srcRepeat, bitsRepeat);
    uint64_t count = npu_get(NPU_MASK_COUNT), kept;
    using Word = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;
    if (pattern == 0)
        AscendC::GatherMask(local_at(dst), local_at(src), local_at((__ubuf__ Word *)bits),
                            count > 0, count, params, kept, site);
    else
        AscendC::GatherMask(local_at(dst), local_at(src), pattern, count > 0, count, params, kept,
                            site);
}

} // namespace npupool::builtins

#endif
