#include "kernels/toolkit/builder/template_calls.h"

#include <inttypes.h>

#include "common/dtype.h"
#include "kernels/toolkit/builder/definition.h"
#include "kernels/toolkit/include/npupool/template_key.h"
#include "kernels/toolkit/register/template_key.h"

enum {
    PARAMETER_LIMIT = 64,
    INSTANCE_LIMIT = 4096,
};

/* A walk over every combination of one selection's values. */
struct walk {
    GString *code;
    cJSON *keys;
    const cJSON *definition, *parameters, *selection;
    int variant;
    unsigned argument_count;
    uint64_t chosen[PARAMETER_LIMIT];
    int visited;
};

static bool is_kind(const cJSON *parameter, enum npu_template_kind kind)
{
    return json_integer(parameter, "kind", -1) == kind;
}

static uint64_t resolve(const struct walk *walk, const cJSON *parameter, const cJSON *value)
{
    bool is_type = is_kind(parameter, NPU_TEMPLATE_DATATYPE);
    if (value->valueint < NPU_TEMPLATE_INPUT ||
        !(is_type || is_kind(parameter, NPU_TEMPLATE_FORMAT)))
        return (uint64_t)CLAMP(value->valuedouble, 0, 0x1p63);
    const char *side = value->valueint < NPU_TEMPLATE_OUTPUT ? "inputs" : "outputs";
    const cJSON *tensor = cJSON_GetArrayItem(json_member(walk->definition, side),
                                             value->valueint % NPU_TEMPLATE_INPUT);
    return tensor ? (uint64_t)definition_variant_value(tensor, is_type ? "dtypes" : "formats",
                                                       walk->variant)
                  : UINT64_MAX;
}

static bool add_key(cJSON *keys, const char *key)
{
    const cJSON *earlier;
    cJSON_ArrayForEach (earlier, keys)
        if (g_str_equal(earlier->valuestring, key))
            return false;
    return cJSON_AddItemToArray(keys, cJSON_CreateString(key));
}

static int print_instance(struct walk *walk, size_t count)
{
    uint64_t key = template_key_pack(walk->parameters, walk->chosen, count);
    if (key == UINT64_MAX)
        return REFUSE(
            walk->definition,
            "ASCENDC_TPL_SEL selects a value that ASCENDC_TPL_ARGS_DECL does not declare, or that does not fit its bits.",
            "ASCENDC_TPL_SEL 选择的取值未在 ASCENDC_TPL_ARGS_DECL 中声明，或超出了位宽。");
    g_autofree char *digits = g_strdup_printf("%" PRIu64, key);
    if (!add_key(walk->keys, digits))
        return 0;
    g_string_append_printf(walk->code, "case %sULL: npupool::enter_operator<%s<", digits,
                           json_string(walk->definition, "function", ""));
    for (size_t i = 0; i < count; i++) {
        const struct dtype_traits *type = dtype_traits((int)walk->chosen[i]);
        g_string_append(walk->code, i > 0 ? ", " : "");
        if (type && is_kind(cJSON_GetArrayItem(walk->parameters, (int)i), NPU_TEMPLATE_DATATYPE))
            g_string_append(walk->code, type->kernel_name);
        else
            g_string_append_printf(walk->code, "%" PRIu64, walk->chosen[i]);
    }
    g_string_append_printf(walk->code, ">, %u>(); break; ", walk->argument_count);
    return 0;
}

static int choose(struct walk *walk, const cJSON *parameter, size_t index)
{
    if (index == PARAMETER_LIMIT || walk->visited > INSTANCE_LIMIT)
        return REFUSE(walk->definition, "A template kernel has at most %d instances.",
                      "模板核函数最多有 %d 个实例。", INSTANCE_LIMIT);
    if (!parameter) {
        walk->visited++;
        return print_instance(walk, index);
    }
    const char *name = json_string(parameter, "name", "");
    const cJSON *values = json_member(definition_find(walk->selection, name), "values");
    if (cJSON_GetArraySize(values) == 0)
        return REFUSE(walk->definition, "An ASCENDC_TPL_ARGS_SEL gives no value for %s.",
                      "有一组 ASCENDC_TPL_ARGS_SEL 没有给出 %s 的取值。", name);
    const cJSON *value;
    cJSON_ArrayForEach (value, values) {
        walk->chosen[index] = resolve(walk, parameter, value);
        if (choose(walk, parameter->next, index + 1) < 0)
            return BUILD_REFUSED;
    }
    return 0;
}

int template_calls_print(GString *code, cJSON *keys, const cJSON *definition, int variant,
                         unsigned argument_count)
{
    struct walk walk = {
        .code = code,
        .keys = keys,
        .definition = definition,
        .parameters = json_member(definition, "template"),
        .variant = variant,
        .argument_count = argument_count,
    };
    cJSON_ArrayForEach (walk.selection, json_member(definition, "selections"))
        if (choose(&walk, walk.parameters->child, 0) < 0)
            return BUILD_REFUSED;
    return 0;
}
