#ifndef COMMON_PROBLEM_CASE_H
#define COMMON_PROBLEM_CASE_H

#include "common/dtype.h"
#include "common/json.h"

enum {
    PROBLEM_MAX_RANK = 8,
};

/* These take an input or an output of a parsed case. */
size_t problem_tensor_elements(const cJSON *tensor);
size_t problem_tensor_bytes(const cJSON *tensor);
const struct dtype_traits *problem_tensor_dtype(const cJSON *tensor);

#endif
