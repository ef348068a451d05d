/*
 * How a kernel reads its tiling data. The builder declares the registered struct for the macro
 * style, and REGISTER_TILING_DEFAULT for the plain style. Its name shows in the error if neither
 * has.
 */
#ifndef ASCENDC_TILING_MACROS_H
#define ASCENDC_TILING_MACROS_H

#include "language.h"

namespace npupool
{

/* A card's loader brings the data in, so this is no access of the kernel's. */
template <typename Struct>
void read_tiling(Struct &tiling, const __gm__ void *address)
{
    __builtin_memcpy((void *)&tiling, address, sizeof tiling);
}

} // namespace npupool

#define REGISTER_TILING_DEFAULT(...)                                                               \
    using RegisteredTilingDataOfThisOperator __attribute__((unused)) = __VA_ARGS__
/* A key's own struct is read with GET_TILING_DATA_WITH_STRUCT, which names it again. */
#define REGISTER_TILING_FOR_TILINGKEY(condition, ...)                                              \
    static_assert(sizeof(__VA_ARGS__) > 0, condition)
#define REGISTER_NONE_TILING

#define GET_TILING_DATA_WITH_STRUCT(Struct, name, address)                                         \
    Struct name;                                                                                   \
    ::npupool::read_tiling(name, (const __gm__ void *)(address));

#define GET_TILING_DATA(name, address)                                                             \
    GET_TILING_DATA_WITH_STRUCT(RegisteredTilingDataOfThisOperator, name, address)

#define GET_TILING_DATA_MEMBER(Struct, member, name, address)                                      \
    GET_TILING_DATA_WITH_STRUCT(decltype(Struct::member), name,                                    \
                                &((const __gm__ Struct *)(address))->member)

#define __tiling_data_ptr__ __gm__
#define GET_TILING_DATA_PTR_WITH_STRUCT(Struct, name, address)                                     \
    __gm__ Struct *name = (__gm__ Struct *)(address);

#endif
