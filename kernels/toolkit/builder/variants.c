/*
 * A tensor gives its types, and likewise its formats, in one of three ways: DataType lists one for
 * each position, DataTypeList those that go with everything else, and Follow names an input.
 */
#include "kernels/toolkit/builder/definition.h"

enum {
    VARIANT_LIMIT = 1024,
};

static const struct column {
    const char *by_position, *with_any, *follows;
    const char *method;
    bool is_required;
} COLUMNS[] = {
    {"dtypes", "any_dtypes", "dtypes_follow", "DataType", true},
    {"formats", "any_formats", "formats_follow", "Format", false},
};

struct expansion {
    const cJSON *inputs;
    int positions;
    int combinations; /* Of the lists that go with everything else. */
    int stride;       /* How many variants in a row share a value of the next such list. */
};

static int list_length(const cJSON *tensor, const char *key)
{
    return cJSON_GetArraySize(json_member(tensor, key));
}

static int measure(struct expansion *expansion, const cJSON *tensor, const struct column *column)
{
    const char *name = json_string(tensor, "name", "");
    if (json_member(tensor, column->follows))
        return 0;
    int length = list_length(tensor, column->by_position);
    if (list_length(tensor, column->with_any) > 0)
        expansion->combinations *= MIN(list_length(tensor, column->with_any), VARIANT_LIMIT + 1);
    else if (length == 0 && column->is_required)
        return REFUSE(tensor, "%s has no %s.", "%s 没有设置 %s。", name, column->method);
    else if (expansion->positions == 0)
        expansion->positions = length;
    else if (length > 0 && length != expansion->positions)
        return REFUSE(
            tensor,
            "The %s of %s lists %d, but the lists before it have %d. Every DataType and Format must be equally long.",
            "%2$s 的 %1$s 有 %3$d 项，而前面的列表有 %4$d 项。所有 DataType 和 Format 的长度必须相同。",
            column->method, name, length, expansion->positions);
    if ((int64_t)expansion->combinations * MAX(expansion->positions, 1) > VARIANT_LIMIT)
        return REFUSE(tensor, "An operator has at most %d combinations of types and formats.",
                      "一个算子最多有 %d 种类型与格式的组合。", VARIANT_LIMIT);
    return 0;
}

/* Gives each variant a value of the list, and moves to the next after `stride` variants. */
static cJSON *spread(const struct expansion *expansion, const cJSON *list, int stride)
{
    cJSON *values = cJSON_CreateArray();
    int length = cJSON_GetArraySize(list);
    for (int variant = 0; variant < expansion->positions * expansion->combinations; variant++) {
        int value = length > 0 ? cJSON_GetArrayItem(list, variant / stride % length)->valueint
                               : DEFINITION_FORMAT_ND;
        cJSON_AddItemToArray(values, cJSON_CreateNumber(value));
    }
    return values;
}

static int fill(struct expansion *expansion, cJSON *tensor, const struct column *column)
{
    const cJSON *list = json_member(tensor, column->by_position);
    int stride = 1;
    if (json_member(tensor, column->follows)) {
        const char *name = json_string(tensor, column->follows, "");
        const cJSON *input = definition_find(expansion->inputs, name);
        if (!json_is_true(input, "is_expanded"))
            return REFUSE(tensor, "Follow names \"%s\", which is no earlier input.",
                          "Follow 指定的“%s”不是前面定义的输入。", name);
        list = json_member(input, column->by_position);
    } else if (list_length(tensor, column->with_any) > 0) {
        list = json_member(tensor, column->with_any);
        stride = expansion->stride;
        expansion->stride *= cJSON_GetArraySize(list);
    }
    json_set(tensor, column->by_position, spread(expansion, list, stride));
    return 0;
}

int variants_expand(cJSON *definition)
{
    g_autoptr(GPtrArray) tensors = definition_tensors(definition);
    struct expansion expansion = {.inputs = json_member(definition, "inputs"), .combinations = 1};
    for (guint i = 0; i < tensors->len; i++)
        for (size_t column = 0; column < G_N_ELEMENTS(COLUMNS); column++)
            if (measure(&expansion, tensors->pdata[i], &COLUMNS[column]) < 0)
                return BUILD_REFUSED;
    expansion.stride = expansion.positions = MAX(expansion.positions, 1);
    for (guint i = 0; i < tensors->len; i++) {
        for (size_t column = 0; column < G_N_ELEMENTS(COLUMNS); column++)
            if (fill(&expansion, tensors->pdata[i], &COLUMNS[column]) < 0)
                return BUILD_REFUSED;
        json_set(tensors->pdata[i], "is_expanded", cJSON_CreateTrue());
    }
    return 0;
}
