#include "kernels/toolkit/builder/definition.h"

#include <string.h>

#include "kernels/toolkit/source/names.h"

/* The values of ops::Option. */
enum {
    OPTION_OPTIONAL = 1,
    OPTION_REQUIRED = 2,
    OPTION_DYNAMIC = 3,
};

static const char *const SIDES[] = {"inputs", "outputs"};

cJSON *definition_find(const cJSON *list, const char *name)
{
    cJSON *entry;
    cJSON_ArrayForEach (entry, list)
        if (g_str_equal(json_string(entry, "name", ""), name))
            return entry;
    return NULL;
}

GPtrArray *definition_tensors(const cJSON *definition)
{
    GPtrArray *tensors = g_ptr_array_new();
    cJSON *tensor;
    for (size_t i = 0; i < G_N_ELEMENTS(SIDES); i++)
        cJSON_ArrayForEach (tensor, json_member(definition, SIDES[i]))
            g_ptr_array_add(tensors, tensor);
    return tensors;
}

int definition_variant_count(const cJSON *definition)
{
    /* An operator that works in place need declare no output. */
    g_autoptr(GPtrArray) tensors = definition_tensors(definition);
    return tensors->len ? cJSON_GetArraySize(json_member(tensors->pdata[0], "dtypes")) : 1;
}

int definition_variant_value(const cJSON *tensor, const char *list, int variant)
{
    return cJSON_GetArrayItem(json_member(tensor, list), variant)->valueint;
}

static int check_name(const cJSON *place, const char *name)
{
    if (!name_is_identifier(name))
        return REFUSE(place, "\"%s\" must be a C identifier.", "“%s”必须是合法的 C 标识符。", name);
    return 0;
}

/* A project for another chip is built as for its first, since that is all it says of itself. */
static const cJSON *choose_config(const cJSON *definition, const struct soc *soc)
{
    const cJSON *configs = json_member(definition, "configs");
    const cJSON *config;
    cJSON_ArrayForEach (config, configs)
        if (soc_matches(soc, json_string(config, "name", "")))
            return config;
    return cJSON_GetArrayItem(configs, 0);
}

static void override_tensors(cJSON *tensors, const cJSON *overrides)
{
    const cJSON *override, *member;
    cJSON_ArrayForEach (override, overrides) {
        cJSON *tensor = definition_find(tensors, json_string(override, "name", ""));
        if (tensor && cJSON_IsObject(override))
            cJSON_ArrayForEach (member, override)
                json_set(tensor, member->string, cJSON_Duplicate(member, true));
    }
}

static int set_kernel_name(cJSON *definition, const char *key, const cJSON *config,
                           const char *setting)
{
    g_autofree char *usual = name_to_snake_case(json_string(definition, "name", ""));
    const char *name =
        json_string(definition_find(json_member(config, "settings"), setting), "value", usual);
    json_set_text(definition, key, name);
    return check_name(definition, name);
}

static int apply_config(cJSON *definition, const struct soc *soc)
{
    const cJSON *config = choose_config(definition, soc);
    if (!config)
        return REFUSE(definition, "%s names no chip. Add one with AICore().AddConfig.",
                      "%s 没有指定芯片型号，请用 AICore().AddConfig 添加。",
                      json_string(definition, "name", ""));
    for (size_t i = 0; i < G_N_ELEMENTS(SIDES); i++)
        override_tensors(json_member(definition, SIDES[i]), json_member(config, SIDES[i]));
    if (set_kernel_name(definition, "kernel_file", config, "opFile.value") < 0)
        return BUILD_REFUSED;
    return set_kernel_name(definition, "function", config, "opInterface.value");
}

