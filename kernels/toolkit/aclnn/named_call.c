/* A hand-written aclnn API calls operators by name, with their arguments in three rows. */
#include "kernels/toolkit/acl/status.h"
#include "kernels/toolkit/aclnn/executor.h"
#include "kernels/toolkit/include/npupool/registry.h"

static const void *declared_form(const struct npu_any_attribute *given, const cJSON *declaration)
{
    const char *type = json_string(declaration, "type", "");
    if (g_str_equal(type, "int"))
        return &given->integer;
    if (g_str_equal(type, "float"))
        return &given->real;
    return g_str_equal(type, "bool") ? &given->truth : given->text_or_array;
}

static void add_tensors(GPtrArray *arguments, const cJSON *declarations,
                        const struct npu_value *const *given, size_t count)
{
    for (size_t i = 0; i < (size_t)cJSON_GetArraySize(declarations); i++)
        g_ptr_array_add(arguments, i < count ? (void *)given[i] : NULL);
}

/* Returns the one row that op_call_new takes. */
static GPtrArray *list_arguments(const char *description, const struct npu_named_call *call)
{
    g_autoptr(cJSON) definition = cJSON_Parse(description);
    GPtrArray *arguments = g_ptr_array_new();
    add_tensors(arguments, json_member(definition, "inputs"), call->inputs, call->input_count);
    size_t next = 0;
    const cJSON *declaration;
    cJSON_ArrayForEach (declaration, json_member(definition, "attributes")) {
        bool is_given = next < call->attribute_count;
        g_ptr_array_add(arguments,
                        is_given ? (void *)declared_form(&call->attributes[next++], declaration)
                                 : NULL);
    }
    add_tensors(arguments, json_member(definition, "outputs"), call->outputs, call->output_count);
    return arguments;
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
    g_autoptr(GPtrArray) arguments = list_arguments(description, call);
    return executor_add_kernel(executor, description, (const void *const *)arguments->pdata);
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
    g_autoptr(GPtrArray) arguments = list_arguments(description, call);
    g_autoptr(op_call_t) bound = NULL;
    aclnnStatus status = op_call_new(&bound, description, (const void *const *)arguments->pdata);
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
