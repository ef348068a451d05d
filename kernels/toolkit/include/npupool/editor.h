/*
 * What an editor reads before a framework project's kernel, and before the host's tiling header. It
 * stands in for the builder, which declares the tiling data as a plain struct.
 */
#ifndef NPUPOOL_EDITOR_H
#define NPUPOOL_EDITOR_H

#include "operator_kernel.h"

/* Keeps the host's form of these macros out. */
#define REGISTER_TILINGDATA_BASE_H

#define BEGIN_TILING_DATA_DEF(Class) struct Class {
#define TILING_DATA_FIELD_DEF(Type, name) Type name;
#define TILING_DATA_FIELD_DEF_ARR(Type, count, name) Type name[count];
#define TILING_DATA_FIELD_DEF_STRUCT(Class, name) Class name;
#define END_TILING_DATA_DEF                                                                        \
    }                                                                                              \
    ;
#define REGISTER_TILING_DATA_CLASS(opType, Class) REGISTER_TILING_DEFAULT(Class);

namespace optiling
{
}
using namespace optiling;

#endif
