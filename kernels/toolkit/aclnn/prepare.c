/* The first half of an aclnn call: checks the arguments, picks a kernel and runs tiling. */
#include "common/soc.h"
#include "kernels/toolkit/acl/status.h"
#include "kernels/toolkit/aclnn/executor.h"
#include "kernels/toolkit/include/npupool/registry.h"

enum {
    BLOCK_LIMIT = 65535,
};

/* Callers reuse an executor after its launch has ended it, and should be told so. */
static GHashTable *live_executors;
G_LOCK_DEFINE_STATIC(live_executors);

static void set_live(const aclOpExecutor *executor, bool is_live)
{
    G_LOCK(live_executors);
    if (!live_executors)
        live_executors = g_hash_table_new(NULL, NULL);
    if (is_live)
        g_hash_table_add(live_executors, (void *)executor);
    else
        g_hash_table_remove(live_executors, executor);
    G_UNLOCK(live_executors);
}

aclnnStatus executor_check(const aclOpExecutor *executor)
{
    if (!executor)
        return STATUS_FAIL(ACLNN_ERR_PARAM_NULLPTR, "The executor is null.", "executor 是空指针。");
    G_LOCK(live_executors);
    bool is_live = live_executors && g_hash_table_contains(live_executors, executor);
    G_UNLOCK(live_executors);
    if (is_live)
        return ACLNN_SUCCESS;
    return STATUS_FAIL(ACLNN_ERR_PARAM_INVALID,
                       "An executor serves one launch. Call GetWorkspaceSize again, or "
                       "aclSetAclOpExecutorRepeatable before the first launch.",
                       "executor 只能执行一次。请重新调用 GetWorkspaceSize，或在首次执行前调用 "
                       "aclSetAclOpExecutorRepeatable。");
}

