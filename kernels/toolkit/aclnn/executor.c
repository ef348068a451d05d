/* An executor is the steps of one aclnn call: kernels, and the copies between them. */
#include "kernels/toolkit/aclnn/executor.h"

#include <inttypes.h>

#include "kernels/toolkit/acl/status.h"
#include "kernels/toolkit/aclnn/view_copy.h"

struct step {
    struct op_call *kernel; /* NULL for a copy. */
    struct npu_value from, to;
};

struct aclOpExecutor {
    GArray *steps;
    GPtrArray *host_memory, *device_memory;
    uint64_t workspace_size; /* The steps run in turn, so they share one workspace. */
    bool is_repeatable;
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

static aclnnStatus executor_check(const aclOpExecutor *executor)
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

static void step_clear(void *step)
{
    g_clear_pointer(&((struct step *)step)->kernel, op_call_free);
}

aclOpExecutor *npu_executor_new(void)
{
    aclOpExecutor *executor = g_new0(aclOpExecutor, 1);
    executor->steps = g_array_new(false, false, sizeof(struct step));
    g_array_set_clear_func(executor->steps, step_clear);
    executor->host_memory = g_ptr_array_new_with_free_func(g_free);
    executor->device_memory = g_ptr_array_new_with_free_func(free_on_device);
    set_live(executor, true);
    return executor;
}

static void executor_free(aclOpExecutor *executor)
{
    set_live(executor, false);
    g_array_unref(executor->steps);
    g_ptr_array_unref(executor->host_memory);
    g_ptr_array_unref(executor->device_memory);
    g_free(executor);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(aclOpExecutor, executor_free)

void *npu_executor_keep(aclOpExecutor *executor, const void *bytes, size_t size)
{
    void *copy = size > 0 ? g_memdup2(bytes, size) : g_malloc0(1);
    g_ptr_array_add(executor->host_memory, copy);
    return copy;
}

aclnnStatus npu_executor_place(aclOpExecutor *executor, const struct npu_value *value)
{
    for (size_t i = 0; i < value_count(value); i++) {
        /* Only the executor's own tensors are changed, and those are not constant. */
        struct npu_value *tensor = (struct npu_value *)value_instance(value, i);
        if (!tensor->awaits_memory)
            continue;
        tensor->data = npu_global_alloc(tensor_bytes(&tensor->description));
        if (!tensor->data)
            return STATUS_FAIL(
                ACLNN_ERR_RUNTIME_ERROR, "There is no memory for a tensor of %zu bytes.",
                "内存不足，无法存放 %zu 字节的张量。", tensor_bytes(&tensor->description));
        tensor->awaits_memory = false;
        g_ptr_array_add(executor->device_memory, tensor->data);
    }
    return ACLNN_SUCCESS;
}

aclnnStatus npu_executor_add_copy(aclOpExecutor *executor, const struct npu_value *from,
                                  const struct npu_value *to)
{
    aclnnStatus status = npu_executor_place(executor, from);
    if (status == ACLNN_SUCCESS)
        status = npu_executor_place(executor, to);
    if (status == ACLNN_SUCCESS)
        status = view_copy_check(from, to);
    if (status == ACLNN_SUCCESS)
        g_array_append_vals(executor->steps, &(struct step){NULL, *from, *to}, 1);
    return status;
}

aclnnStatus executor_add_kernel(aclOpExecutor *executor, const char *description,
                                const void *const *arguments)
{
    g_autoptr(op_call_t) call = NULL;
    aclnnStatus status = op_call_new(&call, description, arguments);
    if (status == ACLNN_SUCCESS)
        status = op_call_tile(call);
    if (status != ACLNN_SUCCESS)
        return status;
    executor->workspace_size = MAX(executor->workspace_size, call->workspace_size);
    g_array_append_vals(executor->steps, &(struct step){.kernel = g_steal_pointer(&call)}, 1);
    return ACLNN_SUCCESS;
}

uint64_t npu_executor_workspace_size(const aclOpExecutor *executor)
{
    return executor->workspace_size;
}

aclnnStatus npu_executor_prepare(const char *description, const void *const *arguments,
                                 uint64_t *workspace_size, aclOpExecutor **executor)
{
    if (!workspace_size || !executor)
        return STATUS_FAIL(ACLNN_ERR_PARAM_NULLPTR, "workspaceSize and executor must not be null.",
                           "workspaceSize 和 executor 不能是空指针。");
    g_autoptr(aclOpExecutor) prepared = npu_executor_new();
    aclnnStatus status = executor_add_kernel(prepared, description, arguments);
    if (status != ACLNN_SUCCESS)
        return status;
    *workspace_size = prepared->workspace_size;
    *executor = g_steal_pointer(&prepared);
    return ACLNN_SUCCESS;
}

static aclnnStatus run_step(const struct step *step, void *workspace, uint64_t workspace_size)
{
    if (!step->kernel)
        return view_copy(&step->from, &step->to);
    if (step->kernel->workspace_size > (workspace ? workspace_size : 0))
        return STATUS_FAIL(ACLNN_ERR_PARAM_INVALID, "%s needs a workspace of %" PRIu64 " bytes.",
                           "%s 需要 %" PRIu64 " 字节的 workspace。", step->kernel->op_type,
                           step->kernel->workspace_size);
    return op_call_launch(step->kernel, workspace);
}

aclnnStatus npu_executor_launch(void *workspace, uint64_t workspace_size, aclOpExecutor *executor)
{
    aclnnStatus status = executor_check(executor);
    if (status != ACLNN_SUCCESS)
        return status;
    for (guint i = 0; status == ACLNN_SUCCESS && i < executor->steps->len; i++)
        status =
            run_step(&g_array_index(executor->steps, struct step, i), workspace, workspace_size);
    if (!executor->is_repeatable)
        executor_free(executor);
    return status;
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