static int check_parameter(cJSON *parameter)
{
    if (check_name(parameter, json_string(parameter, "name", "")) < 0)
        return BUILD_REFUSED;
    int64_t option = json_integer(parameter, "option", OPTION_REQUIRED);
    int64_t version = json_integer(parameter, "version", 0);
    if (version < 0 || version > DEFINITION_VERSION_LIMIT)
        return REFUSE(parameter, "A Version is at most %d.", "Version 不能大于 %d。",
                      DEFINITION_VERSION_LIMIT);
    json_set(parameter, "optional", cJSON_CreateBool(option == OPTION_OPTIONAL || version > 0));
    json_set(parameter, "dynamic", cJSON_CreateBool(option == OPTION_DYNAMIC));
    return 0;
}

static int check_parameters(cJSON *definition)
{
    const char *const lists[] = {"inputs", "attributes", "outputs"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (!cJSON_IsArray(json_member(definition, lists[i])))
            json_set(definition, lists[i], cJSON_CreateArray());
        cJSON *parameter;
        cJSON_ArrayForEach (parameter, json_member(definition, lists[i]))
            if (check_parameter(parameter) < 0)
                return BUILD_REFUSED;
    }
    return 0;
}

/* Marks the outputs that are named like inputs, and turns the name in `To` into an index. */
static int link_tensors(cJSON *definition)
{
    g_autoptr(GPtrArray) tensors = definition_tensors(definition);
    const cJSON *inputs = json_member(definition, "inputs");
    for (guint i = 0; i < tensors->len; i++) {
        cJSON *tensor = tensors->pdata[i];
        const char *name = json_string(tensor, "name", "");
        bool in_place = definition_find(inputs, name) &&
                        definition_find(json_member(definition, "outputs"), name);
        json_set(tensor, "in_place", cJSON_CreateBool(in_place));
        if (!json_member(tensor, "to_input"))
            continue;
        const char *other = json_string(tensor, "to_input", "");
        guint index;
        if (!g_ptr_array_find(tensors, definition_find(inputs, other), &index))
            return REFUSE(tensor, "To names \"%s\", which is no input.", "To 指定的“%s”不是输入。",
                          other);
        json_set(tensor, "to_input", cJSON_CreateNumber(index));
    }
    return 0;
}

static int check_definition(const struct build *build, cJSON *definition)
{
    if (check_name(definition, json_string(definition, "name", "")) < 0 ||
        apply_config(definition, build->soc) < 0 || check_parameters(definition) < 0 ||
        link_tensors(definition) < 0 || variants_expand(definition) < 0)
        return BUILD_REFUSED;
    cJSON_DeleteItemFromObjectCaseSensitive(definition, "configs");
    json_set_text(definition, "soc", build->soc->name);
    json_set_text(definition, "vendor", build->vendor);
    return 0;
}

/* ASCENDC_TPL_ARGS_DECL need not spell the operator's name when the project has only one. */
static void adopt_stray_template(cJSON *operators)
{
    if (cJSON_GetArraySize(operators) != 2)
        return;
    cJSON *stray = operators->child, *owner = stray->next;
    if (json_member(stray, "inputs")) {
        owner = stray;
        stray = stray->next;
    }
    if (json_member(stray, "inputs") || !json_member(stray, "template"))
        return;
    json_set(owner, "template", cJSON_DetachItemFromObjectCaseSensitive(stray, "template"));
    json_set(owner, "selections", cJSON_DetachItemFromObjectCaseSensitive(stray, "selections"));
    cJSON_Delete(cJSON_DetachItemViaPointer(operators, stray));
}

int definitions_check(struct build *build)
{
    build->operators = cJSON_DetachItemFromObjectCaseSensitive(build->registered, "operators");
    if (!cJSON_IsArray(build->operators) || !build->operators->child)
        return REFUSE(NULL, "op_host registers no operator. Add OP_ADD(Name) after its class.",
                      "op_host 没有注册任何算子，请在算子类之后加上 OP_ADD(算子名)。");
    adopt_stray_template(build->operators);
    cJSON *definition;
    cJSON_ArrayForEach (definition, build->operators)
        if (check_definition(build, definition) < 0)
            return BUILD_REFUSED;
    return 0;
}
