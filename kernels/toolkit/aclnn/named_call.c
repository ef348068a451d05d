/* A hand-written aclnn API calls operators by name, with their arguments in three rows. */
#include "kernels/toolkit/acl/status.h"
#include "kernels/toolkit/aclnn/executor.h"
#include "kernels/toolkit/include/npupool/registry.h"

static const void *declared_form(const struct npu_any_attribute *given, enum attribute_kind type)
{
    if (type == ATTRIBUTE_INT)
        return &given->integer;
    if (type == ATTRIBUTE_FLOAT)
        return &given->real;
    return type == ATTRIBUTE_BOOL ? &given->truth : given->text_or_array;
}

/* Returns the one row that op_call_new takes. */
static const void **list_arguments(const char *description, const struct npu_named_call *call)
{
    cleanup_record(op_description) op = op_description_parse(description);
    const void **inputs = g_new0(const void *, op_tensor_count(op) + op->attributes.count);
    const void **attributes = inputs + op->inputs.count,
               **outputs = attributes + op->attributes.count;
    for (size_t i = 0; i < MIN(op->inputs.count, call->input_count); i++)
        inputs[i] = call->inputs[i];
    for (size_t i = 0; i < MIN(op->attributes.count, call->attribute_count); i++)
        attributes[i] = declared_form(&call->attributes[i], op->attributes.items[i]->type);
    for (size_t i = 0; i < MIN(op->outputs.count, call->output_count); i++)
        outputs[i] = call->outputs[i];
    return inputs;
}

/* An operator that no package has is one of a card's built-in ones. */
static const char *find_description(const char *op_type)
{
    const char *description = npu_installed_description(op_type);
    if (!description) {
        g_autofree char *name = g_strconcat("l0op::", op_type, NULL);
        npu_report_unsupported(name);
    }
    return description;
}

static aclnnStatus place_all(aclOpExecutor *executor, const struct npu_value *const *values,
                             size_t count)
{
    aclnnStatus status = ACLNN_SUCCESS;
    for (size_t i = 0; status == ACLNN_SUCCESS && i < count; i++)
        status = npu_executor_place(executor, values[i]);
    return status;
}

aclnnStatus npu_executor_add_kernel(aclOpExecutor *executor, const struct npu_named_call *call)
{
    const char *description = find_description(call->op_type);
    if (!description)
        return ACLNN_ERR_INNER_FIND_KERNEL_ERROR;
    aclnnStatus status = place_all(executor, call->inputs, call->input_count);
    if (status == ACLNN_SUCCESS)
        status = place_all(executor, call->outputs, call->output_count);
    if (status != ACLNN_SUCCESS)
        return status;
    g_autofree const void **arguments = list_arguments(description, call);
    return executor_add_kernel(executor, description, arguments);
}

static void adopt_shapes(const struct operand *output)
{
    for (size_t i = 0; i < output->count; i++) {
        struct npu_value *tensor = (struct npu_value *)value_instance(output->value, i);
        const struct npu_shape *shape = &output->tensors[i].shape.origin;
        tensor->description.shape = (struct npu_storage_shape){*shape, *shape};
        npu_value_set_view(tensor, shape);
    }
}

aclnnStatus npu_infer_shapes(const struct npu_named_call *call)
{
    const char *description = find_description(call->op_type);
    if (!description)
        return ACLNN_ERR_INNER_FIND_KERNEL_ERROR;
    g_autofree const void **arguments = list_arguments(description, call);
    g_autoptr(op_call_t) bound = NULL;
    aclnnStatus status = op_call_new(&bound, description, arguments);
    if (status != ACLNN_SUCCESS)
        return status;
    npu_context_function infer = npu_implementation_of(call->op_type)->infer_shape;
    if (!infer || infer(bound->context) != 0)
        return STATUS_FAIL(ACLNN_ERR_INNER_INFERSHAPE_ERROR,
                           "%s has no InferShape function, or it did not return GRAPH_SUCCESS.",
                           "%s 没有 InferShape 函数，或该函数没有返回 GRAPH_SUCCESS。",
                           call->op_type);
    for (size_t i = 0; i < bound->operand_count; i++)
        if (bound->operands[i].is_output)
            adopt_shapes(&bound->operands[i]);
    return ACLNN_SUCCESS;
}
