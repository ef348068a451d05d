#include "common/problem_case.h"

size_t problem_tensor_elements(const cJSON *tensor)
{
    size_t elements = 1;
    const cJSON *dimension;
    cJSON_ArrayForEach (dimension, json_member(tensor, "shape"))
        elements *= (size_t)dimension->valuedouble;
    return elements;
}

const struct dtype_traits *problem_tensor_dtype(const cJSON *tensor)
{
    return dtype_find(json_string(tensor, "dtype", ""));
}

size_t problem_tensor_bytes(const cJSON *tensor)
{
    return problem_tensor_elements(tensor) * problem_tensor_dtype(tensor)->size;
}
