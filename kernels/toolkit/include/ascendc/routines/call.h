/* What the high-level calls share. */
#ifndef ASCENDC_ROUTINES_CALL_H
#define ASCENDC_ROUTINES_CALL_H

#include "../../kernel_tiling/kernel_tiling.h"
#include "../../npupool/call_rules.h"
#include "../../npupool/routines.h"
#include "../chip_rules.h"
#include "../tensor.h"

namespace npupool
{

inline constexpr int ROUTINE_TYPES[] = {
#define NPU_ROUTINE(name, on_910a, on_310p, on_a2, on_310b, on_950)                                \
    NPU_FOR_THIS_CHIP(on_910a, on_310p, on_a2, on_310b, on_950) != 0                               \
        ? NPU_FOR_THIS_CHIP(on_910a, on_310p, on_a2, on_310b, on_950)                              \
        : (on_a2),
#include "../../npupool/routines.def"
#undef NPU_ROUTINE
};

template <npu_routine routine, typename T>
inline constexpr bool chip_runs = ROUTINE_TYPES[routine] >> dtype_of<T> & 1;

template <typename T>
using Local = const AscendC::LocalTensor<T> &;

template <typename T>
npu_source source(const AscendC::LocalTensor<T> &tensor)
{
    return {&tensor.place, 0};
}

template <typename T>
npu_source source(const T &number)
{
    return {nullptr, static_cast<std::conditional_t<std::is_integral_v<T>, double, float>>(number)};
}

/* Rows that each start on a block. */
template <typename T>
constexpr npu_rows padded_rows(uint32_t count, uint32_t length)
{
    constexpr uint32_t block = 32 / sizeof(T);
    return {count, length, (length + block - 1) / block * block};
}

/* The same for a shape that should have had that padding itself. */
template <typename T>
constexpr npu_rows declared_rows(uint32_t count, uint32_t length)
{
    npu_rows rows = padded_rows<T>(count, length);
    rows.was_ragged = rows.stride != length;
    return rows;
}

template <typename T>
npu_routine_options in_room(Local<T> room)
{
    return {&room.place, room.GetLength()};
}

} // namespace npupool

#define NPU_REQUIRE_ROUTINE(name, T)                                                               \
    static_assert(::npupool::chip_runs<NPU_ROUTINE_##name, T>,                                     \
                  #name " does not take this element type on " NPU_CHIP_NAME "; " NPU_CHIP_NAME    \
                        " 上的 " #name " 不支持该数据类型")

/*
 * Defines a call with and without its sharedTmpBuffer, which goes between the parameters `before`
 * and `after`. Those, and the template's parameters, are lists in parentheses. The body follows,
 * and has `options`.
 */
#define NPU_FORMS(Room, name, template_parameters, before, after, ...)                             \
    template <NPU_LIST template_parameters>                                                        \
    void name(NPU_LIST before, NPU_LIST after)                                                     \
    {                                                                                              \
        npu_routine_options options = {};                                                          \
        __VA_ARGS__;                                                                               \
    }                                                                                              \
    template <NPU_LIST template_parameters>                                                        \
    void name(NPU_LIST before, Room room, NPU_LIST after)                                          \
    {                                                                                              \
        npu_routine_options options = npupool::in_room(room);                                      \
        __VA_ARGS__;                                                                               \
    }
#define NPU_BOTH_FORMS(...) NPU_FORMS(npupool::Local<uint8_t>, __VA_ARGS__)
/* Some calls take a buffer that is neither const nor a temporary. */
#define NPU_BOTH_FORMS_NAMED(...) NPU_FORMS(AscendC::LocalTensor<uint8_t> &, __VA_ARGS__)

#define NPU_REUSING typename T, bool isReuseSource = false
#define NPU_DST_SRC npupool::Local<T> dst, npupool::Local<T> src

#endif
