/* libacl_op_compiler: turns a call by name into the aclnn call of the installed operator. */
#include "kernels/toolkit/acl/op_attributes.h"
#include "kernels/toolkit/acl/status.h"
#include "kernels/toolkit/description/description.h"
#include "kernels/toolkit/include/acl/acl_op_compiler.h"
#include "kernels/toolkit/include/npupool/executor.h"

/* The caller's inputs or outputs, in one row whichever declaration each belongs to. */
struct tensors {
    const char *side;
    aclError mismatch;
    int count;
    const aclTensorDesc *const *descriptions;
    const aclDataBuffer *const *buffers;
};

typedef struct call {
    const char *op_type;
    struct op_description *op;
    GPtrArray *arguments; /* For the executor. */
    GPtrArray *values;    /* Those of them that were made here. */
} Call;

static void call_clear(struct call *call)
{
    op_description_free(call->op);
    g_ptr_array_unref(call->arguments);
    g_ptr_array_unref(call->values);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, call_clear)

/* Tensors, lists and arrays are one type in this toolkit. */
static void destroy_value(void *value)
{
    aclDestroyTensor(value);
}

static void add_value(struct call *call, void *value)
{
    g_ptr_array_add(call->arguments, value);
    g_ptr_array_add(call->values, value);
}

/* An optional tensor that is left out has no type, and gives NULL. */
static aclTensor *make_tensor(const struct tensors *tensors, int index)
{
    const aclTensorDesc *description = index < tensors->count ? tensors->descriptions[index] : NULL;
    if (aclGetTensorDescType(description) == ACL_DT_UNDEFINED)
        return NULL;
    size_t rank = aclGetTensorDescNumDims(description);
    g_autofree int64_t *dims = g_new(int64_t, rank);
    for (size_t i = 0; i < rank; i++)
        dims[i] = aclGetTensorDescDim(description, i);
    return aclCreateTensor(dims, rank, aclGetTensorDescType(description), NULL, 0,
                           aclGetTensorDescFormat(description), dims, rank,
                           aclGetDataBufferAddr(tensors->buffers[index]));
}

static aclTensorList *make_list(const struct tensors *tensors, int first, int count)
{
    g_autofree const aclTensor **members = g_new(const aclTensor *, count);
    for (int i = 0; i < count; i++)
        members[i] = make_tensor(tensors, first + i);
    return aclCreateTensorList(members, count);
}

/* A dynamic declaration takes the tensors that the others leave. */
static aclError add_tensors(struct call *call, struct op_parameter_list declarations,
                            const struct tensors *tensors)
{
    int surplus = tensors->count - (int)declarations.count;
    int next = 0, dynamic_count = 0;
    FOR_EACH (declaration, declarations) {
        if (!op_parameter_is_dynamic(declaration)) {
            add_value(call, make_tensor(tensors, next++));
            continue;
        }
        int count = MAX(surplus + 1, 0);
        add_value(call, make_list(tensors, next, count));
        next += count;
        dynamic_count++;
    }
    if (dynamic_count > 1)
        npu_report_unsupported("aclopCompileAndExecute (several dynamic tensors)");
    if (dynamic_count > 1 || next < tensors->count)
        return STATUS_FAIL(tensors->mismatch, "%s cannot take these %d %s.",
                           "%s 无法接受这 %d 个 %s。", call->op_type, tensors->count,
                           tensors->side);
    return ACL_SUCCESS;
}

static void add_attribute(struct call *call, const struct op_attribute *given)
{
    if (given->type == ATTRIBUTE_LIST_INT)
        add_value(call, aclCreateIntArray(given->values, given->count));
    else if (given->type == ATTRIBUTE_LIST_FLOAT)
        add_value(call, aclCreateFloatArray(given->values, given->count));
    else if (given->type == ATTRIBUTE_LIST_BOOL)
        add_value(call, aclCreateBoolArray(given->values, given->count));
    else
        g_ptr_array_add(call->arguments, given->values);
}

