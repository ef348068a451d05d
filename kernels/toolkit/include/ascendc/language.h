/* What the vendor's compiler builds in: qualifiers, and names that need no include. */
#ifndef ASCENDC_LANGUAGE_H
#define ASCENDC_LANGUAGE_H

#include <stddef.h>
#include <stdint.h>
/* Kernels for a card may define INT_MAX themselves. */
#if defined(ASCENDC_CPU_DEBUG) || defined(__CCE_KT_TEST__)
#include <limits.h>
#endif

#include <tuple>
#include <type_traits>

#include "../npupool/address_spaces.h"
#include "../npupool/core.h"

/*
 * npu-cc reads a source as NPUPOOL_HOST and as NPUPOOL_DEVICE. With neither, this is the vendor's
 * `cpu` mode: ordinary C++, which any compiler takes.
 */
#ifdef NPUPOOL_FRONT_END
#define NPU_MARK(...) __attribute__((annotate(__VA_ARGS__)))
#else
#define NPU_MARK(...)
#endif

#if defined(NPUPOOL_DEVICE)
#define NPU_SPACE(name) address_space(NPU_SPACE_##name)
#else
#define NPU_SPACE(name)
#endif

#define __aicore__ NPU_MARK("aicore")
#define __global__ NPU_MARK("global")
#define __host__ NPU_MARK("host")
#define __host_aicore__ __host__ __aicore__
#define __mix__(cube_cores, vector_cores) NPU_MARK("cores", cube_cores, vector_cores)
#define __vector__ __mix__(0, 1)
#define __cube__ __mix__(1, 0)
#define __schedmode__(mode)

/* The host sees no chip's macros, so it may read a branch that is meant for the 950. */
#ifdef NPUPOOL_HOST
#define __simd_vf__ __aicore__
#define __simd_callee__ __aicore__
#define __simt_vf__ __aicore__
#define __simt_callee__ __aicore__
#endif

#ifdef NPUPOOL_FRONT_END
#define __gm__ __attribute__((NPU_SPACE(GM)))
#define __ubuf__ __attribute__((NPU_SPACE(UB)))
#define __cbuf__ __attribute__((NPU_SPACE(L1)))
#define __ca__ __attribute__((NPU_SPACE(L0A)))
#define __cb__ __attribute__((NPU_SPACE(L0B)))
#define __cc__ __attribute__((NPU_SPACE(L0C)))
#define __fbuf__ __attribute__((NPU_SPACE(FIXPIPE)))
#define __ssbuf__ __attribute__((NPU_SPACE(SCALAR_BUFFER)))
#else
#define __gm__
#define __ubuf__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__
#define __ssbuf__
#endif

#define __BLOCK_LOCAL__
#define __kfc_workspace__
#define __inout_pipe__(...)
#define __forceinline__ inline

#define GM_ADDR __gm__ uint8_t *

/* The host has no __CCE_AICORE__, so these headers go by a macro of their own. */
#ifndef NPUPOOL_AICORE
#ifndef __CCE_AICORE__
#define __CCE_AICORE__ 220
#endif
#ifndef __NPU_ARCH__
#define __NPU_ARCH__ 2201
#endif
#define NPUPOOL_AICORE __CCE_AICORE__
#endif

#ifndef likely
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif

namespace std
{
using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t;
}

namespace npupool
{

/* Kernels are compiled without optimisation, in which a scalar loop would be mostly calls. */
#define NPU_INLINE __attribute__((always_inline))

/* As a default argument, this is the caller's own line. */
struct Site : npu_site {
    NPU_INLINE explicit constexpr Site(const char *caller_file = __builtin_FILE(),
                                       int caller_line = __builtin_LINE())
        : npu_site{caller_file, caller_line}
    {
    }
};

/* These are as general as can be, so that a project's own function of the same name wins. */
namespace builtins
{

template <typename A, typename B, typename = std::enable_if_t<std::is_convertible_v<A, float>>>
constexpr auto min(A a, B b)
{
    return b < a ? b : a;
}

template <typename A, typename B, typename = std::enable_if_t<std::is_convertible_v<A, float>>>
constexpr auto max(A a, B b)
{
    return a < b ? b : a;
}

template <typename T, typename... None>
constexpr T abs(T value, None...)
{
    return value < T(0) ? T(-value) : value;
}

template <typename T, typename... None>
auto sqrt(T value, None...)
{
    if constexpr (std::is_integral_v<T>)
        return static_cast<int64_t>(__builtin_sqrt(static_cast<double>(value)));
    else
        return __builtin_sqrtf(static_cast<float>(value));
}

} // namespace builtins
} // namespace npupool

using namespace npupool::builtins;

#define NPU_SITE ::npupool::Site site = ::npupool::Site()
/* Takes the brackets off a macro's argument. */
#define NPU_LIST(...) __VA_ARGS__

namespace AscendC
{

/* The values of g_coreType. */
constexpr int32_t MIX = 0, AIC = 1, AIV = 2;

constexpr int32_t ONE_BLK_SIZE = 32;
constexpr int32_t DEFAULT_C0_SIZE = 32;
constexpr int32_t ONE_REPEAT_BYTE_SIZE = 256;
constexpr int32_t DEFAULT_BLK_NUM = 8;
constexpr int32_t DEFAULT_BLK_STRIDE = 1;
constexpr int32_t DEFAULT_REPEAT_STRIDE = 8;
constexpr int32_t MAX_REPEAT_TIMES = 255;
constexpr int32_t BLOCK_CUBE = 16;
constexpr int32_t ONE_BYTE_BIT_SIZE = 8;

template <typename A, typename B>
using IsSameType = std::is_same<A, B>;

template <bool condition, typename IfTrue, typename IfFalse>
using Conditional = std::conditional<condition, IfTrue, IfFalse>;

template <typename T, typename... Choices>
constexpr bool SupportType()
{
    return (std::is_same_v<T, Choices> || ...);
}

namespace Std
{
using npupool::builtins::abs, npupool::builtins::max, npupool::builtins::min,
    npupool::builtins::sqrt;
using std::bool_constant, std::false_type, std::integral_constant, std::true_type;
using std::conditional, std::conditional_t, std::enable_if, std::enable_if_t;
using std::forward, std::get, std::make_tuple, std::tuple, std::tuple_element, std::tuple_size;
using std::is_base_of, std::is_base_of_v, std::is_convertible, std::is_convertible_v;
using std::is_floating_point, std::is_floating_point_v, std::is_integral, std::is_integral_v;
using std::is_same, std::is_same_v, std::remove_cv_t, std::remove_reference_t;
} // namespace Std

} // namespace AscendC

#endif
