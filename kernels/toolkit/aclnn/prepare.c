/* The first half of an aclnn call: checks the arguments, picks a kernel and runs tiling. */
#include "common/protocol/soc.h"
#include "kernels/toolkit/acl/status.h"
#include "kernels/toolkit/aclnn/op_call.h"
#include "kernels/toolkit/include/npupool/registry.h"

enum {
    BLOCK_LIMIT = 65535,
};

void op_call_free(struct op_call *call)
{
    for (size_t i = 0; i < call->operand_count; i++)
        g_free(call->operands[i].addresses);
    g_free(call->operands);
    npu_context_free(call->context);
    op_description_free(call->description);
    g_free(call);
}

static void add_operands(struct op_call *call, bool are_outputs, const void *const *arguments)
{
    FOR_EACH (declaration, are_outputs ? call->description->outputs : call->description->inputs) {
        const struct npu_value *value = *arguments++;
        call->operands[call->operand_count++] = (struct operand){
            .declaration = declaration,
            .name = declaration->name,
            .is_output = are_outputs,
            .is_in_place = op_tensor_is_in_place(call->description, declaration),
            .value = value,
            .addresses = g_new0(void *, value_count(value)),
            .count = value_count(value),
        };
    }
}

static struct op_call *read_description(const char *description, const void *const *arguments)
{
    struct op_call *call = g_new0(struct op_call, 1);
    call->description = op_description_parse(description);
    call->op_type = call->description->name;
    npu_prefer_soc(call->description->soc);
    call->context = npu_context_new();
    call->context->platform = npu_platform_find(npu_soc_name());
    npu_context_set_names(call->context, call->op_type, call->op_type);

    call->operands = g_new(struct operand, op_tensor_count(call->description));
    add_operands(call, false, arguments);
    add_operands(call, true,
                 arguments + call->description->inputs.count + call->description->attributes.count);
    return call;
}

static aclnnStatus check_operand(const struct op_call *call, const struct operand *operand)
{
    if (!operand->value && !op_parameter_is_optional(operand->declaration))
        return STATUS_FAIL(ACLNN_ERR_PARAM_NULLPTR, "%s needs %s, which is null.",
                           "%s 的必选参数 %s 是空指针。", call->op_type, operand->name);
    for (size_t i = 0; i < operand->count; i++) {
        if (npu_value_is_contiguous(value_instance(operand->value, i)) ||
            !operand->declaration->auto_contiguous.value)
            continue;
        npu_report_unsupported("AutoContiguous");
        return STATUS_FAIL(ACLNN_ERR_INNER, "The CPU model cannot make %s contiguous.",
                           "CPU 模型无法把 %s 转为连续张量。", operand->name);
    }
    return ACLNN_SUCCESS;
}

static void describe_instance(struct op_call *call, struct operand *operand, size_t index)
{
    const struct npu_value *value = value_instance(operand->value, index);
    struct npu_host_tensor *tensor = &operand->tensors[index];
    *tensor = value->description;
    if (value->is_on_host) {
        tensor->dtype = operand_dtype(operand, call->variant);
        npu_context_set_values(call->context, tensor, value->data_dtype, value->data);
    } else {
        operand->addresses[index] = value->data;
        /* The 310B's CPU shares its memory, so tiling functions written for it read any input. */
        if (soc_find(npu_soc_name())->family->core == SOC_CORE_310B)
            tensor->values = value->data;
    }
    if (operand->is_output && npu_shape_elements(&tensor->shape.storage) > 0)
        call->is_empty = false;
}

/* InitValue gives one number, or one for each position of the DataType list. */
static void describe_initial_value(struct op_call *call, struct operand *operand)
{
    struct number_list values = operand->declaration->initial_values;
    if (!operand->is_output || values.count == 0)
        return;
    struct npu_host_tensor element = {.dtype = operand_dtype(operand, call->variant)};
    npu_context_set_values(call->context, &element, ACL_DOUBLE,
                           &values.items[call->variant % values.count]);
    operand->initial_element = element.values;
}

static struct npu_ports *ports_of(struct op_call *call, const struct operand *operand)
{
    return operand->is_output ? &call->context->outputs : &call->context->inputs;
}

