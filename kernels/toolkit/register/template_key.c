#include "kernels/toolkit/register/template_key.h"

#include "kernels/toolkit/include/npupool/template_key.h"

static uint64_t index_of(const cJSON *values, uint64_t argument)
{
    uint64_t index = 0;
    const cJSON *value;
    cJSON_ArrayForEach (value, values) {
        if (value->valuedouble == (double)argument)
            return index;
        index++;
    }
    return UINT64_MAX;
}

uint64_t template_key_pack(const cJSON *parameters, const uint64_t *arguments, size_t count)
{
    if (count != (size_t)cJSON_GetArraySize(parameters))
        return UINT64_MAX;
    uint64_t key = 0;
    int64_t position = 0;
    const cJSON *parameter;
    cJSON_ArrayForEach (parameter, parameters) {
        uint64_t field = *arguments++;
        if (json_integer(parameter, "kind", 0) == NPU_TEMPLATE_UINT)
            field = index_of(json_member(parameter, "values"), field);
        int64_t bits = json_integer(parameter, "bits", 0);
        if (bits < 1 || bits >= 64 || position + bits > 64 || field >> bits != 0)
            return UINT64_MAX;
        key |= field << position;
        position += bits;
    }
    return key;
}
