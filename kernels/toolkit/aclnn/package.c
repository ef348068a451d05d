/* Finds an operator's installed package, and loads its tiling function and kernel from there. */
#include <dlfcn.h>

#include "common/protocol/soc.h"
#include "kernels/toolkit/acl/status.h"
#include "kernels/toolkit/aclnn/op_call.h"
#include "kernels/toolkit/description/layout.h"
#include "kernels/toolkit/include/npupool/registry.h"

/* Callers sometimes copy libcust_opapi.so out of its package, so the environment is searched too.
 */
static GStrv package_candidates(const struct op_call *call, const char *description)
{
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    Dl_info library;
    if (dladdr(description, &library)) {
        g_autofree char *lib = g_path_get_dirname(library.dli_fname);
        g_autofree char *package = g_build_filename(lib, "../..", NULL);
        g_strv_builder_add(folders, package);
    }
    if (g_getenv("ASCEND_CUSTOM_OPP_PATH")) {
        g_auto(GStrv) custom = g_strsplit(g_getenv("ASCEND_CUSTOM_OPP_PATH"), ":", 0);
        g_strv_builder_addv(folders, (const char **)custom);
    }
    if (g_getenv("ASCEND_OPP_PATH")) {
        g_autofree char *package = g_build_filename(g_getenv("ASCEND_OPP_PATH"), "vendors",
                                                    call->description->vendor, NULL);
        g_strv_builder_add(folders, package);
    }
    return g_strv_builder_end(folders);
}

static aclnnStatus load_from(struct op_call *call, const char *package, const char *kernel_path)
{
    g_autofree char *host_library = g_build_filename(package, LAYOUT_HOST_LIBRARY, NULL);
    const char *complaint = npu_load_host_library(host_library);
    if (complaint)
        return npu_runtime_fail(ACLNN_ERR_INNER_TILING_ERROR, complaint);
    void *kernel = dlopen(kernel_path, RTLD_NOW | RTLD_LOCAL);
    call->program = kernel ? dlsym(kernel, NPU_PROGRAM_PREFIX NPU_OPERATOR_KERNEL) : NULL;
    return call->program ? ACLNN_SUCCESS
                         : npu_runtime_fail(ACLNN_ERR_INNER_FIND_KERNEL_ERROR, dlerror());
}

aclnnStatus op_call_load_package(struct op_call *call, const char *description)
{
    const char *built_for = call->description->soc;
    if (soc_find(npu_soc_name())->family != soc_find(built_for)->family)
        return STATUS_FAIL(
            ACLNN_ERR_INNER_FIND_KERNEL_ERROR, "%s was built for %s, but the device is %s.",
            "%s 是为 %s 编译的，但当前设备是 %s。", call->op_type, built_for, npu_soc_name());

    const char *kernel = call->description->kernels.items[call->variant]->path;
    if (!kernel) {
        npu_report_unsupported("DataType");
        return STATUS_FAIL(ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
                           "The CPU model lacks a type of this variant of %s.",
                           "CPU 模型不支持 %s 的这一类型组合。", call->op_type);
    }
    g_auto(GStrv) packages = package_candidates(call, description);
    for (char **package = packages; *package; package++) {
        g_autofree char *path = g_build_filename(*package, kernel, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return load_from(call, *package, path);
    }
    return STATUS_FAIL(ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
                       "The kernel of %s is not installed. Run build_out/custom_opp_*.run.",
                       "找不到 %s 的核函数，请先运行 build_out/custom_opp_*.run 安装算子包。",
                       call->op_type);
}
