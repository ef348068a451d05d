/* Turns the attributes of an aclnn call into those that a tiling function reads. */
#include <string.h>

#include "kernels/toolkit/acl/status.h"
#include "kernels/toolkit/aclnn/op_call.h"

union number {
    int64_t integer;
    float real;
    bool truth;
};

/* Stores the number as an attribute of this type holds it, and returns its size. */
static size_t number_set(union number *number, const char *type, double value)
{
    if (g_str_has_suffix(type, "float")) {
        number->real = (float)value;
        return sizeof number->real;
    }
    if (g_str_has_suffix(type, "bool")) {
        number->truth = value != 0;
        return sizeof number->truth;
    }
    number->integer = value >= 0x1p63 ? INT64_MAX : (int64_t)value;
    return sizeof number->integer;
}

static void add_number(struct npu_context *context, const char *type, double value)
{
    union number number;
    size_t size = number_set(&number, type, value);
    npu_context_add_attribute(context, &number, size);
}

static void add_text(struct npu_context *context, const char *text)
{
    npu_context_add_attribute(context, text, strlen(text) + 1);
}

static void add_default_list(struct npu_context *context, const char *type, const cJSON *list)
{
    g_autoptr(GByteArray) elements = g_byte_array_new();
    size_t size = 0;
    const cJSON *element;
    cJSON_ArrayForEach (element, list) {
        union number number;
        size = number_set(&number, type, element->valuedouble);
        g_byte_array_append(elements, (const guint8 *)&number, size);
    }
    npu_context_add_list_attribute(context, elements->data, cJSON_GetArraySize(list), size);
}

static void add_default(struct npu_context *context, const char *type, const cJSON *declaration)
{
    if (g_str_has_prefix(type, "list_"))
        add_default_list(context, type, json_member(declaration, "default"));
    else if (g_str_equal(type, "string"))
        add_text(context, json_string(declaration, "default", ""));
    else
        add_number(context, type, json_number(declaration, "default", 0));
}

static void add_given(struct npu_context *context, const char *type, const void *argument)
{
    if (g_str_has_prefix(type, "list_")) {
        const struct npu_value *array = argument;
        npu_context_add_list_attribute(context, array->data,
                                       array->description.shape.origin.dims[0],
                                       aclDataTypeSize(array->data_dtype));
    } else if (g_str_equal(type, "string")) {
        add_text(context, argument);
    } else if (g_str_equal(type, "float")) {
        add_number(context, type, *(const double *)argument);
    } else if (g_str_equal(type, "bool")) {
        add_number(context, type, *(const bool *)argument);
    } else {
        npu_context_add_attribute(context, argument, sizeof(int64_t));
    }
}

aclnnStatus op_call_add_attributes(struct op_call *call, const void *const *arguments)
{
    const cJSON *declaration;
    cJSON_ArrayForEach (declaration, json_member(call->description, "attributes")) {
        const char *type = json_string(declaration, "type", "");
        const void *argument = *arguments++;
        if (argument)
            add_given(call->context, type, argument);
        else if (json_is_true(declaration, "optional"))
            add_default(call->context, type, declaration);
        else
            return STATUS_FAIL(ACLNN_ERR_PARAM_NULLPTR, "%s needs the attribute %s, which is null.",
                               "%s 的必选属性 %s 是空指针。", call->op_type,
                               json_string(declaration, "name", ""));
    }
    return ACLNN_SUCCESS;
}
