/*
 * Refuses at compile time the types that the chosen chip's compiler refuses. Some calls build on a
 * chip that lacks them, and do nothing there. The model reports those if a kernel reaches them.
 */
#ifndef ASCENDC_CHIP_RULES_H
#define ASCENDC_CHIP_RULES_H

#include "element_types.h"

#if NPUPOOL_AICORE == 100
#define NPU_CHIP_NAME "Ascend 910A"
#define NPU_FOR_THIS_CHIP(on_910a, on_310p, on_a2, on_310b, on_950) (on_910a)
#elif NPUPOOL_AICORE == 200
#define NPU_CHIP_NAME "Ascend 310P"
#define NPU_FOR_THIS_CHIP(on_910a, on_310p, on_a2, on_310b, on_950) (on_310p)
#elif NPUPOOL_AICORE == 220
#define NPU_CHIP_NAME "Ascend 910B/910_93"
#define NPU_FOR_THIS_CHIP(on_910a, on_310p, on_a2, on_310b, on_950) (on_a2)
#elif NPUPOOL_AICORE == 300
#define NPU_CHIP_NAME "Ascend 310B"
#define NPU_FOR_THIS_CHIP(on_910a, on_310p, on_a2, on_310b, on_950) (on_310b)
#else
#define NPU_CHIP_NAME "Ascend 950"
#define NPU_FOR_THIS_CHIP(on_910a, on_310p, on_a2, on_310b, on_950) (on_950)
#endif

namespace npupool
{

#include "../npupool/type_sets.def"

inline constexpr int OPERATION_TYPES[] = {
#define NPU_OPERATION(name, executor, flow, ...) NPU_FOR_THIS_CHIP(__VA_ARGS__),
#include "../npupool/operations.def"
#undef NPU_OPERATION
};

constexpr bool chip_casts(npu_dtype from, npu_dtype to)
{
#define NPU_CAST(source, result, ...)                                                              \
    if (from == NPU_##source && to == NPU_##result)                                                \
        return NPU_FOR_THIS_CHIP(__VA_ARGS__) != 0;
#include "../npupool/casts.def"
#undef NPU_CAST
    return false;
}

inline constexpr bool IS_310P = NPU_FOR_THIS_CHIP(false, true, false, false, false);
inline constexpr bool IS_310B = NPU_FOR_THIS_CHIP(false, false, false, true, false);

template <typename From, typename To>
constexpr bool chip_converts()
{
    if (bits_of<From> == 4)
        return std::is_same_v<To, half> && NPU_FOR_THIS_CHIP(false, false, true, false, true);
    if (bits_of<To> == 4)
        return std::is_same_v<From, half> && NPU_FOR_THIS_CHIP(false, true, true, false, true);
    return chip_casts(dtype_of<From>, dtype_of<To>);
}

template <typename T, typename... Types>
inline constexpr bool is_among = (std::is_same_v<T, Types> || ...);

template <typename From, typename To>
inline constexpr bool
    is_empty_cast_of_310p = (is_among<From, float> && is_among<To, float, int16_t, int64_t>) ||
                            (is_among<From, int16_t> && is_among<To, float, int8_t, uint8_t>) ||
                            (is_among<From, int32_t> && is_among<To, int64_t>) ||
                            (is_among<From, int64_t> && is_among<To, float, int32_t>);

template <typename From, typename To>
inline constexpr bool cast_builds = chip_converts<From, To>() || IS_310B ||
                                    (IS_310P && is_empty_cast_of_310p<From, To>);

constexpr bool is_checked_as_it_runs(npu_operation operation)
{
    if (IS_310P)
        return operation == NPU_OP_ShiftLeft || operation == NPU_OP_ShiftRight ||
               operation == NPU_OP_DataCopyPad;
    return IS_310B && operation < NPU_OP_DataCopy;
}

template <npu_operation operation, typename T>
inline constexpr bool chip_takes = OPERATION_TYPES[operation] >> dtype_of<T> & 1;

template <npu_operation operation, typename T>
inline constexpr bool call_builds = chip_takes<operation, T> || is_checked_as_it_runs(operation);

} // namespace npupool

#define NPU_REQUIRE_TYPE(name, T)                                                                  \
    static_assert(::npupool::call_builds<NPU_OP_##name, T>,                                        \
                  #name " does not take this element type on " NPU_CHIP_NAME "; " NPU_CHIP_NAME    \
                        " 上的 " #name " 不支持该数据类型")

#define NPU_REQUIRE_CAST(From, To)                                                                 \
    static_assert(::npupool::cast_builds<From, To>,                                                \
                  "Cast has no conversion between these two types on " NPU_CHIP_NAME               \
                  ", so go through half or float; " NPU_CHIP_NAME                                  \
                  " 上的 Cast 不支持这两种类型之间的转换，请经由 half 或 float 转换")

#endif
