/*
 * A tensor gives its types, and likewise its formats, in one of three ways: DataType lists one for
 * each position, DataTypeList those that go with everything else, and Follow names an input.
 */
#include "kernels/toolkit/builder/build.h"

enum {
    VARIANT_LIMIT = 1024,
    FORMAT_ND = 2,
};

/* The types of a tensor, or its formats. */
struct column {
    struct integer_list *by_position, with_any;
    const char *follows, *method;
};

struct expansion {
    const struct op_description *op;
    size_t positions;
    size_t combinations; /* Of the lists that go with everything else. */
    size_t stride;       /* How many variants in a row share a value of the next such list. */
};

static struct column column_of(struct op_parameter *tensor, bool of_types)
{
    if (of_types)
        return (struct column){&tensor->dtypes, tensor->any_dtypes, tensor->dtypes_follow,
                               "DataType"};
    return (struct column){&tensor->formats, tensor->any_formats, tensor->formats_follow, "Format"};
}

static int measure(struct expansion *expansion, size_t index, bool of_types)
{
    struct op_parameter *tensor = op_tensor(expansion->op, index);
    struct column column = column_of(tensor, of_types);
    if (column.follows)
        return 0;
    size_t length = column.by_position->count;
    if (column.with_any.count > 0)
        expansion->combinations *= column.with_any.count;
    else if (length == 0 && of_types)
        return REFUSE(&tensor->place, "%s has no %s.", "%s 没有设置 %s。", tensor->name,
                      column.method);
    else if (expansion->positions == 0)
        expansion->positions = length;
    else if (length > 0 && length != expansion->positions)
        return REFUSE(
            &tensor->place,
            "The %s of %s lists %zu, but the lists before it have %zu. Every DataType and Format must be equally long.",
            "%2$s 的 %1$s 有 %3$zu 项，而前面的列表有 %4$zu 项。所有 DataType 和 Format 的长度必须相同。",
            column.method, tensor->name, length, expansion->positions);
    if (expansion->combinations * MAX(expansion->positions, 1) > VARIANT_LIMIT)
        return REFUSE(&tensor->place,
                      "An operator has at most %d combinations of types and formats.",
                      "一个算子最多有 %d 种类型与格式的组合。", VARIANT_LIMIT);
    return 0;
}

/* Gives each variant a value of a list, and moves to the next after `stride` variants. */
static int fill(struct expansion *expansion, size_t index, bool of_types)
{
    const struct op_description *op = expansion->op;
    struct column column = column_of(op_tensor(op, index), of_types);
    struct integer_list list = *column.by_position, values = {0};
    size_t stride = 1;
    if (column.follows) {
        size_t input = op_parameter_index(op->inputs, column.follows);
        if (input >= MIN(index, op->inputs.count))
            return REFUSE(&op_tensor(op, index)->place,
                          "Follow names \"%s\", which is no earlier input.",
                          "Follow 指定的“%s”不是前面定义的输入。", column.follows);
        list = *column_of(op->inputs.items[input], of_types).by_position;
    } else if (column.with_any.count > 0) {
        list = column.with_any;
        stride = expansion->stride;
        expansion->stride *= list.count;
    }
    for (size_t variant = 0; variant < op->kernels.count; variant++)
        LIST_ADD(values, list.count > 0 ? list.items[variant / stride % list.count] : FORMAT_ND);
    g_free(column.by_position->items);
    *column.by_position = values;
    return 0;
}

int variants_expand(struct op_description *op)
{
    struct expansion expansion = {.op = op, .combinations = 1};
    for (size_t i = 0; i < op_tensor_count(op); i++)
        if (measure(&expansion, i, true) < 0 || measure(&expansion, i, false) < 0)
            return BUILD_REFUSED;
    expansion.stride = MAX(expansion.positions, 1);
    op_kernel_list_clear(&op->kernels);
    while (op->kernels.count < expansion.stride * expansion.combinations)
        LIST_ADD(op->kernels, op_kernel_new());
    for (size_t i = 0; i < op_tensor_count(op); i++)
        if (fill(&expansion, i, true) < 0 || fill(&expansion, i, false) < 0)
            return BUILD_REFUSED;
    return 0;
}
