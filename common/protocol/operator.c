#include "common/protocol/operator.h"

#include <math.h>

static cJSON_bool is_integer(const cJSON *value)
{
    return cJSON_IsNumber(value) && fabs(value->valuedouble) <= 0x1p53 &&
           value->valuedouble == trunc(value->valuedouble);
}

static const struct {
    const char *other_name, *method, *parameter;
    bool is_list;
    cJSON_bool (*takes)(const cJSON *element);
} ATTRIBUTES[ATTRIBUTE_COUNT] = {
    [ATTRIBUTE_INT] = {"int64", "Int", "int64_t", false, is_integer},
    [ATTRIBUTE_FLOAT] = {"float32", "Float", "double", false, cJSON_IsNumber},
    [ATTRIBUTE_BOOL] = {"boolean", "Bool", "bool", false, cJSON_IsBool},
    [ATTRIBUTE_STRING] = {"str", "String", "char*", false, cJSON_IsString},
    [ATTRIBUTE_LIST_INT] = {"listInt", "ListInt", "aclIntArray*", true, is_integer},
    [ATTRIBUTE_LIST_FLOAT] = {"listFloat", "ListFloat", "aclFloatArray*", true, cJSON_IsNumber},
    [ATTRIBUTE_LIST_BOOL] = {"listBool", "ListBool", "aclBoolArray*", true, cJSON_IsBool},
    [ATTRIBUTE_LIST_LIST_INT] = {"listListInt", "ListListInt", NULL, true, NULL},
};

enum attribute_kind attribute_kind_parse(const char *spelling)
{
    for (enum attribute_kind kind = ATTRIBUTE_NONE + 1; kind < ATTRIBUTE_COUNT; kind++)
        if (g_ascii_strcasecmp(spelling, attribute_kind_name(kind)) == 0 ||
            g_ascii_strcasecmp(spelling, ATTRIBUTES[kind].other_name) == 0)
            return kind;
    return ATTRIBUTE_NONE;
}

const char *attribute_other_name(enum attribute_kind kind)
{
    return ATTRIBUTES[kind].other_name;
}

const char *attribute_method(enum attribute_kind kind)
{
    return ATTRIBUTES[kind].method;
}

const char *attribute_parameter(enum attribute_kind kind)
{
    return ATTRIBUTES[kind].parameter;
}

bool attribute_takes(enum attribute_kind kind, const cJSON *value)
{
    if (!ATTRIBUTES[kind].is_list)
        return ATTRIBUTES[kind].takes(value);
    const cJSON *element;
    cJSON_ArrayForEach (element, value)
        if (!ATTRIBUTES[kind].takes(element))
            return false;
    return cJSON_IsArray(value);
}

static void split_words(struct text_list *list, const char *bare)
{
    g_autofree char *joined = bare ? g_strdup(bare) : text_list_join(*list);
    g_auto(GStrv) words = g_strsplit(joined, ",", 0);
    text_list_clear(list);
    for (char **word = words; *word; word++)
        text_list_add(list, g_strstrip(*word));
}

struct operator_definition *operator_definition_read(const cJSON *entry)
{
    struct operator_definition *definition = operator_definition_from_json(entry);
    const struct operator_tensor_list sides[] = {definition->inputs, definition->outputs};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        FOR_EACH (tensor, sides[i]) {
            split_words(&tensor->types, json_string(tensor->written, "type", NULL));
            split_words(&tensor->formats, json_string(tensor->written, "format", NULL));
        }
    return definition;
}

const struct dtype_traits *operator_tensor_traits(const struct operator_tensor *tensor,
                                                  size_t variant)
{
    return variant < tensor->types.count ? dtype_find(tensor->types.items[variant]) : NULL;
}
