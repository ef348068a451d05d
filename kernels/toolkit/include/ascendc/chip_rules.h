/* Refuses at compile time what the chosen chip's compiler is documented to refuse. */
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

template <typename From, typename To>
inline constexpr bool chip_converts = chip_casts(dtype_of<From>, dtype_of<To>) &&
                                      (std::is_same_v<From, half> || std::is_same_v<To, half> ||
                                       (bits_of<From> > 4 && bits_of<To> > 4));

template <npu_operation operation, typename T>
inline constexpr bool chip_takes = OPERATION_TYPES[operation] >> dtype_of<T> & 1;

} // namespace npupool

#define NPU_REQUIRE_TYPE(name, T)                                                                  \
    static_assert(::npupool::chip_takes<NPU_OP_##name, T>,                                         \
                  #name " does not take this element type on " NPU_CHIP_NAME "; " NPU_CHIP_NAME    \
                        " 上的 " #name " 不支持该数据类型")

#define NPU_REQUIRE_CAST(From, To)                                                                 \
    static_assert(::npupool::chip_converts<From, To>,                                              \
                  "Cast has no conversion between these two types on " NPU_CHIP_NAME               \
                  ", so go through half or float; " NPU_CHIP_NAME                                  \
                  " 上的 Cast 不支持这两种类型之间的转换，请经由 half 或 float 转换")

#endif