static void executor_free(aclOpExecutor *executor)
{
    set_live(executor, false);
    for (size_t i = 0; i < executor->operand_count; i++)
        g_free(executor->operands[i].addresses);
    g_free(executor->operands);
    npu_context_free(executor->context);
    cJSON_Delete(executor->description);
    g_free(executor);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(aclOpExecutor, executor_free)

static int declared_count(const aclOpExecutor *executor, const char *list)
{
    return cJSON_GetArraySize(json_member(executor->description, list));
}

static void add_operands(aclOpExecutor *executor, bool are_outputs, const void *const *arguments)
{
    const cJSON *declaration;
    cJSON_ArrayForEach (declaration,
                        json_member(executor->description, are_outputs ? "outputs" : "inputs")) {
        const struct value *value = *arguments++;
        executor->operands[executor->operand_count++] = (struct operand){
            .declaration = declaration,
            .name = json_string(declaration, "name", ""),
            .is_output = are_outputs,
            .value = value,
            .addresses = g_new0(void *, value_count(value)),
            .count = value_count(value),
        };
    }
}

static aclOpExecutor *executor_new(const char *description, const void *const *arguments)
{
    aclOpExecutor *executor = g_new0(aclOpExecutor, 1);
    executor->description = cJSON_Parse(description);
    executor->op_type = json_string(executor->description, "name", "");
    npu_prefer_soc(json_string(executor->description, "soc", ""));
    executor->context = npu_context_new();
    executor->context->platform = npu_platform_find(npu_soc_name());
    npu_context_set_names(executor->context, executor->op_type, executor->op_type);

    int inputs = declared_count(executor, "inputs");
    executor->operands = g_new(struct operand, inputs + declared_count(executor, "outputs"));
    add_operands(executor, false, arguments);
    add_operands(executor, true, arguments + inputs + declared_count(executor, "attributes"));
    return executor;
}

static aclnnStatus check_operand(const aclOpExecutor *executor, const struct operand *operand)
{
    if (!operand->value && !json_is_true(operand->declaration, "optional"))
        return STATUS_FAIL(ACLNN_ERR_PARAM_NULLPTR, "%s needs %s, which is null.",
                           "%s 的必选参数 %s 是空指针。", executor->op_type, operand->name);
    for (size_t i = 0; i < operand->count; i++) {
        if (value_instance(operand->value, i)->is_contiguous ||
            !json_integer(operand->declaration, "auto_contiguous", 0))
            continue;
        npu_report_unsupported("AutoContiguous");
        return STATUS_FAIL(ACLNN_ERR_INNER, "The CPU model cannot make %s contiguous.",
                           "CPU 模型无法把 %s 转为连续张量。", operand->name);
    }
    return ACLNN_SUCCESS;
}

static void describe_instance(aclOpExecutor *executor, struct operand *operand, size_t index)
{
    const struct value *value = value_instance(operand->value, index);
    struct npu_host_tensor *tensor = &operand->tensors[index];
    *tensor = value->description;
    if (value->is_on_host) {
        tensor->dtype = operand_dtype(operand, executor->variant);
        npu_context_set_values(executor->context, tensor, value->data_dtype, value->data);
    } else {
        operand->addresses[index] = value->data;
        /* The 310B's CPU shares its memory, so tiling functions written for it read any input. */
        if (soc_find(npu_soc_name())->family->core == SOC_CORE_310B)
            tensor->values = value->data;
    }
    if (operand->is_output && npu_shape_elements(&tensor->shape.storage) > 0)
        executor->is_empty = false;
}

/* InitValue gives one number, or one for each position of the DataType list. */
static void describe_initial_value(aclOpExecutor *executor, struct operand *operand)
{
    const cJSON *values = json_member(operand->declaration, "initial_values");
    if (!operand->is_output || cJSON_GetArraySize(values) == 0)
        return;
    const cJSON *value = cJSON_GetArrayItem(values, executor->variant % cJSON_GetArraySize(values));
    struct npu_host_tensor element = {.dtype = operand_dtype(operand, executor->variant)};
    npu_context_set_values(executor->context, &element, ACL_DOUBLE, &value->valuedouble);
    operand->initial_element = element.values;
}

static struct npu_ports *ports_of(aclOpExecutor *executor, const struct operand *operand)
{
    return operand->is_output ? &executor->context->outputs : &executor->context->inputs;
}

static void describe_operands(aclOpExecutor *executor)
{
    /* Tensors move while their array grows, so all of them are made before any is pointed at. */
    for (size_t i = 0; i < executor->operand_count; i++) {
        struct npu_ports *ports = ports_of(executor, &executor->operands[i]);
        npu_ports_declare(ports, executor->operands[i].count);
        for (size_t instance = 0; instance < executor->operands[i].count; instance++)
            npu_ports_tensor(ports, ports->tensor_count);
    }
    executor->is_empty = executor->context->outputs.tensor_count > 0 &&
                         !json_integer(executor->description, "launch_when_empty", 0);
    size_t inputs = executor->context->inputs.declared_count;
    for (size_t i = 0; i < executor->operand_count; i++) {
        struct operand *operand = &executor->operands[i];
        struct npu_ports *ports = ports_of(executor, operand);
        operand->tensors = ports->tensors + ports->declared[i < inputs ? i : i - inputs].first;
        for (size_t instance = 0; instance < operand->count; instance++)
            describe_instance(executor, operand, instance);
        describe_initial_value(executor, operand);
    }
}

/* A template kernel exists only for the keys that its project selected. */
static aclnnStatus check_tiling_key(const aclOpExecutor *executor)
{
    const cJSON *keys = json_member(executor_binary(executor), "keys");
    g_autofree char *wanted = g_strdup_printf("%" G_GUINT64_FORMAT, executor->context->tiling_key);
    const cJSON *key;
    cJSON_ArrayForEach (key, keys)
        if (g_str_equal(key->valuestring, wanted))
            return ACLNN_SUCCESS;
    if (!keys)
        return ACLNN_SUCCESS;
    return STATUS_FAIL(ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
                       "%s has no kernel for the tiling key %s. Check ASCENDC_TPL_SEL.",
                       "%s 没有与 TilingKey %s 对应的核函数，请检查 ASCENDC_TPL_SEL。",
                       executor->op_type, wanted);
}

static aclnnStatus run_tiling(aclOpExecutor *executor)
{
    struct npu_context *context = executor->context;
    npu_context_function tiling = npu_implementation_of(executor->op_type)->tiling;
    if (!tiling)
        return STATUS_FAIL(ACLNN_ERR_INNER_TILING_ERROR,
                           "%s has no tiling function. Name one with AICore().SetTiling.",
                           "%s 没有 Tiling 函数，请用 AICore().SetTiling 注册。",
                           executor->op_type);
    if (tiling(context) != 0)
        return STATUS_FAIL(ACLNN_ERR_INNER_TILING_ERROR,
                           "The tiling function of %s did not return GRAPH_SUCCESS.",
                           "%s 的 Tiling 函数没有返回 GRAPH_SUCCESS。", executor->op_type);
    if (context->blocks == 0 || context->blocks > BLOCK_LIMIT)
        return STATUS_FAIL(ACLNN_ERR_INNER_TILING_ERROR,
                           "The tiling function of %s must call SetBlockDim with 1 to %d, not %u.",
                           "%s 的 Tiling 函数必须用 1 到 %d 调用 SetBlockDim，而不是 %u。",
                           executor->op_type, BLOCK_LIMIT, context->blocks);
    if (context->tiling_data->size > NPU_TILING_CAPACITY)
        return STATUS_FAIL(
            ACLNN_ERR_INNER_TILING_ERROR, "The tiling data of %s is larger than %d bytes.",
            "%s 的 Tiling 数据超过了 %d 字节。", executor->op_type, NPU_TILING_CAPACITY);
    if (context->workspace_sizes->size > 0)
        executor->workspace_size = *(const size_t *)(context->workspace_sizes + 1);
    return check_tiling_key(executor);
}

static aclnnStatus prepare(aclOpExecutor *executor, const char *description,
                           const void *const *arguments)
{
    aclnnStatus status =
        executor_add_attributes(executor, arguments + declared_count(executor, "inputs"));
    for (size_t i = 0; status == ACLNN_SUCCESS && i < executor->operand_count; i++)
        status = check_operand(executor, &executor->operands[i]);
    if (status == ACLNN_SUCCESS)
        status = executor_choose_variant(executor);
    if (status == ACLNN_SUCCESS)
        status = executor_load_package(executor, description);
    if (status != ACLNN_SUCCESS)
        return status;
    describe_operands(executor);
    return executor->is_empty ? ACLNN_SUCCESS : run_tiling(executor);
}

aclnnStatus npu_executor_prepare(const char *description, const void *const *arguments,
                                 uint64_t *workspace_size, aclOpExecutor **executor)
{
    if (!workspace_size || !executor)
        return STATUS_FAIL(ACLNN_ERR_PARAM_NULLPTR, "workspaceSize and executor must not be null.",
                           "workspaceSize 和 executor 不能是空指针。");
    g_autoptr(aclOpExecutor) prepared = executor_new(description, arguments);
    aclnnStatus status = prepare(prepared, description, arguments);
    if (status != ACLNN_SUCCESS)
        return status;
    set_live(prepared, true);
    *workspace_size = prepared->workspace_size;
    *executor = g_steal_pointer(&prepared);
    return ACLNN_SUCCESS;
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor *executor)
{
    aclnnStatus status = executor_check(executor);
    if (status == ACLNN_SUCCESS)
        executor->is_repeatable = true;
    return status;
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor *executor)
{
    aclnnStatus status = executor_check(executor);
    if (status == ACLNN_SUCCESS)
        executor_free(executor);
    return status;
}
