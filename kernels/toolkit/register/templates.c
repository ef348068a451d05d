/* Adds a template kernel's parameters and selections to its operator's definition. */
#include "kernels/toolkit/include/npupool/registry.h"
#include "kernels/toolkit/include/npupool/template_key.h"
#include "kernels/toolkit/register/template_key.h"

enum {
    RANGE_LIMIT = 4096,
};

static void add_range(cJSON *values, uint64_t first, uint64_t last)
{
    for (uint64_t value = first; value <= last && value - first < RANGE_LIMIT; value++)
        cJSON_AddItemToArray(values, cJSON_CreateNumber((double)value));
}

static cJSON *list_values(const struct npu_template_parameter *parameter)
{
    cJSON *values = cJSON_CreateArray();
    const uint64_t *next = parameter->values, *end = next + parameter->count;
    if (parameter->kind == NPU_TEMPLATE_UINT && next < end) {
        bool has_ranges = *next++ != NPU_TEMPLATE_LIST && next < end;
        for (uint64_t ranges = has_ranges ? *next++ : 0; ranges > 0 && end - next >= 2; ranges--) {
            add_range(values, next[0], next[1]);
            next += 2;
        }
    }
    for (; next < end; next++)
        add_range(values, *next, *next);
    return values;
}

static cJSON *list_parameters(const struct npu_template_parameter *parameters, size_t count)
{
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++) {
        if (!parameters[i].name)
            continue;
        cJSON *parameter = cJSON_CreateObject();
        json_set_text(parameter, "name", parameters[i].name);
        cJSON_AddNumberToObject(parameter, "kind", parameters[i].kind);
        cJSON_AddNumberToObject(parameter, "bits", parameters[i].bits);
        json_set(parameter, "values", list_values(&parameters[i]));
        cJSON_AddItemToArray(list, parameter);
    }
    return list;
}

/* Every host file that includes the declaration repeats it, so each starts the selections anew. */
void npu_template_declare(const char *op_type, const struct npu_template_parameter *parameters,
                          size_t count)
{
    cJSON *definition = (cJSON *)npu_definition(op_type);
    json_set(definition, "template", list_parameters(parameters, count));
    json_set(definition, "selections", cJSON_CreateArray());
}

void npu_template_select(const char *op_type, const struct npu_template_parameter *parameters,
                         size_t count)
{
    cJSON_AddItemToArray(json_member((cJSON *)npu_definition(op_type), "selections"),
                         list_parameters(parameters, count));
}

uint64_t npu_template_key(const char *op_type, const uint64_t *arguments, size_t count)
{
    return template_key_pack(json_member((cJSON *)npu_definition(op_type), "template"), arguments,
                             count);
}