static void describe_operands(struct op_call *call)
{
    /* Tensors move while their array grows, so all of them are made before any is pointed at. */
    for (size_t i = 0; i < call->operand_count; i++) {
        struct npu_ports *ports = ports_of(call, &call->operands[i]);
        npu_ports_declare(ports, call->operands[i].count);
        for (size_t instance = 0; instance < call->operands[i].count; instance++)
            npu_ports_tensor(ports, ports->tensor_count);
    }
    call->is_empty =
        call->context->outputs.tensor_count > 0 && !call->description->launch_when_empty;
    size_t inputs = call->context->inputs.declared_count;
    for (size_t i = 0; i < call->operand_count; i++) {
        struct operand *operand = &call->operands[i];
        struct npu_ports *ports = ports_of(call, operand);
        operand->tensors = ports->tensors + ports->declared[i < inputs ? i : i - inputs].first;
        for (size_t instance = 0; instance < operand->count; instance++)
            describe_instance(call, operand, instance);
        describe_initial_value(call, operand);
    }
}

/* A template kernel exists only for the keys that its project selected. */
static aclnnStatus check_tiling_key(const struct op_call *call)
{
    const struct op_kernel *kernel = call->description->kernels.items[call->variant];
    g_autofree char *wanted = g_strdup_printf("%" G_GUINT64_FORMAT, call->context->tiling_key);
    if (!kernel->is_template || text_list_has(kernel->keys, wanted))
        return ACLNN_SUCCESS;
    return STATUS_FAIL(ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
                       "%s has no kernel for the tiling key %s. Check ASCENDC_TPL_SEL.",
                       "%s 没有与 TilingKey %s 对应的核函数，请检查 ASCENDC_TPL_SEL。",
                       call->op_type, wanted);
}

aclnnStatus op_call_tile(struct op_call *call)
{
    if (call->is_empty)
        return ACLNN_SUCCESS;
    struct npu_context *context = call->context;
    npu_context_function tiling = npu_implementation_of(call->op_type)->tiling;
    if (!tiling)
        return STATUS_FAIL(ACLNN_ERR_INNER_TILING_ERROR,
                           "%s has no tiling function. Name one with AICore().SetTiling.",
                           "%s 没有 Tiling 函数，请用 AICore().SetTiling 注册。", call->op_type);
    if (tiling(context) != 0)
        return STATUS_FAIL(ACLNN_ERR_INNER_TILING_ERROR,
                           "The tiling function of %s did not return GRAPH_SUCCESS.",
                           "%s 的 Tiling 函数没有返回 GRAPH_SUCCESS。", call->op_type);
    if (context->blocks == 0 || context->blocks > BLOCK_LIMIT)
        return STATUS_FAIL(ACLNN_ERR_INNER_TILING_ERROR,
                           "The tiling function of %s must call SetBlockDim with 1 to %d, not %u.",
                           "%s 的 Tiling 函数必须用 1 到 %d 调用 SetBlockDim，而不是 %u。",
                           call->op_type, BLOCK_LIMIT, context->blocks);
    if (context->tiling_data->size > NPU_TILING_CAPACITY)
        return STATUS_FAIL(ACLNN_ERR_INNER_TILING_ERROR,
                           "The tiling data of %s is larger than %d bytes.",
                           "%s 的 Tiling 数据超过了 %d 字节。", call->op_type, NPU_TILING_CAPACITY);
    if (context->workspace_sizes->size > 0)
        call->workspace_size = *(const size_t *)(context->workspace_sizes + 1);
    return check_tiling_key(call);
}

/* Binds the arguments to the declarations, and loads the variant that fits them. */
static aclnnStatus bind(struct op_call *call, const char *description, const void *const *arguments)
{
    aclnnStatus status = op_call_add_attributes(call, arguments + call->description->inputs.count);
    for (size_t i = 0; status == ACLNN_SUCCESS && i < call->operand_count; i++)
        status = check_operand(call, &call->operands[i]);
    if (status == ACLNN_SUCCESS)
        status = op_call_choose_variant(call);
    if (status == ACLNN_SUCCESS)
        status = op_call_load_package(call, description);
    if (status == ACLNN_SUCCESS)
        describe_operands(call);
    return status;
}

aclnnStatus op_call_new(struct op_call **call, const char *description,
                        const void *const *arguments)
{
    g_autoptr(op_call_t) bound = read_description(description, arguments);
    aclnnStatus status = bind(bound, description, arguments);
    if (status == ACLNN_SUCCESS)
        *call = g_steal_pointer(&bound);
    return status;
}
