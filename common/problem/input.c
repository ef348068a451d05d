#include "common/problem/input.h"

#include <float.h>
#include <math.h>

#include "common/float16.h"

static double largest_float(enum dtype dtype)
{
    if (dtype == DTYPE_FLOAT16)
        return float16_to_float(FLOAT16_LARGEST);
    return dtype == DTYPE_FLOAT64 ? DBL_MAX : FLT_MAX;
}

/* `slack` is 1 for the upper end of a range, which is never drawn. */
static bool type_holds(const struct dtype_traits *type, const cJSON *number, int slack)
{
    if (!cJSON_IsNumber(number))
        return false;
    if (type->is_float)
        return fabs(number->valuedouble) <= largest_float(type->dtype);
    int bits = type->dtype == DTYPE_BOOL ? 1 : (int)type->size * 8 - type->is_signed;
    double value = number->valuedouble - slack;
    return attribute_takes(ATTRIBUTE_INT, number) && value < ldexp(1, bits) &&
           value >= (type->is_signed ? -ldexp(1, bits) : 0);
}

static int check_range(const struct dtype_traits *type, const cJSON *range, struct message *error)
{
    const cJSON *low = cJSON_GetArrayItem(range, 0);
    const cJSON *high = cJSON_GetArrayItem(range, 1);
    if (cJSON_GetArraySize(range) != 2 || !type_holds(type, low, 0) || !type_holds(type, high, 1) ||
        low->valuedouble >= high->valuedouble)
        return FAIL(error, "\"range\" must be [low, high], two %s numbers with low below high.",
                    "“range”必须是 [下限, 上限]，两者均为 %s 数值，且下限小于上限。", type->name);
    return 0;
}

static int check_values(const cJSON *values, const struct problem_tensor *tensor,
                        struct message *error)
{
    static const char *const NON_FINITE[] = {"nan", "inf", "-inf", NULL};
    const struct dtype_traits *type = tensor_dtype(tensor);
    if ((size_t)cJSON_GetArraySize(values) != tensor_elements(tensor))
        return FAIL(error, "\"values\" must list %zu elements, as the shape says.",
                    "按照形状，“values”必须列出 %zu 个元素。", tensor_elements(tensor));
    const cJSON *value;
    cJSON_ArrayForEach (value, values) {
        bool is_non_finite =
            cJSON_IsString(value) && g_strv_contains(NON_FINITE, value->valuestring);
        if (is_non_finite ? !type->is_float : !type_holds(type, value, 0))
            return FAIL(error, "\"values\" holds something that is no %s number.",
                        "“values”中有不属于 %s 的值。", type->name);
    }
    return 0;
}

static int check_part(const struct dtype_traits *type, const struct written_part *part,
                      struct message *error)
{
    if (part->length < 1 || part->length != floor(part->length))
        return FAIL(error, "\"length\" must be a whole number, 1 or more.",
                    "“length”必须是不小于 1 的整数。");
    return check_range(type, part->range, error);
}

static int check_parts(const struct written_input *input, const struct problem_tensor *tensor,
                       struct message *error)
{
    int rank = (int)tensor->shape.count;
    double axis = input->axis.is_set ? input->axis.value : -1;
    if (axis != floor(axis) || axis < -rank || axis >= rank)
        return FAIL(error, "the shape has no axis %g to cut into \"parts\".",
                    "该形状没有第 %g 轴，无法按“parts”切分。", axis);
    double wanted = (double)tensor->shape.items[((int)axis + rank) % rank];
    double total = 0;
    int index = 0;
    const cJSON *json;
    cJSON_ArrayForEach (json, input->parts) {
        g_autofree char *place = g_strdup_printf("parts[%d]", index++);
        cleanup_record(written_part) part =
            record_from_checked_json(written_part_type(), json, error);
        if (!part || check_part(tensor_dtype(tensor), part, error) < 0)
            return message_place(place, error);
        total += part->length;
    }
    if (total != wanted)
        return FAIL(error, "the lengths of \"parts\" add up to %.0f, but the axis has %.0f.",
                    "“parts”的长度之和为 %.0f，而该轴的长度为 %.0f。", total, wanted);
    return 0;
}

int problem_input_check(const struct written_input *input, const struct problem_tensor *tensor,
                        struct message *error)
{
    if ((input->range != NULL) + (input->parts != NULL) + (input->values != NULL) != 1)
        return FAIL(error, "give one of \"range\", \"parts\" and \"values\".",
                    "请给出“range”“parts”和“values”之一。");
    if (input->axis.is_set && !input->parts)
        return FAIL(error, "\"axis\" is for \"parts\" only.", "“axis”只能与“parts”一起使用。");
    const struct dtype_traits *type = tensor_dtype(tensor);
    if (input->evenly && (input->values || !type->is_float))
        return FAIL(error, "\"evenly\" is for floating-point values drawn from a range.",
                    "“evenly”只用于从范围中抽取的浮点数。");
    if (input->range)
        return check_range(type, input->range, error);
    return input->parts ? check_parts(input, tensor, error)
                        : check_values(input->values, tensor, error);
}
