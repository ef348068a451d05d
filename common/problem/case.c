#include "common/problem/case.h"

#include "common/problem/input.h"

/* Refuses an object with a member that is named after none of these. It may be absent. */
#define CHECK_NAMES(object, declared, error)                                                       \
    ({                                                                                             \
        cleanup_list(text) names = {0};                                                            \
        FOR_EACH (entry, declared)                                                                 \
            text_list_add(&names, entry->name);                                                    \
        (object) ? record_check_keys(object, names, true, error) : 0;                              \
    })

static int check_shape(const cJSON *shape, struct message *error)
{
    if (!attribute_takes(ATTRIBUTE_LIST_INT, shape) || cJSON_GetArraySize(shape) > TENSOR_MAX_RANK)
        return FAIL(error, "\"shape\" must list at most %d whole numbers.",
                    "“shape”必须是至多 %d 个整数的列表。", TENSOR_MAX_RANK);
    double elements = 1;
    const cJSON *dimension;
    cJSON_ArrayForEach (dimension, shape) {
        if (dimension->valuedouble < 1)
            return FAIL(error, "every dimension must be 1 or more.", "每个维度都必须至少为 1。");
        elements *= dimension->valuedouble;
    }
    if (elements > TENSOR_MAX_ELEMENTS)
        return FAIL(error, "a tensor can have at most %d elements.", "一个张量最多有 %d 个元素。",
                    TENSOR_MAX_ELEMENTS);
    return 0;
}

/* `json` is NULL for a tensor that the case does not mention. */
static int check_tensor(const struct record_type *type, const cJSON *json, struct message *error)
{
    g_autoptr(cJSON) empty = cJSON_CreateObject();
    if (record_check(type, json ?: empty, error) < 0)
        return -1;
    cleanup_record(written_output) written = written_output_from_json(json);
    if (written->shape && check_shape(written->shape, error) < 0)
        return -1;
    if (written->dtype && !dtype_find(written->dtype))
        return FAIL(error, "the type \"%s\" is unknown.", "无法识别类型“%s”。", written->dtype);
    return 0;
}

static int add_inputs(struct problem_case *test_case, const cJSON *written,
                      struct operator_tensor_list declared, struct message *error)
{
    if (CHECK_NAMES(written, declared, error) < 0)
        return -1;
    FOR_EACH (tensor, declared) {
        const cJSON *json = json_member(written, tensor->name);
        if (check_tensor(written_input_type(), json, error) < 0)
            return message_place(tensor->name, error);
        LIST_ADD(test_case->inputs, problem_input_from_json(json));
    }
    return 0;
}

/* An output has the first input's shape, unless it gives its own. */
static int add_outputs(struct problem_case *test_case, const cJSON *written,
                       struct operator_tensor_list declared, struct message *error)
{
    if (CHECK_NAMES(written, declared, error) < 0)
        return -1;
    FOR_EACH (tensor, declared) {
        const cJSON *json = json_member(written, tensor->name);
        if (check_tensor(written_output_type(), json, error) < 0)
            return message_place(tensor->name, error);
        struct problem_tensor *output = problem_tensor_from_json(json);
        LIST_ADD(test_case->outputs, output);
        cleanup_record(written_output) given = written_output_from_json(json);
        if (!given->shape)
            FOR_EACH (length, test_case->inputs.items[0]->tensor.shape)
                LIST_ADD(output->shape, length);
    }
    return 0;
}

static void name_tensor(struct problem_tensor *tensor, const struct operator_tensor *declared,
                        size_t variant)
{
    text_set(&tensor->name, declared->name);
    text_set(&tensor->dtype, operator_tensor_traits(declared, variant)->name);
}

static int add_tensors(struct problem_case *test_case, const struct written_case *written,
                       const struct operator_definition *definition, struct message *error)
{
    if (add_inputs(test_case, written->inputs, definition->inputs, error) < 0)
        return message_place("inputs", error);
    if (add_outputs(test_case, written->outputs, definition->outputs, error) < 0)
        return message_place("outputs", error);
    size_t variant;
    if (!problem_case_find_variant(test_case, definition, &variant))
        return FAIL(error, "operator.json does not have this combination of types.",
                    "operator.json 中没有这种类型组合。");
    for (size_t i = 0; i < definition->inputs.count; i++)
        name_tensor(&test_case->inputs.items[i]->tensor, definition->inputs.items[i], variant);
    for (size_t i = 0; i < definition->outputs.count; i++)
        name_tensor(test_case->outputs.items[i], definition->outputs.items[i], variant);
    return 0;
}

static int finish_inputs(struct problem_case *test_case, const cJSON *written,
                         const struct written_problem *settings, struct message *error)
{
    FOR_EACH (input, test_case->inputs) {
        const char *name = input->tensor.name;
        cleanup_record(written_input) given = written_input_from_json(json_member(written, name));
        if (problem_input_check(given, &input->tensor, error) < 0)
            return message_place(name, error);
        input->tiling = text_list_has(settings->tiling_inputs, name);
        input->writable = text_list_has(settings->writable_inputs, name);
    }
    return 0;
}

static int add_attributes(struct problem_case *test_case, const cJSON *written,
                          struct operator_attribute_list declared, struct message *error)
{
    if (CHECK_NAMES(written, declared, error) < 0)
        return -1;
    FOR_EACH (each, declared) {
        const struct problem_attribute attribute = {each->name, attribute_kind_find(each->type),
                                                    json_member(written, each->name)
                                                        ?: each->default_value};
        if (!attribute_takes(attribute.kind, attribute.value))
            return FAIL(error, "\"%s\" needs a value of type %s.", "“%s”需要一个 %s 类型的值。",
                        each->name, each->type);
        LIST_ADD(test_case->attributes, problem_attribute_copy(&attribute));
    }
    return 0;
}

static int fill_case(struct problem_case *test_case, const struct written_case *written,
                     const struct operator_definition *definition,
                     const struct written_problem *settings, struct message *error)
{
    if (written->weight <= 0)
        return FAIL(error, "\"weight\" must be above 0.", "“weight”必须大于 0。");
    if (add_tensors(test_case, written, definition, error) < 0)
        return -1;
    if (finish_inputs(test_case, written->inputs, settings, error) < 0)
        return message_place("inputs", error);
    if (add_attributes(test_case, written->attributes, definition->attributes, error) < 0)
        return message_place("attributes", error);
    const struct case_time_limits *limits = written->max_us;
    if (limits && ((limits->estimated.is_set && limits->estimated.value <= 0) ||
                   (limits->measured.is_set && limits->measured.value <= 0)))
        return FAIL(error, "\"max_us\" takes times above 0, in microseconds.",
                    "“max_us”的取值是大于 0 的时间，单位为微秒。");
    return 0;
}

struct problem_case *problem_case_parse(const cJSON *json,
                                        const struct operator_definition *definition,
                                        const struct written_problem *settings,
                                        struct message *error)
{
    cleanup_record(written_case) written =
        record_from_checked_json(written_case_type(), json, error);
    if (!written)
        return NULL;
    cleanup_record(problem_case) test_case =
        problem_case_copy(&(struct problem_case){.name = written->name,
                                                 .hidden = written->hidden,
                                                 .weight = written->weight,
                                                 .max_us = written->max_us});
    return fill_case(test_case, written, definition, settings, error) < 0
               ? NULL
               : g_steal_pointer(&test_case);
}
