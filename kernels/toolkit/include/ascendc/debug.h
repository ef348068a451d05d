/* printf, DumpTensor and assertions. */
#ifndef ASCENDC_DEBUG_H
#define ASCENDC_DEBUG_H

#include "tensor.h"

namespace npupool
{

template <typename T>
constexpr bool is_short_float = std::is_same_v<T, half> || std::is_same_v<T, bfloat16_t>;

template <typename T>
npu_print_argument print_argument(T value)
{
    if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>)
        return {npu_print_argument::NPU_PRINT_POINTER, 0, 0, (const void *)value};
    else if constexpr (std::is_floating_point_v<T> || is_short_float<T>)
        return {npu_print_argument::NPU_PRINT_FLOAT, 0, double(value), nullptr};
    else
        return {npu_print_argument::NPU_PRINT_INTEGER, int64_t(value), 0, nullptr};
}

} // namespace npupool

namespace AscendC
{

/* Host code in the same file gets this overload too, and there it is the C library's printf. */
template <typename... Arguments>
int printf(const char *format, Arguments... arguments)
{
#ifndef NPUPOOL_DEVICE
    if (!npu_in_kernel())
        return __builtin_printf(
            format,
            std::conditional_t<npupool::is_short_float<Arguments>, float, Arguments>(arguments)...);
#endif
    const npu_print_argument typed[] = {npupool::print_argument(arguments)..., {}};
    npu_print(format, typed, sizeof...(arguments));
    return 0;
}

#ifdef NPUPOOL_DEVICE
/* With no arguments, the C library's would otherwise be the better match. */
inline int printf(const char *format) __attribute__((enable_if(true, "")))
{
    return AscendC::printf<>(format);
}
#endif

template <typename... Arguments>
void PRINTF(const char *format, Arguments... arguments)
{
    AscendC::printf(format, arguments...);
}

template <typename T, typename Offset>
void DumpTensor(const npupool::Tensor<T, Offset> &tensor, uint32_t label, uint32_t count,
                const ShapeInfo &shape = {}, NPU_SITE)
{
    npu_dump(site, &tensor.place, label, count, shape.shape, shape.shapeDim);
}

template <typename AnyTensor>
void DumpAccChkPoint(const AnyTensor &tensor, uint32_t label, uint32_t offset, uint32_t count,
                     NPU_SITE)
{
    DumpTensor(tensor[offset], label, count, {}, site);
}

inline void Trap(NPU_SITE)
{
    npu_assertion_failed(site, nullptr);
}

} // namespace AscendC

namespace npupool
{

template <typename... Message>
void fail_assertion(Site site, const char *condition, Message... message)
{
    if constexpr (sizeof...(message) > 0)
        AscendC::printf(message...);
    npu_assertion_failed(site, condition);
}

} // namespace npupool

using AscendC::printf, AscendC::PRINTF;

/* DumpTensor for a raw pointer. */
#define NPU_DUMP_POINTER(name, space, memory)                                                      \
    template <typename T>                                                                          \
    void name(space T *start, uint32_t label, uint32_t count, NPU_SITE)                            \
    {                                                                                              \
        npu_tensor tensor = npu_tensor_at(memory, (uint64_t)start, npupool::dtype_of<T>);          \
        npu_dump(site, &tensor, label, count, nullptr, 0);                                         \
    }

NPU_DUMP_POINTER(asc_dump_gm, __gm__, NPU_GLOBAL)
NPU_DUMP_POINTER(asc_dump_ubuf, __ubuf__, NPU_UB)
NPU_DUMP_POINTER(asc_dump_l1buf, __cbuf__, NPU_L1)
NPU_DUMP_POINTER(asc_dump_cbuf, __cc__, NPU_L0C)

#define ascendc_assert(condition, ...)                                                             \
    ((condition) ? void() : ::npupool::fail_assertion(::npupool::Site(), #condition, ##__VA_ARGS__))
#undef assert
#define assert(...) ascendc_assert(__VA_ARGS__)

/* A build for a card drops these, and some projects compile only because it does. */
#if defined(ASCENDC_CPU_DEBUG) || defined(__CCE_KT_TEST__)
#define ASSERT(condition) ascendc_assert(condition)
#else
#define ASSERT(...)
#endif
#define ASCENDC_ASSERT(...)

#endif
