#include "common/problem/definition.h"

static int check_name(const char *name, struct text_list *names, struct message *error)
{
    if (!g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*\\z", name, 0, 0))
        return FAIL(error, "the name \"%s\" must be a C identifier.",
                    "名称“%s”必须是合法的 C 标识符。", name);
    if (text_list_has(*names, name))
        return FAIL(error, "the name \"%s\" is used twice.", "名称“%s”重复。", name);
    text_list_add(names, name);
    return 0;
}

/* Reading passes over an entry of the wrong kind, so these are counted in what was written. */
static size_t count_written(const cJSON *object, const char *key)
{
    return (size_t)cJSON_GetArraySize(json_member(object, key));
}

static int check_tensor(const struct operator_tensor *tensor, size_t variants,
                        struct message *error)
{
    const char *name = tensor->name;
    if (!g_str_equal(tensor->param_type ?: "required", "required"))
        return FAIL(error, "the param_type of \"%s\" must be \"required\".",
                    "“%s”的 param_type 必须是 \"required\"。", name);
    if (variants == 0 || tensor->types.count != variants ||
        count_written(tensor->written, "type") != variants)
        return FAIL(error, "\"%s\" needs a \"type\" list as long as every other tensor's.",
                    "“%s”需要 \"type\" 列表，且长度与其他张量的相同。", name);
    for (size_t variant = 0; variant < variants; variant++)
        if (!operator_tensor_traits(tensor, variant))
            return FAIL(error, "type %zu of \"%s\" is unknown.",
                        "“%2$s”的第 %1$zu 个类型无法识别。", variant + 1, name);
    size_t plain = 0;
    FOR_EACH (format, tensor->formats)
        plain += g_str_equal(format, "ND");
    if (plain != count_written(tensor->written, "format"))
        return FAIL(error, "the format of \"%s\" must be ND.", "“%s”的格式必须是 ND。", name);
    return 0;
}

static int check_attribute(const struct operator_attribute *attribute, struct message *error)
{
    if (attribute_parameter(attribute_kind_find(attribute->type)))
        return 0;
    return FAIL(
        error,
        "the type of \"%s\" must be int, float, bool, string, list_int, list_float or list_bool.",
        "“%s”的类型必须是 int、float、bool、string、list_int、list_float 或 list_bool。",
        attribute->name);
}

int problem_check_definition(const struct operator_definition *definition, struct message *error)
{
    cleanup_list(text) names = {0};
    if (!*definition->op)
        return FAIL(error, "\"op\" must give the operator's name.", "\"op\" 必须给出算子名称。");
    if (check_name(definition->op, &names, error) < 0)
        return -1;
    if (definition->inputs.count == 0 || definition->outputs.count == 0)
        return FAIL(error, "\"%s\" must list at least one tensor.", "\"%s\" 必须至少列出一个张量。",
                    definition->inputs.count == 0 ? "input_desc" : "output_desc");
    const struct operator_tensor_list sides[] = {definition->inputs, definition->outputs};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        FOR_EACH (tensor, sides[i])
            if (check_name(tensor->name, &names, error) < 0 ||
                check_tensor(tensor, definition->outputs.items[0]->types.count, error) < 0)
                return -1;
    FOR_EACH (attribute, definition->attributes)
        if (check_name(attribute->name, &names, error) < 0 || check_attribute(attribute, error) < 0)
            return -1;
    size_t written = count_written(definition->written, "input_desc") +
                     count_written(definition->written, "output_desc") +
                     count_written(definition->written, "attr");
    /* An entry that is no object has no name. The first of the names is the operator's. */
    return written == names.count - 1 ? 0 : check_name("", &names, error);
}
