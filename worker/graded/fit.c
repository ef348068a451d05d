#include "worker/graded/fit.h"

#include "common/operator.h"

/* Returns such text as "x, y", for g_free. */
static char *join_members(const cJSON *entries, const char *key)
{
    GString *text = g_string_new(NULL);
    const cJSON *entry;
    cJSON_ArrayForEach (entry, entries)
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", json_string(entry, key, "?"));
    return g_string_free(text, false);
}

static int check_count(const cJSON *wanted, const cJSON *given, const char *call,
                       struct message *error)
{
    if (cJSON_GetArraySize(wanted) == cJSON_GetArraySize(given))
        return 0;
    g_autofree char *wanted_names = join_members(wanted, "name");
    g_autofree char *given_names = join_members(given, "name");
    return FAIL(error,
                "The definition in op_host has %d %s(...) [%s], but the problem has %d [%s]. "
                "Make them agree; the names may differ.",
                "op_host 中的算子定义有 %d 个 %s(...) [%s]，而题目要求 %d 个 [%s]。"
                "请改为一致，名称可以不同。",
                cJSON_GetArraySize(given), call, given_names, cJSON_GetArraySize(wanted),
                wanted_names);
}

/* A list of tensors and an output that is also an input each change the aclnn call's parameters. */
static int check_plain_tensors(const cJSON *definition, struct message *error)
{
    const char *const sides[] = {"input_desc", "output_desc"};
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        const cJSON *tensor;
        cJSON_ArrayForEach (tensor, json_member(definition, sides[i])) {
            const char *name = json_string(tensor, "name", "");
            if (g_str_equal(json_string(tensor, "param_type", ""), "dynamic"))
                return FAIL(error,
                            "\"%s\" is DYNAMIC in op_host, but the problem passes one tensor. "
                            "Use ParamType(REQUIRED).",
                            "op_host 中的“%s”是 DYNAMIC，而题目只传入一个张量。"
                            "请改用 ParamType(REQUIRED)。",
                            name);
            if (!g_hash_table_add(names, (char *)name))
                return FAIL(error,
                            "Two tensors in op_host are named \"%s\", but the problem's are "
                            "separate. Give each its own name.",
                            "op_host 中有两个张量都叫“%s”，而题目中的张量相互独立。"
                            "请使用不同的名称。",
                            name);
        }
    }
    return 0;
}

static int check_attribute_types(const cJSON *wanted, const cJSON *given, struct message *error)
{
    g_autofree char *wanted_types = join_members(wanted, "type");
    g_autofree char *given_types = join_members(given, "type");
    if (g_str_equal(wanted_types, given_types))
        return 0;
    return FAIL(error,
                "The attributes in op_host have the types [%s], but the problem's have [%s], "
                "in this order.",
                "op_host 中各属性的类型为 [%s]，而题目依次要求 [%s]。", given_types, wanted_types);
}

static int check_tensor_types(const cJSON *test_case, const cJSON *definition,
                              struct message *error)
{
    if (operator_find_variant(definition, test_case) >= 0)
        return 0;
    g_autofree char *inputs = join_members(json_member(test_case, "inputs"), "dtype");
    g_autofree char *outputs = join_members(json_member(test_case, "outputs"), "dtype");
    return FAIL(error,
                "The problem calls the operator with (%s) -> (%s), which the definition in op_host "
                "does not take. Add these types at one position of its DataType lists.",
                "题目以 (%s) -> (%s) 调用算子，但 op_host 中的算子定义不支持。"
                "请在各 DataType 列表的同一位置加上这些类型。",
                inputs, outputs);
}

int fit_check(const cJSON *problem, const cJSON *definition, struct message *error)
{
    static const struct {
        const char *key;
        const char *call;
    } LISTS[] = {{"input_desc", "Input"}, {"output_desc", "Output"}, {"attr", "Attr"}};
    const cJSON *wanted = json_member(problem, "operator");
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++)
        if (check_count(json_member(wanted, LISTS[i].key), json_member(definition, LISTS[i].key),
                        LISTS[i].call, error) < 0)
            return -1;
    if (check_plain_tensors(definition, error) < 0 ||
        check_attribute_types(json_member(wanted, "attr"), json_member(definition, "attr"), error) <
            0)
        return -1;
    const cJSON *test_case;
    cJSON_ArrayForEach (test_case, json_member(problem, "cases"))
        if (check_tensor_types(test_case, definition, error) < 0)
            return -1;
    return 0;
}

static void append_tensor_parameters(GString *types, const cJSON *tensors)
{
    for (int i = 0; i < cJSON_GetArraySize(tensors); i++)
        g_string_append(types, "aclTensor*, ");
}

static char *wanted_parameters(const cJSON *definition)
{
    GString *types = g_string_new(NULL);
    append_tensor_parameters(types, json_member(definition, "input_desc"));
    const cJSON *attribute;
    cJSON_ArrayForEach (attribute, json_member(definition, "attr"))
        g_string_append_printf(types, "%s, ",
                               operator_attribute_parameter(json_string(attribute, "type", "")));
    append_tensor_parameters(types, json_member(definition, "output_desc"));
    g_string_append(types, "uint64_t*, aclOpExecutor**");
    return g_string_free(types, false);
}

/* Returns the types alone, spelled as wanted_parameters does, or NULL for no such function. */
static char *declared_parameters(const char *headers, const char *name, const char *form)
{
    g_autofree char *pattern =
        g_strdup_printf("\\baclnn%s%sGetWorkspaceSize\\s*\\(([^)]*)\\)", name, form);
    g_autoptr(GRegex) declaration = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(declaration, headers, 0, &match))
        return NULL;
    g_autofree char *parameters = g_match_info_fetch(match, 1);
    g_autoptr(GRegex) names_and_spaces =
        g_regex_new("\\bconst\\b|\\b\\w+\\s*(?=,|$)|\\s", G_REGEX_RAW, 0, NULL);
    g_autofree char *bare =
        g_regex_replace_literal(names_and_spaces, parameters, -1, 0, "", 0, NULL);
    GString *types = g_string_new(bare);
    g_string_replace(types, ",", ", ", 0);
    return g_string_free(types, false);
}

int fit_check_call(const cJSON *problem, const char *headers, struct message *error)
{
    const cJSON *definition = json_member(problem, "operator");
    const char *name = json_string(definition, "op", "");
    /* The runner prefers the same form. */
    g_autofree char *declared = declared_parameters(headers, name, "Tensor");
    if (!declared)
        declared = declared_parameters(headers, name, "");
    if (!declared)
        return FAIL(error, "The build made no aclnn%1$s. Register the operator with OP_ADD(%1$s).",
                    "编译没有生成 aclnn%1$s。请用 OP_ADD(%1$s) 注册算子。", name);
    g_autofree char *wanted = wanted_parameters(definition);
    if (g_str_equal(declared, wanted))
        return 0;
    return FAIL(error,
                "The definition in op_host gives the call (%s), but the problem's is (%s). "
                "Give it the problem's inputs, attributes and outputs, in their order.",
                "op_host 中的算子定义生成的调用参数为 (%s)，而题目要求 (%s)。"
                "请按题目的顺序定义输入、属性和输出。",
                declared, wanted);
}
