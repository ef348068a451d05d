/* Sizes and names of element types, and names of formats. */
#ifndef GRAPH_UTILS_TYPE_UTILS_H
#define GRAPH_UTILS_TYPE_UTILS_H

#include "graph/types.h"

namespace ge
{

class TypeUtils
{
public:
    static bool GetDataTypeLength(DataType type, uint32_t &length)
    {
        if (npu_dtype_size(type) < 0)
            return false;
        length = npu_dtype_size(type);
        return true;
    }

    static std::string DataTypeToSerialString(DataType type)
    {
        const char *name = npu_dtype_graph_name(type);
        return name ? name : "UNDEFINED";
    }

    static std::string FormatToSerialString(Format format) { return npu_format_name(format); }
};

} // namespace ge

#endif
