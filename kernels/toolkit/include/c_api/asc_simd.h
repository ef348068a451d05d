/* The C API's copies, flags and arithmetic, on raw pointers. Each is a call of the C++ API. */
#ifndef C_API_ASC_SIMD_H
#define C_API_ASC_SIMD_H

#include "../kernel_operator.h"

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
    inline void name(NPU_POINTER_TO_##to dst, const NPU_POINTER_TO_##from src, uint32_t bytes,     \
                     NPU_SITE)                                                                     \
    {                                                                                              \
        AscendC::DataCopy(npupool::to##_bytes(dst), npupool::from##_bytes(src), bytes, site);      \
    }                                                                                              \
    inline void name(NPU_POINTER_TO_##to dst, const NPU_POINTER_TO_##from src, uint16_t rows,      \
                     uint16_t length, uint16_t srcGap, uint16_t dstGap, NPU_SITE)                  \
    {                                                                                              \
        AscendC::DataCopy(npupool::to##_bytes(dst), npupool::from##_bytes(src),                    \
                          AscendC::DataCopyParams(rows, length, srcGap, dstGap), site);            \
    }                                                                                              \
    inline void name##_sync(NPU_POINTER_TO_##to dst, const NPU_POINTER_TO_##from src,              \
                            uint32_t bytes, NPU_SITE)                                              \
    {                                                                                              \
        name(dst, src, bytes, site);                                                               \
        asc_sync(site);                                                                            \
    }

NPU_C_COPY(asc_copy_gm2ub, local, global)
NPU_C_COPY(asc_copy_ub2gm, global, local)

/* Defines a call by count, the same with a barrier, and one by repeats. */
#define NPU_C_VECTOR(name, Call, parameters, arguments, ...)                                       \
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
    NPU_BY_REPEATS(name, Call, parameters, arguments, __VA_ARGS__)

NPU_TWO_POINTERS(NPU_C_VECTOR, asc_add, Add)
NPU_TWO_POINTERS(NPU_C_VECTOR, asc_sub, Sub)
NPU_TWO_POINTERS(NPU_C_VECTOR, asc_mul, Mul)
NPU_TWO_POINTERS(NPU_C_VECTOR, asc_div, Div)
NPU_TWO_POINTERS(NPU_C_VECTOR, asc_max, Max)
NPU_TWO_POINTERS(NPU_C_VECTOR, asc_min, Min)
NPU_ONE_POINTER(NPU_C_VECTOR, asc_abs, Abs)
NPU_ONE_POINTER(NPU_C_VECTOR, asc_exp, Exp)
NPU_ONE_POINTER(NPU_C_VECTOR, asc_log, Ln)
NPU_ONE_POINTER(NPU_C_VECTOR, asc_relu, Relu)
NPU_ONE_POINTER(NPU_C_VECTOR, asc_sqrt, Sqrt)
NPU_POINTER_AND_SCALAR(NPU_C_VECTOR, asc_add_scalar, Adds)
NPU_POINTER_AND_SCALAR(NPU_C_VECTOR, asc_mul_scalar, Muls)
NPU_POINTER_AND_SCALAR(NPU_C_VECTOR, asc_max_scalar, Maxs)
NPU_POINTER_AND_SCALAR(NPU_C_VECTOR, asc_min_scalar, Mins)
NPU_POINTER_AND_SCALAR(NPU_C_VECTOR, asc_leakyrelu, LeakyRelu)

#endif
