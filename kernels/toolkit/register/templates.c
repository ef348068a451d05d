/* Adds a template kernel's parameters and selections to its operator's definition. */
#include "kernels/toolkit/description/description.h"
#include "kernels/toolkit/include/npupool/registry.h"
#include "kernels/toolkit/include/npupool/template_key.h"

enum {
    RANGE_LIMIT = 4096,
};

static void add_range(struct integer_list *values, uint64_t first, uint64_t last)
{
    for (uint64_t value = first; value <= last && value - first < RANGE_LIMIT; value++)
        LIST_ADD(*values, (int64_t)value);
}

static struct integer_list list_values(const struct npu_template_parameter *parameter)
{
    struct integer_list values = {0};
    const uint64_t *next = parameter->values, *end = next + parameter->count;
    if (parameter->kind == NPU_TEMPLATE_UINT && next < end) {
        bool has_ranges = *next++ != NPU_TEMPLATE_LIST && next < end;
        for (uint64_t ranges = has_ranges ? *next++ : 0; ranges > 0 && end - next >= 2; ranges--) {
            add_range(&values, next[0], next[1]);
            next += 2;
        }
    }
    for (; next < end; next++)
        add_range(&values, *next, *next);
    return values;
}

static cJSON *list_parameters(const struct npu_template_parameter *parameters, size_t count)
{
    cleanup_record(template_selection) selection = template_selection_new();
    for (const struct npu_template_parameter *given = parameters; given < parameters + count;
         given++) {
        if (!given->name)
            continue;
        struct template_parameter *parameter = template_parameter_copy(&(struct template_parameter){
            .name = given->name, .kind = given->kind, .bits = given->bits});
        parameter->values = list_values(given);
        LIST_ADD(selection->parameters, parameter);
    }
    return template_selection_to_json(selection);
}

/* Every host file that includes the declaration repeats it, so each starts the selections anew. */
void npu_template_declare(const char *op_type, const struct npu_template_parameter *parameters,
                          size_t count)
{
    cJSON *definition = (cJSON *)npu_definition(op_type);
    json_set(definition, "template_arguments", list_parameters(parameters, count));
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
    cleanup_record(template_selection) declared = template_selection_from_json(
        json_member((cJSON *)npu_definition(op_type), "template_arguments"));
    return template_key_pack(declared->parameters, arguments, count);
}
