#include "worker/programs/harness/call.h"

#include <dlfcn.h>
#include <ffi.h>

struct argument {
    ffi_type *type;
    union {
        const void *pointer;
        int64_t integer;
        double real;
        bool flag;
    } value;
};

typedef aclnnStatus launch_function(void *workspace, uint64_t workspace_bytes,
                                    aclOpExecutor *executor, aclrtStream stream);

static struct argument pointer_argument(const void *pointer)
{
    return (struct argument){&ffi_type_pointer, {.pointer = pointer}};
}

/* The runtime copies the elements. */
static const void *create_list(const struct acl *acl, enum attribute_kind kind, const cJSON *list)
{
    int count = cJSON_GetArraySize(list);
    /* One spare element keeps an empty list's address from being null. */
    g_autofree int64_t *integers = g_new0(int64_t, count + 1);
    g_autofree float *reals = g_new0(float, count + 1);
    g_autofree bool *flags = g_new0(bool, count + 1);
    bool is_integer = kind == ATTRIBUTE_LIST_INT;
    const cJSON *element = list->child;
    for (int i = 0; i < count; i++, element = element->next) {
        integers[i] = is_integer ? (int64_t)element->valuedouble : 0;
        reals[i] = (float)element->valuedouble;
        flags[i] = cJSON_IsTrue(element);
    }
    if (is_integer)
        return acl->aclCreateIntArray(integers, count);
    if (kind == ATTRIBUTE_LIST_FLOAT)
        return acl->aclCreateFloatArray(reals, count);
    return acl->aclCreateBoolArray(flags, count);
}

static struct argument attribute_argument(const struct acl *acl,
                                          const struct problem_attribute *attribute)
{
    const cJSON *value = attribute->value;
    switch (attribute->kind) {
    case ATTRIBUTE_INT:
        return (struct argument){&ffi_type_sint64, {.integer = (int64_t)value->valuedouble}};
    case ATTRIBUTE_FLOAT:
        return (struct argument){&ffi_type_double, {.real = value->valuedouble}};
    case ATTRIBUTE_BOOL:
        return (struct argument){&ffi_type_uint8, {.flag = cJSON_IsTrue(value)}};
    case ATTRIBUTE_STRING:
        return pointer_argument(value->valuestring);
    default:
        return pointer_argument(create_list(acl, attribute->kind, value));
    }
}

static void append(GArray *arguments, struct argument argument)
{
    g_array_append_val(arguments, argument);
}

static GArray *operator_arguments(const struct acl *acl, const struct call_plan *plan,
                                  const struct device_tensor *inputs,
                                  const struct device_tensor *outputs)
{
    GArray *arguments = g_array_new(false, false, sizeof(struct argument));
    for (size_t i = 0; i < plan->inputs.count; i++)
        append(arguments, pointer_argument(inputs[i].handle));
    FOR_EACH (attribute, plan->attributes)
        append(arguments, attribute_argument(acl, attribute));
    for (size_t i = 0; i < plan->outputs.count; i++)
        append(arguments, pointer_argument(outputs[i].handle));
    return arguments;
}

static aclnnStatus call_with(void *function, GArray *arguments)
{
    g_autofree ffi_type **types = g_new(ffi_type *, arguments->len);
    g_autofree void **values = g_new(void *, arguments->len);
    for (guint i = 0; i < arguments->len; i++) {
        types[i] = g_array_index(arguments, struct argument, i).type;
        values[i] = &g_array_index(arguments, struct argument, i).value;
    }
    ffi_cif signature;
    ffi_sarg result = -1;
    if (ffi_prep_cif(&signature, FFI_DEFAULT_ABI, arguments->len, &ffi_type_sint32, types) ==
        FFI_OK)
        ffi_call(&signature, FFI_FN(function), &result, values);
    return (aclnnStatus)result;
}

static void *find_function(void *library, const struct call_plan *plan, const char *suffix)
{
    g_autofree char *name = g_strconcat("aclnn", plan->op, suffix, NULL);
    return dlsym(library, name);
}

static enum harness_status run_kernel(const struct acl *acl, launch_function *launch,
                                      aclOpExecutor *executor, uint64_t workspace_bytes)
{
    void *workspace = NULL;
    int code = ACL_SUCCESS;
    if (workspace_bytes > 0)
        code = acl->aclrtMalloc(&workspace, workspace_bytes, ACL_MEM_MALLOC_HUGE_FIRST);
    if (code != ACL_SUCCESS)
        return acl_fail(acl, HARNESS_OUT_OF_MEMORY, "aclrtMalloc", code);
    code = launch(workspace, workspace_bytes, executor, acl->stream);
    if (code != ACL_SUCCESS)
        return acl_fail(acl, HARNESS_KERNEL_FAILED, "aclnn", code);
    code = acl->aclrtSynchronizeStream(acl->stream);
    if (code != ACL_SUCCESS)
        return acl_fail(acl, HARNESS_KERNEL_FAILED, "aclrtSynchronizeStream", code);
    if (workspace)
        acl->aclrtFree(workspace);
    return HARNESS_DONE;
}

enum harness_status call_operator(const struct acl *acl, void *library,
                                  const struct call_plan *plan, const struct device_tensor *inputs,
                                  const struct device_tensor *outputs)
{
    /* With a ValueDepend input, only this variant takes every input as a tensor. */
    void *prepare = find_function(library, plan, "TensorGetWorkspaceSize");
    if (!prepare)
        prepare = find_function(library, plan, "GetWorkspaceSize");
    launch_function *launch = find_function(library, plan, "");
    if (!prepare || !launch)
        return harness_fail(HARNESS_NOT_LOADED, "The package has no aclnn%s.", plan->op);

    uint64_t workspace_bytes = 0;
    aclOpExecutor *executor = NULL;
    g_autoptr(GArray) arguments = operator_arguments(acl, plan, inputs, outputs);
    append(arguments, pointer_argument(&workspace_bytes));
    append(arguments, pointer_argument(&executor));
    aclnnStatus code = call_with(prepare, arguments);
    if (code != ACL_SUCCESS)
        return acl_fail(acl, HARNESS_CALL_REFUSED, "GetWorkspaceSize", code);
    return run_kernel(acl, launch, executor, workspace_bytes);
}
