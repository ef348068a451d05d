#include "common/operator.h"

#include <math.h>

#include "common/dtype.h"

static cJSON_bool is_integer(const cJSON *value)
{
    return cJSON_IsNumber(value) && fabs(value->valuedouble) <= 0x1p53 &&
           value->valuedouble == trunc(value->valuedouble);
}

static const struct attribute_type {
    const char *name;
    const char *parameter;
    bool is_list;
    cJSON_bool (*takes)(const cJSON *element);
} ATTRIBUTE_TYPES[] = {
    {"int", "int64_t", false, is_integer},
    {"float", "double", false, cJSON_IsNumber},
    {"bool", "bool", false, cJSON_IsBool},
    {"string", "char*", false, cJSON_IsString},
    {"list_int", "aclIntArray*", true, is_integer},
    {"list_float", "aclFloatArray*", true, cJSON_IsNumber},
    {"list_bool", "aclBoolArray*", true, cJSON_IsBool},
};

static const struct attribute_type *find_attribute_type(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ATTRIBUTE_TYPES); i++)
        if (g_str_equal(name, ATTRIBUTE_TYPES[i].name))
            return &ATTRIBUTE_TYPES[i];
    return NULL;
}

bool operator_attribute_takes(const char *type, const cJSON *value)
{
    const struct attribute_type *row = find_attribute_type(type);
    if (!row->is_list)
        return row->takes(value);
    const cJSON *element;
    cJSON_ArrayForEach (element, value)
        if (!row->takes(element))
            return false;
    return cJSON_IsArray(value);
}

const char *operator_attribute_parameter(const char *type)
{
    return find_attribute_type(type)->parameter;
}

const char *operator_tensor_dtype(const cJSON *description, int variant)
{
    const char *name =
        cJSON_GetStringValue(cJSON_GetArrayItem(json_member(description, "type"), variant));
    const struct dtype_traits *traits = name ? dtype_find(name) : NULL;
    return traits ? traits->name : NULL;
}

static int count_variants(const cJSON *definition)
{
    const cJSON *output = cJSON_GetArrayItem(json_member(definition, "output_desc"), 0);
    return cJSON_GetArraySize(json_member(output, "type"));
}

static bool variant_fits(const cJSON *descriptions, const cJSON *tensors, int variant)
{
    for (int i = 0; i < cJSON_GetArraySize(tensors); i++) {
        const char *wanted = json_string(cJSON_GetArrayItem(tensors, i), "dtype", NULL);
        const char *offered = operator_tensor_dtype(cJSON_GetArrayItem(descriptions, i), variant);
        if (wanted && g_strcmp0(wanted, offered) != 0)
            return false;
    }
    return true;
}

int operator_find_variant(const cJSON *definition, const cJSON *test_case)
{
    for (int variant = 0; variant < count_variants(definition); variant++)
        if (variant_fits(json_member(definition, "input_desc"), json_member(test_case, "inputs"),
                         variant) &&
            variant_fits(json_member(definition, "output_desc"), json_member(test_case, "outputs"),
                         variant))
            return variant;
    return -1;
}

static int check_name(const char *name, GHashTable *names, struct message *error)
{
    if (!g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*\\z", name, 0, 0))
        return FAIL(error, "the name \"%s\" must be a C identifier.",
                    "名称“%s”必须是合法的 C 标识符。", name);
    if (!g_hash_table_add(names, (char *)name))
        return FAIL(error, "the name \"%s\" is used twice.", "名称“%s”重复。", name);
    return 0;
}

static int check_tensor(const cJSON *tensor, int variants, struct message *error)
{
    const char *name = json_string(tensor, "name", "");
    if (!g_str_equal(json_string(tensor, "param_type", "required"), "required"))
        return FAIL(error, "the param_type of \"%s\" must be \"required\".",
                    "“%s”的 param_type 必须是 \"required\"。", name);
    const cJSON *types = json_member(tensor, "type");
    if (!cJSON_IsArray(types) || variants == 0 || cJSON_GetArraySize(types) != variants)
        return FAIL(error, "\"%s\" needs a \"type\" list as long as every other tensor's.",
                    "“%s”需要 \"type\" 列表，且长度与其他张量的相同。", name);
    for (int variant = 0; variant < variants; variant++)
        if (!operator_tensor_dtype(tensor, variant))
            return FAIL(error, "type %d of \"%s\" is unknown.", "“%2$s”的第 %1$d 个类型无法识别。",
                        variant + 1, name);
    const cJSON *format;
    cJSON_ArrayForEach (format, json_member(tensor, "format"))
        if (g_strcmp0(cJSON_GetStringValue(format), "ND") != 0)
            return FAIL(error, "the format of \"%s\" must be ND.", "“%s”的格式必须是 ND。", name);
    return 0;
}

static int check_attribute(const cJSON *attribute, struct message *error)
{
    if (!find_attribute_type(json_string(attribute, "type", "")))
        return FAIL(
            error,
            "the type of \"%s\" must be int, float, bool, string, list_int, list_float or list_bool.",
            "“%s”的类型必须是 int、float、bool、string、list_int、list_float 或 list_bool。",
            json_string(attribute, "name", ""));
    return 0;
}

int operator_check(const cJSON *definition, struct message *error)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    if (!json_string(definition, "op", NULL))
        return FAIL(error, "\"op\" must give the operator's name.", "\"op\" 必须给出算子名称。");
    if (check_name(json_string(definition, "op", ""), names, error) < 0)
        return -1;
    const char *const sides[] = {"input_desc", "output_desc"};
    const cJSON *entry;
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        const cJSON *tensors = json_member(definition, sides[i]);
        if (!cJSON_IsArray(tensors) || !tensors->child)
            return FAIL(error, "\"%s\" must list at least one tensor.",
                        "\"%s\" 必须至少列出一个张量。", sides[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        cJSON_ArrayForEach (entry, json_member(definition, sides[i]))
            if (check_name(json_string(entry, "name", ""), names, error) < 0 ||
                check_tensor(entry, count_variants(definition), error) < 0)
                return -1;
    cJSON_ArrayForEach (entry, json_member(definition, "attr"))
        if (check_name(json_string(entry, "name", ""), names, error) < 0 ||
            check_attribute(entry, error) < 0)
            return -1;
    return 0;
}
