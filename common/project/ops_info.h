/*
 * The file in which a built package lists its operators' parameters, whichever toolkit built it:
 *
 *   {"Add": {"input0": {"name": "x", "paramType": "required", "dtype": "float16,float32",
 *                       "format": "ND,ND"}, …, "output0": {…},
 *            "attr": {"list": "axes"}, "attr_axes": {"paramType": "optional", "type": "listInt"}}}
 */
#ifndef COMMON_PROJECT_OPS_INFO_H
#define COMMON_PROJECT_OPS_INFO_H

#include "common/protocol/operator.h"
#include "common/protocol/soc.h"

char *ops_info_path(const char *package, const struct soc *soc);
void ops_info_add(cJSON *document, const struct operator_definition *definition);
/* Returns NULL if the document, which may be NULL, lacks the operator or its tensors' types. */
struct operator_definition *ops_info_find(const cJSON *document, const char *op_type);

#endif
