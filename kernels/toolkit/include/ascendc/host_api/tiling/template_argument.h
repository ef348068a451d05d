/*
 * Declares a template kernel's parameters. Host and kernel both include the declaration: the host
 * registers it, and the builder instantiates the kernel from that, so the kernel's side is empty.
 */
#ifndef ASCENDC_HOST_API_TILING_TEMPLATE_ARGUMENT_H
#define ASCENDC_HOST_API_TILING_TEMPLATE_ARGUMENT_H

#include "npupool/template_key.h"

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8
#define ASCENDC_TPL_UI_RANGE NPU_TEMPLATE_RANGES
#define ASCENDC_TPL_UI_LIST NPU_TEMPLATE_LIST
#define ASCENDC_TPL_UI_MIX NPU_TEMPLATE_RANGES_THEN_LIST
#define ASCENDC_TPL_INPUT(index) (NPU_TEMPLATE_INPUT + (index))
#define ASCENDC_TPL_OUTPUT(index) (NPU_TEMPLATE_OUTPUT + (index))

enum {
    C_DT_FLOAT = 0,
    C_DT_FLOAT16 = 1,
    C_DT_INT8 = 2,
    C_DT_INT32 = 3,
    C_DT_UINT8 = 4,
    C_DT_INT16 = 6,
    C_DT_UINT16 = 7,
    C_DT_UINT32 = 8,
    C_DT_INT64 = 9,
    C_DT_UINT64 = 10,
    C_DT_DOUBLE = 11,
    C_DT_BOOL = 12,
    C_DT_COMPLEX64 = 16,
    C_DT_BF16 = 27,
};

enum {
    C_FORMAT_NCHW = 0,
    C_FORMAT_NHWC = 1,
    C_FORMAT_ND = 2,
    C_FORMAT_NC1HWC0 = 3,
    C_FORMAT_FRACTAL_NZ = 29,
};

#ifdef NPUPOOL_OPERATOR_KERNEL_H

#define ASCENDC_TPL_ARGS_DECL(...)
#define ASCENDC_TPL_SEL(...)

#else

#include <initializer_list>

namespace npupool
{

/* These lists last to the end of the statement that holds them, and the registry copies them. */
using TemplateValues = std::initializer_list<uint64_t>;
using TemplateParameters = std::initializer_list<npu_template_parameter>;

inline npu_template_parameter TemplateParameter(const char *name, npu_template_kind kind,
                                                unsigned bits, TemplateValues values)
{
    return {name, kind, bits, values.begin(), values.size()};
}

inline const char *DeclareTemplate(const char *opType, TemplateParameters parameters)
{
    npu_template_declare(opType, parameters.begin(), parameters.size());
    return opType;
}

inline bool SelectTemplates(const char *opType, std::initializer_list<TemplateParameters> sets)
{
    for (const TemplateParameters &set : sets)
        npu_template_select(opType, set.begin(), set.size());
    return true;
}

template <typename... Arguments>
uint64_t TemplateKey(const char *opType, Arguments... arguments)
{
    const uint64_t values[] = {static_cast<uint64_t>(arguments)...};
    return npu_template_key(opType, values, sizeof...(arguments));
}

} // namespace npupool

#define NPUPOOL_PARAMETER(name, kind, bits, ...)                                                   \
    npupool::TemplateParameter(#name, NPU_TEMPLATE_##kind, bits, {__VA_ARGS__})

#define ASCENDC_TPL_DTYPE_DECL(name, ...) NPUPOOL_PARAMETER(name, NUMBER, 8, __VA_ARGS__)
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) NPUPOOL_PARAMETER(name, DATATYPE, 8, __VA_ARGS__)
#define ASCENDC_TPL_FORMAT_DECL(name, ...) NPUPOOL_PARAMETER(name, FORMAT, 8, __VA_ARGS__)
#define ASCENDC_TPL_BOOL_DECL(name, ...) NPUPOOL_PARAMETER(name, NUMBER, 1, __VA_ARGS__)
#define ASCENDC_TPL_UINT_DECL(name, bits, ...) NPUPOOL_PARAMETER(name, UINT, bits, __VA_ARGS__)

#define ASCENDC_TPL_DTYPE_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_DATATYPE_SEL ASCENDC_TPL_DATATYPE_DECL
#define ASCENDC_TPL_FORMAT_SEL ASCENDC_TPL_FORMAT_DECL
#define ASCENDC_TPL_BOOL_SEL ASCENDC_TPL_BOOL_DECL
#define ASCENDC_TPL_UINT_SEL(name, ...) ASCENDC_TPL_UINT_DECL(name, 0, __VA_ARGS__)

/* These say how to build a combination, and add nothing to its key. */
#define ASCENDC_TPL_TILING_STRUCT_SEL(...)                                                         \
    npupool::TemplateParameter(nullptr, NPU_TEMPLATE_NUMBER, 0, {})
#define ASCENDC_TPL_DETERMINISTIC_SEL ASCENDC_TPL_TILING_STRUCT_SEL

#define ASCENDC_TPL_ARGS_DECL(opType, ...)                                                         \
    static const char *const npupool_template_operator =                                           \
        npupool::DeclareTemplate(#opType, {__VA_ARGS__})
#define ASCENDC_TPL_ARGS_SEL(...)                                                                  \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }
#define ASCENDC_TPL_SEL(...)                                                                       \
    static const bool npupool_templates_selected __attribute__((unused)) =                         \
        npupool::SelectTemplates(npupool_template_operator, {__VA_ARGS__})

#define GET_TPL_TILING_KEY(...) npupool::TemplateKey(npupool_template_operator, __VA_ARGS__)
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))

#endif

#endif