static aclError add_attributes(struct call *call, const aclopAttr *attr)
{
    FOR_EACH (declaration, call->op->attributes) {
        const char *name = declaration->name;
        const struct op_attribute *given = attr ? g_hash_table_lookup(attr->by_name, name) : NULL;
        if (given && given->type != declaration->type)
            return STATUS_FAIL(ACL_ERROR_OP_ATTR_NOT_MATCH,
                               "The attribute %s is declared as %s, but was set as %s.",
                               "属性 %s 声明为 %s，但设置的是 %s。", name,
                               attribute_kind_name(declaration->type),
                               attribute_kind_name(given->type));
        if (given)
            add_attribute(call, given);
        else
            g_ptr_array_add(call->arguments, NULL);
    }
    return ACL_SUCCESS;
}

/* A kernel runs when it is launched, so its workspace can go at once. */
static aclError launch(const char *description, const struct call *call)
{
    uint64_t size;
    aclOpExecutor *executor;
    aclError status = npu_executor_prepare(description, (const void *const *)call->arguments->pdata,
                                           &size, &executor);
    if (status != ACL_SUCCESS)
        return status;
    void *workspace = NULL;
    if (size > 0)
        aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST);
    status = npu_executor_launch(workspace, size, executor);
    if (workspace)
        aclrtFree(workspace);
    return status;
}

static bool are_given(const struct tensors *tensors)
{
    return tensors->count == 0 || (tensors->count > 0 && tensors->descriptions && tensors->buffers);
}

aclError aclopCompileAndExecute(const char *opType, int numInputs,
                                const aclTensorDesc *const inputDesc[],
                                const aclDataBuffer *const inputs[], int numOutputs,
                                const aclTensorDesc *const outputDesc[],
                                aclDataBuffer *const outputs[], const aclopAttr *attr,
                                aclopEngineType engineType G_GNUC_UNUSED,
                                aclopCompileType compileFlag G_GNUC_UNUSED,
                                const char *opPath G_GNUC_UNUSED, aclrtStream stream G_GNUC_UNUSED)
{
    struct tensors given = {"inputs", ACL_ERROR_OP_INPUT_NOT_MATCH, numInputs, inputDesc, inputs};
    struct tensors wanted = {"outputs", ACL_ERROR_OP_OUTPUT_NOT_MATCH, numOutputs, outputDesc,
                             (const aclDataBuffer *const *)outputs};
    if (!opType || !are_given(&given) || !are_given(&wanted))
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    const char *description = npu_installed_description(opType);
    if (!description)
        return STATUS_FAIL(ACL_ERROR_OP_NOT_FOUND,
                           "No installed package has the operator %s, and the CPU model has no "
                           "operators of its own.",
                           "已安装的算子包中没有 %s，CPU 模型也不带内置算子。", opType);
    g_auto(Call) call = {opType, op_description_parse(description), g_ptr_array_new(),
                         g_ptr_array_new_with_free_func(destroy_value)};
    aclError status = add_tensors(&call, call.op->inputs, &given);
    if (status == ACL_SUCCESS)
        status = add_attributes(&call, attr);
    if (status == ACL_SUCCESS)
        status = add_tensors(&call, call.op->outputs, &wanted);
    return status == ACL_SUCCESS ? launch(description, &call) : status;
}

aclError aclopCompileAndExecuteV2(const char *opType, int numInputs, aclTensorDesc *inputDesc[],
                                  aclDataBuffer *inputs[], int numOutputs,
                                  aclTensorDesc *outputDesc[], aclDataBuffer *outputs[],
                                  aclopAttr *attr, aclopEngineType engineType,
                                  aclopCompileType compileFlag, const char *opPath,
                                  aclrtStream stream)
{
    return aclopCompileAndExecute(opType, numInputs, (const aclTensorDesc *const *)inputDesc,
                                  (const aclDataBuffer *const *)inputs, numOutputs,
                                  (const aclTensorDesc *const *)outputDesc, outputs, attr,
                                  engineType, compileFlag, opPath, stream);
}
