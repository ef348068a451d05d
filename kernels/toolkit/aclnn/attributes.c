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
static size_t number_set(union number *number, enum attribute_kind type, double value)
{
    if (type == ATTRIBUTE_FLOAT || type == ATTRIBUTE_LIST_FLOAT) {
        number->real = (float)value;
        return sizeof number->real;
    }
    if (type == ATTRIBUTE_BOOL || type == ATTRIBUTE_LIST_BOOL) {
        number->truth = value != 0;
        return sizeof number->truth;
    }
    number->integer = value >= 0x1p63 ? INT64_MAX : (int64_t)value;
    return sizeof number->integer;
}

static void add_number(struct npu_context *context, enum attribute_kind type, double value)
{
    union number number;
    size_t size = number_set(&number, type, value);
    npu_context_add_attribute(context, &number, size);
}

static void add_text(struct npu_context *context, const char *text)
{
    npu_context_add_attribute(context, text, strlen(text) + 1);
}

static void add_default_list(struct npu_context *context, enum attribute_kind type,
                             struct number_list list)
{
    g_autoptr(GByteArray) elements = g_byte_array_new();
    size_t size = 0;
    FOR_EACH (element, list) {
        union number number;
        size = number_set(&number, type, element);
        g_byte_array_append(elements, (const guint8 *)&number, size);
    }
    npu_context_add_list_attribute(context, elements->data, list.count, size);
}

static void add_default(struct npu_context *context, enum attribute_kind type,
                        const struct op_parameter *declaration)
{
    if (type >= ATTRIBUTE_LIST_INT)
        add_default_list(context, type, declaration->default_list);
    else if (type == ATTRIBUTE_STRING)
        add_text(context, declaration->default_text ?: "");
    else
        add_number(context, type, declaration->default_number);
}

static void add_given(struct npu_context *context, enum attribute_kind type, const void *argument)
{
    if (type >= ATTRIBUTE_LIST_INT) {
        const struct npu_value *array = argument;
        npu_context_add_list_attribute(context, array->data,
                                       array->description.shape.origin.dims[0],
                                       aclDataTypeSize(array->data_dtype));
    } else if (type == ATTRIBUTE_STRING) {
        add_text(context, argument);
    } else if (type == ATTRIBUTE_FLOAT) {
        add_number(context, type, *(const double *)argument);
    } else if (type == ATTRIBUTE_BOOL) {
        add_number(context, type, *(const bool *)argument);
    } else {
        npu_context_add_attribute(context, argument, sizeof(int64_t));
    }
}

aclnnStatus op_call_add_attributes(struct op_call *call, const void *const *arguments)
{
    FOR_EACH (declaration, call->description->attributes) {
        const void *argument = *arguments++;
        if (argument)
            add_given(call->context, declaration->type, argument);
        else if (op_parameter_is_optional(declaration))
            add_default(call->context, declaration->type, declaration);
        else
            return STATUS_FAIL(ACLNN_ERR_PARAM_NULLPTR, "%s needs the attribute %s, which is null.",
                               "%s 的必选属性 %s 是空指针。", call->op_type, declaration->name);
    }
    return ACLNN_SUCCESS;
}
