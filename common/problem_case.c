#include "common/problem_case.h"

#include <math.h>

#include "common/dtype.h"
#include "common/operator.h"
#include "common/problem_input.h"
#include "common/schema.h"

static const struct schema_member CASE_MEMBERS[] = {
    {"name", SCHEMA_TEXT, true},          {"hidden", SCHEMA_BOOLEAN, false},
    {"weight", SCHEMA_NUMBER, false},     {"max_us", SCHEMA_OBJECT, false},
    {"inputs", SCHEMA_OBJECT, true},      {"outputs", SCHEMA_OBJECT, false},
    {"attributes", SCHEMA_OBJECT, false}, {0},
};

static const struct schema_member THRESHOLD_MEMBERS[] = {
    {"estimated", SCHEMA_NUMBER, false},
    {"measured", SCHEMA_NUMBER, false},
    {0},
};

static const struct schema_member INPUT_MEMBERS[] = {
    {"dtype", SCHEMA_TEXT, false},  {"shape", SCHEMA_LIST, true},
    {"range", SCHEMA_LIST, false},  {"parts", SCHEMA_LIST, false},
    {"axis", SCHEMA_NUMBER, false}, {"evenly", SCHEMA_BOOLEAN, false},
    {"values", SCHEMA_LIST, false}, {0},
};

static const struct schema_member OUTPUT_MEMBERS[] = {
    {"dtype", SCHEMA_TEXT, false},
    {"shape", SCHEMA_LIST, false},
    {0},
};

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

static int check_shape(const cJSON *shape, struct message *error)
{
    if (!operator_attribute_takes("list_int", shape) ||
        cJSON_GetArraySize(shape) > PROBLEM_MAX_RANK)
        return FAIL(error, "\"shape\" must list at most %d whole numbers.",
                    "“shape”必须是至多 %d 个整数的列表。", PROBLEM_MAX_RANK);
    double elements = 1;
    const cJSON *dimension;
    cJSON_ArrayForEach (dimension, shape) {
        if (dimension->valuedouble < 1)
            return FAIL(error, "every dimension must be 1 or more.", "每个维度都必须至少为 1。");
        elements *= dimension->valuedouble;
    }
    if (elements > PROBLEM_MAX_ELEMENTS)
        return FAIL(error, "a tensor can have at most %d elements.", "一个张量最多有 %d 个元素。",
                    PROBLEM_MAX_ELEMENTS);
    return 0;
}

static cJSON *parse_tensor(const char *name, const cJSON *written,
                           const struct schema_member *members, const cJSON *default_shape,
                           struct message *error)
{
    g_autoptr(cJSON) tensor = written ? cJSON_Duplicate(written, true) : cJSON_CreateObject();
    if (schema_check(tensor, members, error) < 0)
        return NULL;
    json_set_text(tensor, "name", name);
    if (!json_member(tensor, "shape"))
        json_set(tensor, "shape", cJSON_Duplicate(default_shape, true));
    if (check_shape(json_member(tensor, "shape"), error) < 0)
        return NULL;
    const struct dtype_traits *traits = problem_tensor_dtype(tensor);
    if (traits) {
        json_set_text(tensor, "dtype", traits->name);
    } else if (json_member(tensor, "dtype")) {
        MESSAGE_SET(error, "the type \"%s\" is unknown.", "无法识别类型“%s”。",
                    json_string(tensor, "dtype", ""));
        return NULL;
    }
    return g_steal_pointer(&tensor);
}

static int parse_tensors(cJSON *tensors, const cJSON *written, const cJSON *descriptions,
                         const struct schema_member *members, const cJSON *default_shape,
                         struct message *error)
{
    if (schema_check_names(written, descriptions, error) < 0)
        return -1;
    const cJSON *description;
    cJSON_ArrayForEach (description, descriptions) {
        const char *name = json_string(description, "name", "");
        cJSON *tensor =
            parse_tensor(name, json_member(written, name), members, default_shape, error);
        if (!tensor)
            return message_place(name, error);
        cJSON_AddItemToArray(tensors, tensor);
    }
    return 0;
}

static void fill_dtypes(cJSON *tensors, const cJSON *descriptions, int variant)
{
    for (int i = 0; i < cJSON_GetArraySize(tensors); i++)
        json_set_text(cJSON_GetArrayItem(tensors, i), "dtype",
                      operator_tensor_dtype(cJSON_GetArrayItem(descriptions, i), variant));
}

static bool is_listed(const cJSON *input, const cJSON *settings, const char *key)
{
    const cJSON *name;
    cJSON_ArrayForEach (name, json_member(settings, key))
        if (cJSON_Compare(name, json_member(input, "name"), true))
            return true;
    return false;
}

