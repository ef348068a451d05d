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

    static std::string FormatToSerialString(Format format)
    {
        static const std::map<Format, const char *> names = {
            {FORMAT_NCHW, "NCHW"},
            {FORMAT_NHWC, "NHWC"},
            {FORMAT_ND, "ND"},
            {FORMAT_NC1HWC0, "NC1HWC0"},
            {FORMAT_FRACTAL_Z, "FRACTAL_Z"},
            {FORMAT_HWCN, "HWCN"},
            {FORMAT_NDHWC, "NDHWC"},
            {FORMAT_FRACTAL_NZ, "FRACTAL_NZ"},
            {FORMAT_NCDHW, "NCDHW"},
            {FORMAT_NDC1HWC0, "NDC1HWC0"},
            {FORMAT_FRACTAL_Z_3D, "FRACTAL_Z_3D"},
            {FORMAT_NC, "NC"},
            {FORMAT_NCL, "NCL"},
        };
        return names.count(format) ? names.at(format) : "RESERVED";
    }
};

} // namespace ge

#endif
