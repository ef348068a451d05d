/* Runs one case through the operator's aclnn call, once or many times, and saves the outputs. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "worker/programs/harness/call.h"
#include "worker/programs/harness/record.h"

struct arguments {
    const char *case_folder;
    const char *library;
    const char *record;
    const char *output_folder;
    int launches;
};

static enum harness_status launch_once(const struct acl *acl, void *library,
                                       const struct call_plan *plan, const char *input_folder,
                                       const char *output_folder)
{
    /* Each array ends with a tensor that has no description. */
    g_autofree struct device_tensor *inputs = g_new0(struct device_tensor, plan->inputs.count + 1);
    g_autofree struct device_tensor *outputs =
        g_new0(struct device_tensor, plan->outputs.count + 1);
    for (size_t i = 0; i < plan->inputs.count; i++)
        inputs[i].description = &plan->inputs.items[i]->tensor;
    for (size_t i = 0; i < plan->outputs.count; i++)
        outputs[i].description = plan->outputs.items[i];
    enum harness_status status = HARNESS_DONE;
    for (int i = 0; status == HARNESS_DONE && inputs[i].description; i++) {
        g_autofree char *path = g_strdup_printf("%s/input_%d.bin", input_folder, i);
        status = device_tensor_load(acl, &inputs[i], path);
    }
    for (int i = 0; status == HARNESS_DONE && outputs[i].description; i++)
        status = device_tensor_poison(acl, &outputs[i]);
    if (status == HARNESS_DONE && library)
        status = call_operator(acl, library, plan, inputs, outputs);
    for (int i = 0; status == HARNESS_DONE && outputs[i].description; i++) {
        g_autofree char *path = g_strdup_printf("%s/output_%d.bin", output_folder, i);
        status = device_tensor_save(acl, &outputs[i], path);
    }
    for (int i = 0; status == HARNESS_DONE && inputs[i].description; i++) {
        g_autofree char *path = g_strdup_printf("%s/input_%d.bin", output_folder, i);
        if (!plan->inputs.items[i]->writable)
            status = device_tensor_save_if_changed(acl, &inputs[i], path);
    }
    for (int i = 0; inputs[i].description; i++)
        device_tensor_free(acl, &inputs[i]);
    for (int i = 0; outputs[i].description; i++)
        device_tensor_free(acl, &outputs[i]);
    return status;
}

/* The device holds one launch's inputs at a time, so no launch can do the work of a later one. */
static enum harness_status launch_many(const struct acl *acl, void *library,
                                       const struct call_plan *plan,
                                       const struct arguments *arguments)
{
    /* The log already has what the kernel prints. */
    if (!freopen("/dev/null", "w", stdout))
        return harness_fail(HARNESS_BROKEN, "Cannot open /dev/null.");
    enum harness_status status = HARNESS_DONE;
    for (int i = 0; status == HARNESS_DONE && i < arguments->launches; i++) {
        g_autofree char *inputs = g_strdup_printf("%s/%d", arguments->case_folder, i);
        g_autofree char *outputs = g_strdup_printf("%s/%d", arguments->output_folder, i);
        g_mkdir_with_parents(outputs, 0755);
        status = launch_once(acl, library, plan, inputs, outputs);
    }
    return status;
}

static enum harness_status run_case(const struct acl *acl, const struct call_plan *plan,
                                    const struct arguments *arguments)
{
    bool is_control = g_getenv(HARNESS_CONTROL_VARIABLE);
    void *library = is_control ? NULL : dlopen(arguments->library, RTLD_NOW);
    if (!library && !is_control)
        return harness_fail(HARNESS_NOT_LOADED, "%s", dlerror());
    if (arguments->launches > 0)
        return launch_many(acl, library, plan, arguments);
    return launch_once(acl, library, plan, arguments->case_folder, arguments->output_folder);
}

int main(int argc, char **argv)
{
    if (argc != 5 && argc != 6)
        return harness_fail(HARNESS_BROKEN, "Usage: runner CASE_FOLDER LIBCUST_OPAPI RECORD "
                                            "OUTPUT_FOLDER [LAUNCHES]");
    const struct arguments arguments = {argv[1], argv[2], argv[3], argv[4],
                                        argv[5] ? (int)strtol(argv[5], NULL, 10) : 0};
    /* What the kernel prints before a crash should reach the log. */
    setlinebuf(stdout);

    struct message error;
    g_autofree char *plan_folder = g_build_filename(arguments.case_folder, "plan", NULL);
    cleanup_record(call_plan) plan = call_plan_read(plan_folder, &error);
    if (!plan)
        return harness_fail(HARNESS_BROKEN, "%s", error.en);
    if (access(arguments.record, R_OK) != 0)
        return HARNESS_NO_RECORD;
    g_setenv(RECORD_OPERATOR_VARIABLE, plan->op, true);
    g_setenv(RECORD_PATH_VARIABLE, arguments.record, true);

    struct acl acl;
    enum harness_status status = acl_open(&acl);
    if (status != HARNESS_DONE)
        return status;
    status = run_case(&acl, plan, &arguments);
    acl_close(&acl);
    return status;
}
