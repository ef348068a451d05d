/* Kernels in a binary file, which on the model is a shared library that bisheng compiled. */
#include <dlfcn.h>

#include "kernels/toolkit/acl/device.h"
#include "kernels/toolkit/acl/status.h"
#include "kernels/toolkit/include/npupool/direct.h"

struct binary {
    void *library;
    GPtrArray *functions;
};

struct function {
    const struct npu_program *program;
    GPtrArray *argument_lists; /* Each is an array of `struct npu_kernel_value`. */
};

static void function_free(void *pointer)
{
    struct function *function = pointer;
    g_ptr_array_unref(function->argument_lists);
    g_free(function);
}

static void argument_clear(void *pointer)
{
    g_free((void *)((struct npu_kernel_value *)pointer)->bytes);
}

aclError aclrtBinaryLoadFromFile(const char *path, G_GNUC_UNUSED aclrtBinaryLoadOptions *options,
                                 aclrtBinHandle *handle)
{
    if (!path || !handle)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    void *library = dlopen(absolute, RTLD_NOW);
    if (!library) {
        const char *cause = dlerror();
        return STATUS_FAIL(ACL_ERROR_RT_PARAM_INVALID,
                           "This is no kernel binary that was built for the CPU model: %s",
                           "该文件不是为 CPU 模型编译的核函数二进制：%s", cause);
    }
    struct binary *binary = *handle = g_new(struct binary, 1);
    *binary = (struct binary){library, g_ptr_array_new_with_free_func(function_free)};
    return ACL_SUCCESS;
}

aclError aclrtBinaryUnLoad(aclrtBinHandle handle)
{
    struct binary *binary = handle;
    if (!binary)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    g_ptr_array_unref(binary->functions);
    dlclose(binary->library);
    g_free(binary);
    return ACL_SUCCESS;
}

aclError aclrtBinaryGetFunction(aclrtBinHandle binary_handle, const char *kernelName,
                                aclrtFuncHandle *handle)
{
    struct binary *binary = binary_handle;
    if (!binary || !kernelName || !handle)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    g_autofree char *symbol = g_strconcat(NPU_PROGRAM_PREFIX, kernelName, NULL);
    const struct npu_program *program = dlsym(binary->library, symbol);
    if (!program)
        return STATUS_FAIL(ACL_ERROR_RT_PARAM_INVALID, "The binary has no kernel %s.",
                           "二进制文件中没有核函数 %s。", kernelName);
    struct function *function = *handle = g_new(struct function, 1);
    *function =
        (struct function){program, g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    g_ptr_array_add(binary->functions, function);
    return ACL_SUCCESS;
}

aclError aclrtKernelArgsInit(aclrtFuncHandle function_handle, aclrtArgsHandle *handle)
{
    struct function *function = function_handle;
    if (!function || !handle)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    GArray *arguments = *handle = g_array_new(false, false, sizeof(struct npu_kernel_value));
    g_array_set_clear_func(arguments, argument_clear);
    g_ptr_array_add(function->argument_lists, arguments);
    return ACL_SUCCESS;
}

aclError aclrtKernelArgsAppend(aclrtArgsHandle arguments, void *value, size_t size,
                               aclrtParamHandle *parameter)
{
    if (!arguments || !value || !parameter)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    *parameter = g_memdup2(value, size);
    struct npu_kernel_value argument = {*parameter, size};
    g_array_append_val(arguments, argument);
    return ACL_SUCCESS;
}

aclError aclrtKernelArgsFinalize(aclrtArgsHandle arguments)
{
    return arguments ? ACL_SUCCESS : STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
}

aclError aclrtLaunchKernelWithConfig(aclrtFuncHandle function_handle, uint32_t blocks,
                                     G_GNUC_UNUSED aclrtStream stream,
                                     G_GNUC_UNUSED aclrtLaunchKernelCfg *config,
                                     aclrtArgsHandle arguments_handle, G_GNUC_UNUSED void *reserved)
{
    const struct function *function = function_handle;
    const GArray *arguments = arguments_handle;
    if (!function || !arguments)
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    const struct npu_program *program = function->program;
    g_autofree const void **addresses = g_new(const void *, arguments->len);
    bool fits = arguments->len == program->parameter_count;
    for (guint i = 0; fits && i < arguments->len; i++) {
        const struct npu_kernel_value *value =
            &g_array_index(arguments, struct npu_kernel_value, i);
        fits = value->size >= program->parameters[i].size;
        addresses[i] = value->bytes;
    }
    if (!fits)
        return STATUS_FAIL(ACL_ERROR_RT_PARAM_INVALID,
                           "The %u appended arguments do not fit the parameters of %s.",
                           "追加的 %u 个参数与 %s 的形参不符。", arguments->len, program->name);
    npu_program_configure(blocks);
    npu_program_call(program, addresses);
    return ACL_SUCCESS;
}
