/* Chooses among an operator's type variants. */
#include "common/dtype.h"
#include "kernels/toolkit/acl/status.h"
#include "kernels/toolkit/aclnn/op_call.h"

int operand_dtype(const struct operand *operand, int variant)
{
    return (int)operand->declaration->dtypes.items[variant];
}

static bool tensor_fits(const struct op_call *call, const struct operand *operand,
                        const struct npu_host_tensor *tensor, int variant)
{
    int format = (int)operand->declaration->formats.items[variant];
    bool any_plain_format = !call->description->strict_formats && !npu_format_is_blocked(format);
    return tensor->dtype == operand_dtype(operand, variant) &&
           (tensor->storage_format == format ||
            (any_plain_format && !npu_format_is_blocked(tensor->storage_format)));
}

/* Host values are converted to the variant's type. This is the type that they would rather have. */
static int preferred_dtype(const struct op_call *call, const struct operand *operand, int variant)
{
    const struct op_parameter *declared = operand->declaration;
    if (declared->to_input)
        return operand_dtype(
            &call->operands[op_parameter_index(call->description->inputs, declared->to_input)],
            variant);
    return declared->to_dtype.is_set ? (int)declared->to_dtype.value
                                     : operand->value->description.dtype;
}

/* Returns -1 if a tensor does not fit, and otherwise how many host values get their preference. */
static int rate_variant(const struct op_call *call, int variant)
{
    int rating = 0;
    for (size_t i = 0; i < call->operand_count; i++) {
        const struct operand *operand = &call->operands[i];
        for (size_t instance = 0; instance < operand->count; instance++) {
            const struct npu_value *value = value_instance(operand->value, instance);
            if (value->is_on_host)
                rating +=
                    operand_dtype(operand, variant) == preferred_dtype(call, operand, variant);
            else if (!tensor_fits(call, operand, &value->description, variant))
                return -1;
        }
    }
    return rating;
}

static aclnnStatus refuse_types(const struct op_call *call)
{
    g_autoptr(GString) given = g_string_new(NULL);
    for (size_t i = 0; i < call->operand_count; i++) {
        const struct operand *operand = &call->operands[i];
        for (size_t instance = 0; instance < operand->count; instance++) {
            const struct npu_host_tensor *tensor =
                &value_instance(operand->value, instance)->description;
            const struct dtype_traits *type = dtype_traits(tensor->dtype);
            g_string_append_printf(given, "%s%s %s", given->len ? ", " : "", operand->name,
                                   type ? type->name : "?");
            if (tensor->storage_format != ACL_FORMAT_ND)
                g_string_append_printf(given, " (format %d)", tensor->storage_format);
        }
    }
    return STATUS_FAIL(
        ACLNN_ERR_PARAM_INVALID, "%s declares no DataType and Format that match: %s.",
        "%s 声明的 DataType 和 Format 中没有与此匹配的组合：%s。", call->op_type, given->str);
}

aclnnStatus op_call_choose_variant(struct op_call *call)
{
    int variants = (int)call->description->kernels.count;
    int best_rating = -1;
    for (int variant = 0; variant < variants; variant++) {
        int rating = rate_variant(call, variant);
        if (rating > best_rating) {
            best_rating = rating;
            call->variant = variant;
        }
    }
    return best_rating < 0 ? refuse_types(call) : ACLNN_SUCCESS;
}
