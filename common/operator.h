/*
 * An operator's definition, as one entry of msopgen's JSON:
 *
 *   {op, input_desc: [{name, param_type, format: [...], type: [...]}], output_desc: [...],
 *    attr: [{name, param_type, type, default_value}]}
 *
 * Position i across all the `type` lists is one variant of the operator.
 */
#ifndef COMMON_OPERATOR_H
#define COMMON_OPERATOR_H

#include "common/json.h"

/* Checks that the definition is one that a problem can have. */
int operator_check(const cJSON *definition, struct message *error);

/*
 * Returns the first variant whose types are those of a case's inputs and outputs, by position, or
 * -1. A tensor with no `dtype` fits any.
 */
int operator_find_variant(const cJSON *definition, const cJSON *test_case);
/* Returns NumPy's name for a tensor's type in one variant, or NULL. */
const char *operator_tensor_dtype(const cJSON *description, int variant);

/* These take an attribute type that operator_check accepts. */
bool operator_attribute_takes(const char *type, const cJSON *value);
/* Returns the C type in which the aclnn call takes the attribute. */
const char *operator_attribute_parameter(const char *type);

#endif
