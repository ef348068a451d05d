/* Single-operator models. One that the toolkit's atc makes is the JSON list of the calls it allows.
 */
#include <dlfcn.h>

#include "common/dtype.h"
#include "common/json.h"
#include "kernels/toolkit/acl/status.h"
#include "kernels/toolkit/include/acl/acl_op_compiler.h"

enum {
    ANY_SIZE = -1,
    ANY_RANK = -2,
};

static cJSON *models; /* A list of those lists. */

aclError aclopSetModelDir(const char *modelDir)
{
    g_autoptr(GDir) listing = modelDir ? g_dir_open(modelDir, 0, NULL) : NULL;
    if (!listing)
        return STATUS_FAIL(ACL_ERROR_INVALID_PARAM, "The folder of models cannot be read.",
                           "无法读取模型文件夹。");
    cJSON_Delete(models);
    models = cJSON_CreateArray();
    for (const char *name = g_dir_read_name(listing); name; name = g_dir_read_name(listing)) {
        g_autofree char *path = g_build_filename(modelDir, name, NULL);
        g_autofree char *text = NULL;
        if (!g_str_has_suffix(name, ".om") || !g_file_get_contents(path, &text, NULL, NULL))
            continue;
        if (!cJSON_AddItemToArray(models, cJSON_Parse(text)))
            npu_report_unsupported("an .om file that was not made from JSON by its own atc");
    }
    return ACL_SUCCESS;
}

static bool tensor_fits(const cJSON *allowed, const aclTensorDesc *given)
{
    const struct dtype_traits *type = dtype_find(json_string(allowed, "type", ""));
    if (type && (int)type->dtype != aclGetTensorDescType(given))
        return false;
    size_t axis = 0;
    const cJSON *size;
    cJSON_ArrayForEach (size, json_member(allowed, "shape")) {
        if (size->valueint == ANY_RANK)
            return true;
        if (size->valueint != ANY_SIZE && size->valueint != aclGetTensorDescDim(given, axis))
            return false;
        axis++;
    }
    return axis == aclGetTensorDescNumDims(given);
}

static bool call_fits(const cJSON *allowed, const char *op_type, int count, aclTensorDesc *inputs[])
{
    const cJSON *tensors = json_member(allowed, "input_desc");
    bool fits = g_str_equal(json_string(allowed, "op", ""), op_type) &&
                cJSON_GetArraySize(tensors) == count;
    for (int i = 0; fits && i < count; i++)
        fits = tensor_fits(cJSON_GetArrayItem(tensors, i), inputs[i]);
    return fits;
}

static bool has_model(const char *op_type, int count, aclTensorDesc *inputs[])
{
    const cJSON *model, *allowed;
    cJSON_ArrayForEach (model, models)
        cJSON_ArrayForEach (allowed, model)
            if (call_fits(allowed, op_type, count, inputs))
                return true;
    return false;
}

aclError aclopExecuteV2(const char *opType, int numInputs, aclTensorDesc *inputDesc[],
                        aclDataBuffer *inputs[], int numOutputs, aclTensorDesc *outputDesc[],
                        aclDataBuffer *outputs[], aclopAttr *attr, aclrtStream stream)
{
    if (!opType || (numInputs > 0 && !inputDesc))
        return STATUS_NULL_ARGUMENT(ACL_ERROR_INVALID_PARAM);
    if (!has_model(opType, numInputs, inputDesc))
        return STATUS_FAIL(ACL_ERROR_OP_NOT_FOUND,
                           "No model given to aclopSetModelDir has %s with these types and shapes.",
                           "aclopSetModelDir 加载的模型中没有类型和形状与此相符的 %s。", opType);
    /* That library depends on this one, and programs that use models do not link it. */
    void *library = dlopen("libacl_op_compiler.so", RTLD_NOW);
    __typeof__(aclopCompileAndExecuteV2) *execute =
        library ? dlsym(library, "aclopCompileAndExecuteV2") : NULL;
    if (!execute)
        return npu_runtime_fail(ACL_ERROR_OP_NOT_FOUND, dlerror());
    return execute(opType, numInputs, inputDesc, inputs, numOutputs, outputDesc, outputs, attr,
                   ACL_ENGINE_SYS, ACL_COMPILE_SYS, NULL, stream);
}
