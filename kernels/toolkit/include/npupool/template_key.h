/* The tiling keys of a template kernel, which hold its template arguments. */
#ifndef NPUPOOL_TEMPLATE_KEY_H
#define NPUPOOL_TEMPLATE_KEY_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum npu_template_kind {
    NPU_TEMPLATE_NUMBER, /* A type or format in the project's own numbering, or a bool. */
    NPU_TEMPLATE_UINT,
    NPU_TEMPLATE_DATATYPE,
    NPU_TEMPLATE_FORMAT,
};

/* The first value of a UINT says how the others are read. */
enum npu_template_mode {
    NPU_TEMPLATE_RANGES,
    NPU_TEMPLATE_LIST,
    NPU_TEMPLATE_RANGES_THEN_LIST,
};

/* Added to a tensor's index, these stand for its type or format. */
enum {
    NPU_TEMPLATE_INPUT = 100000,
    NPU_TEMPLATE_OUTPUT = 200000,
};

struct npu_template_parameter {
    const char *name;
    enum npu_template_kind kind;
    unsigned bits;
    const uint64_t *values;
    size_t count;
};

/* Adds the parameters to the operator's definition, or one set of their values to build. */
void npu_template_declare(const char *op_type, const struct npu_template_parameter *parameters,
                          size_t count);
void npu_template_select(const char *op_type, const struct npu_template_parameter *parameters,
                         size_t count);
/* Returns UINT64_MAX for arguments that were not declared. */
uint64_t npu_template_key(const char *op_type, const uint64_t *arguments, size_t count);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
