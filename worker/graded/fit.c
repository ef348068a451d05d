#include "worker/graded/fit.h"

/* Returns such text as "x, y" of one member of each record, for g_free. */
#define JOIN(list, member)                                                                         \
    ({                                                                                             \
        cleanup_list(text) texts = {0};                                                            \
        FOR_EACH (entry, list)                                                                     \
            text_list_add(&texts, entry->member);                                                  \
        text_list_join(texts);                                                                     \
    })

/* Takes ownership of the two lists of names. */
static int refuse_count(const char *call, size_t given, char *given_names, size_t wanted,
                        char *wanted_names, struct message *error)
{
    MESSAGE_SET(error,
                "The definition in op_host has %zu %s(...) [%s], but the problem has %zu [%s]. "
                "Make them agree; the names may differ.",
                "op_host 中的算子定义有 %zu 个 %s(...) [%s]，而题目要求 %zu 个 [%s]。"
                "请改为一致，名称可以不同。",
                given, call, given_names, wanted, wanted_names);
    g_free(given_names);
    g_free(wanted_names);
    return -1;
}

#define CHECK_COUNT(call, given, wanted, error)                                                    \
    ((given).count == (wanted).count ? 0                                                           \
                                     : refuse_count(call, (given).count, JOIN(given, name),        \
                                                    (wanted).count, JOIN(wanted, name), error))

/* A list of tensors and an output that is also an input each change the aclnn call's parameters. */
static int check_plain_tensors(struct operator_tensor_list tensors, struct text_list *names,
                               struct message *error)
{
    FOR_EACH (tensor, tensors) {
        if (g_strcmp0(tensor->param_type, "dynamic") == 0)
            return FAIL(error,
                        "\"%s\" is DYNAMIC in op_host, but the problem passes one tensor. "
                        "Use ParamType(REQUIRED).",
                        "op_host 中的“%s”是 DYNAMIC，而题目只传入一个张量。"
                        "请改用 ParamType(REQUIRED)。",
                        tensor->name);
        if (text_list_has(*names, tensor->name))
            return FAIL(error,
                        "Two tensors in op_host are named \"%s\", but the problem's are "
                        "separate. Give each its own name.",
                        "op_host 中有两个张量都叫“%s”，而题目中的张量相互独立。"
                        "请使用不同的名称。",
                        tensor->name);
        text_list_add(names, tensor->name);
    }
    return 0;
}

static int check_attribute_types(struct operator_attribute_list given,
                                 struct operator_attribute_list wanted, struct message *error)
{
    g_autofree char *wanted_types = JOIN(wanted, type);
    g_autofree char *given_types = JOIN(given, type);
    if (g_str_equal(wanted_types, given_types))
        return 0;
    return FAIL(error,
                "The attributes in op_host have the types [%s], but the problem's have [%s], "
                "in this order.",
                "op_host 中各属性的类型为 [%s]，而题目依次要求 [%s]。", given_types, wanted_types);
}

static int check_tensor_types(const struct problem_case *test_case,
                              const struct operator_definition *definition, struct message *error)
{
    if (problem_case_find_variant(test_case, definition, &(size_t){0}))
        return 0;
    g_autofree char *inputs = JOIN(test_case->inputs, tensor.dtype);
    g_autofree char *outputs = JOIN(test_case->outputs, dtype);
    return FAIL(error,
                "The problem calls the operator with (%s) -> (%s), which the definition in op_host "
                "does not take. Add these types at one position of its DataType lists.",
                "题目以 (%s) -> (%s) 调用算子，但 op_host 中的算子定义不支持。"
                "请在各 DataType 列表的同一位置加上这些类型。",
                inputs, outputs);
}

int fit_check(const struct problem *problem, const struct operator_definition *given,
              struct message *error)
{
    const struct operator_definition *wanted = problem->definition;
    cleanup_list(text) names = {0};
    if (CHECK_COUNT("Input", given->inputs, wanted->inputs, error) < 0 ||
        CHECK_COUNT("Output", given->outputs, wanted->outputs, error) < 0 ||
        CHECK_COUNT("Attr", given->attributes, wanted->attributes, error) < 0 ||
        check_plain_tensors(given->inputs, &names, error) < 0 ||
        check_plain_tensors(given->outputs, &names, error) < 0 ||
        check_attribute_types(given->attributes, wanted->attributes, error) < 0)
        return -1;
    FOR_EACH (test_case, problem->cases)
        if (check_tensor_types(test_case, given, error) < 0)
            return -1;
    return 0;
}

static void append_tensor_parameters(GString *types, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_string_append(types, "aclTensor*, ");
}

static char *wanted_parameters(const struct operator_definition *definition)
{
    GString *types = g_string_new(NULL);
    append_tensor_parameters(types, definition->inputs.count);
    FOR_EACH (attribute, definition->attributes)
        g_string_append_printf(types, "%s, ",
                               attribute_parameter(attribute_kind_find(attribute->type)));
    append_tensor_parameters(types, definition->outputs.count);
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

int fit_check_call(const struct problem *problem, const char *headers, struct message *error)
{
    const char *name = problem->definition->op;
    /* The runner prefers the same form. */
    g_autofree char *declared = declared_parameters(headers, name, "Tensor");
    if (!declared)
        declared = declared_parameters(headers, name, "");
    if (!declared)
        return FAIL(error, "The build made no aclnn%1$s. Register the operator with OP_ADD(%1$s).",
                    "编译没有生成 aclnn%1$s。请用 OP_ADD(%1$s) 注册算子。", name);
    g_autofree char *wanted = wanted_parameters(problem->definition);
    if (g_str_equal(declared, wanted))
        return 0;
    return FAIL(error,
                "The definition in op_host gives the call (%s), but the problem's is (%s). "
                "Give it the problem's inputs, attributes and outputs, in their order.",
                "op_host 中的算子定义生成的调用参数为 (%s)，而题目要求 (%s)。"
                "请按题目的顺序定义输入、属性和输出。",
                declared, wanted);
}