static int finish_inputs(cJSON *inputs, const cJSON *settings, struct message *error)
{
    cJSON *input;
    cJSON_ArrayForEach (input, inputs) {
        if (problem_input_check(input, error) < 0)
            return message_place(json_string(input, "name", ""), error);
        cJSON_AddBoolToObject(input, "tiling", is_listed(input, settings, "tiling_inputs"));
        if (is_listed(input, settings, "writable_inputs"))
            cJSON_AddTrueToObject(input, "writable");
    }
    return 0;
}

static int add_tensors(cJSON *test_case, const cJSON *written, const cJSON *definition,
                       struct message *error)
{
    const cJSON *input_descriptions = json_member(definition, "input_desc");
    const cJSON *output_descriptions = json_member(definition, "output_desc");
    cJSON *inputs = cJSON_AddArrayToObject(test_case, "inputs");
    cJSON *outputs = cJSON_AddArrayToObject(test_case, "outputs");
    if (parse_tensors(inputs, json_member(written, "inputs"), input_descriptions, INPUT_MEMBERS,
                      NULL, error) < 0)
        return message_place("inputs", error);
    if (parse_tensors(outputs, json_member(written, "outputs"), output_descriptions, OUTPUT_MEMBERS,
                      json_member(inputs->child, "shape"), error) < 0)
        return message_place("outputs", error);
    int variant = operator_find_variant(definition, test_case);
    if (variant < 0)
        return FAIL(error, "operator.json does not have this combination of types.",
                    "operator.json 中没有这种类型组合。");
    fill_dtypes(inputs, input_descriptions, variant);
    fill_dtypes(outputs, output_descriptions, variant);
    return 0;
}

static int parse_attributes(cJSON *attributes, const cJSON *written, const cJSON *descriptions,
                            struct message *error)
{
    if (schema_check_names(written, descriptions, error) < 0)
        return -1;
    const cJSON *description;
    cJSON_ArrayForEach (description, descriptions) {
        const char *name = json_string(description, "name", "");
        const char *type = json_string(description, "type", "");
        const cJSON *value = json_member(written, name);
        if (!value)
            value = json_member(description, "default_value");
        if (!operator_attribute_takes(type, value))
            return FAIL(error, "\"%s\" needs a value of type %s.", "“%s”需要一个 %s 类型的值。",
                        name, type);
        cJSON *attribute = cJSON_CreateObject();
        json_set_text(attribute, "name", name);
        json_set_text(attribute, "type", type);
        json_set(attribute, "value", cJSON_Duplicate(value, true));
        cJSON_AddItemToArray(attributes, attribute);
    }
    return 0;
}

static int fill_case(cJSON *test_case, const cJSON *written, const cJSON *definition,
                     const cJSON *settings, struct message *error)
{
    if (schema_check(written, CASE_MEMBERS, error) < 0)
        return -1;
    double weight = json_number(written, "weight", 1);
    if (weight <= 0 || !isfinite(weight))
        return FAIL(error, "\"weight\" must be above 0.", "“weight”必须大于 0。");
    json_set_text(test_case, "name", json_string(written, "name", ""));
    cJSON_AddBoolToObject(test_case, "hidden", json_is_true(written, "hidden"));
    cJSON_AddNumberToObject(test_case, "weight", weight);
    if (add_tensors(test_case, written, definition, error) < 0)
        return -1;
    if (finish_inputs(json_member(test_case, "inputs"), settings, error) < 0)
        return message_place("inputs", error);
    if (parse_attributes(cJSON_AddArrayToObject(test_case, "attributes"),
                         json_member(written, "attributes"), json_member(definition, "attr"),
                         error) < 0)
        return message_place("attributes", error);
    return 0;
}

static int add_thresholds(cJSON *test_case, const cJSON *thresholds, struct message *error)
{
    if (!thresholds)
        return 0;
    if (schema_check(thresholds, THRESHOLD_MEMBERS, error) < 0)
        return message_place("max_us", error);
    const cJSON *threshold;
    cJSON_ArrayForEach (threshold, thresholds)
        if (!isfinite(threshold->valuedouble) || threshold->valuedouble <= 0)
            return FAIL(error, "\"max_us\" takes times above 0, in microseconds.",
                        "“max_us”的取值是大于 0 的时间，单位为微秒。");
    json_set(test_case, "max_us", cJSON_Duplicate(thresholds, true));
    return 0;
}

cJSON *problem_case_parse(const cJSON *written, const cJSON *definition, const cJSON *settings,
                          struct message *error)
{
    g_autoptr(cJSON) test_case = cJSON_CreateObject();
    if (fill_case(test_case, written, definition, settings, error) < 0 ||
        add_thresholds(test_case, json_member(written, "max_us"), error) < 0)
        return NULL;
    return g_steal_pointer(&test_case);
}
