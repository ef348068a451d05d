#include "kernels/toolkit/description/description.h"

#include "kernels/toolkit/include/npupool/template_key.h"

/* The values of ops::Option. */
enum {
    OPTION_OPTIONAL = 1,
    OPTION_DYNAMIC = 3,
};

struct op_description *op_description_parse(const char *text)
{
    g_autoptr(cJSON) json = cJSON_Parse(text);
    return op_description_from_json(json);
}

size_t op_tensor_count(const struct op_description *description)
{
    return description->inputs.count + description->outputs.count;
}

struct op_parameter *op_tensor(const struct op_description *description, size_t index)
{
    size_t inputs = description->inputs.count;
    return index < inputs ? description->inputs.items[index]
                          : description->outputs.items[index - inputs];
}

bool op_tensor_is_in_place(const struct op_description *description,
                           const struct op_parameter *tensor)
{
    return op_parameter_index(description->inputs, tensor->name) < description->inputs.count &&
           op_parameter_index(description->outputs, tensor->name) < description->outputs.count;
}

size_t op_parameter_index(struct op_parameter_list list, const char *name)
{
    size_t index = 0;
    while (index < list.count && !g_str_equal(list.items[index]->name, name))
        index++;
    return index;
}

bool op_parameter_is_optional(const struct op_parameter *parameter)
{
    return parameter->option.value == OPTION_OPTIONAL || parameter->version > 0;
}

bool op_parameter_is_dynamic(const struct op_parameter *parameter)
{
    return parameter->option.value == OPTION_DYNAMIC;
}

static uint64_t index_of(struct integer_list values, uint64_t argument)
{
    for (size_t i = 0; i < values.count; i++)
        if ((uint64_t)values.items[i] == argument)
            return i;
    return UINT64_MAX;
}

uint64_t template_key_pack(struct template_parameter_list declared, const uint64_t *arguments,
                           size_t count)
{
    if (count != declared.count)
        return UINT64_MAX;
    uint64_t key = 0;
    int64_t position = 0;
    FOR_EACH (parameter, declared) {
        uint64_t field = *arguments++;
        if (parameter->kind == NPU_TEMPLATE_UINT)
            field = index_of(parameter->values, field);
        int64_t bits = parameter->bits;
        if (bits < 1 || bits >= 64 || position + bits > 64 || field >> bits != 0)
            return UINT64_MAX;
        key |= field << position;
        position += bits;
    }
    return key;
}
