/* Runs one case through the operator's aclnn call, and saves the outputs. */
#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

#include "worker/harness/call.h"
#include "worker/harness/record.h"

struct paths {
    const char *case_folder;
    const char *library;
    const char *record;
    const char *output_folder;
};

/* The array ends with a tensor that has no description. */
static struct device_tensor *describe_tensors(const cJSON *descriptions)
{
    int count = cJSON_GetArraySize(descriptions);
    struct device_tensor *tensors = g_new0(struct device_tensor, count + 1);
    for (int i = 0; i < count; i++)
        tensors[i].description = cJSON_GetArrayItem(descriptions, i);
    return tensors;
}

static enum harness_status run_case(const struct acl *acl, const cJSON *plan,
                                    const struct paths *paths)
{
    void *library = dlopen(paths->library, RTLD_NOW);
    if (!library)
        return harness_fail(HARNESS_NOT_LOADED, "%s", dlerror());
    g_autofree struct device_tensor *inputs = describe_tensors(json_member(plan, "inputs"));
    g_autofree struct device_tensor *outputs = describe_tensors(json_member(plan, "outputs"));
    enum harness_status status = HARNESS_DONE;
    for (int i = 0; status == HARNESS_DONE && inputs[i].description; i++) {
        g_autofree char *path = g_strdup_printf("%s/input_%d.bin", paths->case_folder, i);
        status = device_tensor_load(acl, &inputs[i], path);
    }
    for (int i = 0; status == HARNESS_DONE && outputs[i].description; i++)
        status = device_tensor_poison(acl, &outputs[i]);
    if (status == HARNESS_DONE)
        status = call_operator(acl, library, plan, inputs, outputs);
    for (int i = 0; status == HARNESS_DONE && outputs[i].description; i++) {
        g_autofree char *path = g_strdup_printf("%s/output_%d.bin", paths->output_folder, i);
        status = device_tensor_save(acl, &outputs[i], path);
    }
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 5)
        return harness_fail(HARNESS_BROKEN,
                            "Usage: runner CASE_FOLDER LIBCUST_OPAPI RECORD OUTPUT_FOLDER");
    const struct paths paths = {argv[1], argv[2], argv[3], argv[4]};
    /* What the kernel prints before a crash should reach the log. */
    setlinebuf(stdout);

    struct message error;
    g_autofree char *plan_path = g_build_filename(paths.case_folder, "plan", "case.json", NULL);
    g_autoptr(cJSON) plan = json_read_file(plan_path, &error);
    if (!plan)
        return harness_fail(HARNESS_BROKEN, "%s", error.en);
    if (access(paths.record, R_OK) != 0)
        return HARNESS_NO_RECORD;
    g_setenv(RECORD_OPERATOR_VARIABLE, json_string(plan, "operator", ""), true);
    g_setenv(RECORD_PATH_VARIABLE, paths.record, true);

    struct acl acl;
    enum harness_status status = acl_open(&acl);
    if (status != HARNESS_DONE)
        return status;
    status = run_case(&acl, plan, &paths);
    acl_close(&acl);
    return status;
}
