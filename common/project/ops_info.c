#include "common/project/ops_info.h"

char *ops_info_path(const char *package, const struct soc *soc)
{
    return g_strdup_printf("%1$s/op_impl/ai_core/tbe/config/%2$s/aic-%2$s-ops-info.json", package,
                           soc->family->name);
}

static void set_list(cJSON *object, const char *key, struct text_list list)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    FOR_EACH (item, list)
        g_string_append_printf(joined, "%s%s", joined->len ? "," : "", item);
    json_set_text(object, key, joined->str);
}

static void add_tensors(cJSON *entry, const char *side, struct operator_tensor_list tensors)
{
    for (size_t i = 0; i < tensors.count; i++) {
        g_autofree char *key = g_strdup_printf("%s%zu", side, i);
        cJSON *tensor = cJSON_AddObjectToObject(entry, key);
        json_set_text(tensor, "name", tensors.items[i]->name);
        json_set_text(tensor, "paramType", tensors.items[i]->param_type);
        set_list(tensor, "dtype", tensors.items[i]->types);
        set_list(tensor, "format", tensors.items[i]->formats);
    }
}

void ops_info_add(cJSON *document, const struct operator_definition *definition)
{
    cJSON *entry = cJSON_AddObjectToObject(document, definition->op);
    add_tensors(entry, "input", definition->inputs);
    add_tensors(entry, "output", definition->outputs);
    cleanup_list(text) names = {0};
    FOR_EACH (attribute, definition->attributes) {
        g_autofree char *key = g_strconcat("attr_", attribute->name, NULL);
        cJSON *details = cJSON_AddObjectToObject(entry, key);
        enum attribute_kind kind = attribute_kind_parse(attribute->type);
        json_set_text(details, "paramType", attribute->param_type);
        json_set_text(details, "type",
                      kind < ATTRIBUTE_STRING ? attribute->type : attribute_other_name(kind));
        text_list_add(&names, attribute->name);
    }
    if (names.count > 0)
        set_list(cJSON_AddObjectToObject(entry, "attr"), "list", names);
}

static bool read_tensors(struct operator_tensor_list *tensors, const cJSON *entry, const char *side)
{
    for (;;) {
        g_autofree char *key = g_strdup_printf("%s%zu", side, tensors->count);
        const cJSON *tensor = json_member(entry, key);
        if (!json_string(tensor, "dtype", NULL))
            return !tensor;
        g_auto(GStrv) types = g_strsplit(json_string(tensor, "dtype", ""), ",", 0);
        LIST_ADD(*tensors, operator_tensor_copy(&(struct operator_tensor){
                               .name = json_string(tensor, "name", ""),
                               .param_type = json_string(tensor, "paramType", "required"),
                               .types = {(const char **)types, g_strv_length(types)}}));
    }
}

struct operator_definition *ops_info_find(const cJSON *document, const char *op_type)
{
    const cJSON *entry = json_member(document, op_type);
    cleanup_record(operator_definition) definition =
        operator_definition_copy(&(struct operator_definition){.op = op_type});
    if (!entry || !read_tensors(&definition->inputs, entry, "input") ||
        !read_tensors(&definition->outputs, entry, "output"))
        return NULL;
    g_auto(GStrv) names = g_strsplit(json_string(json_member(entry, "attr"), "list", ""), ",", 0);
    for (char **name = names; *name; name++) {
        g_autofree char *key = g_strconcat("attr_", *name, NULL);
        const char *type = json_string(json_member(entry, key), "type", "");
        LIST_ADD(
            definition->attributes,
            operator_attribute_copy(&(struct operator_attribute){
                .name = *name, .type = attribute_kind_name(attribute_kind_parse(type)) ?: type}));
    }
    return g_steal_pointer(&definition);
}
