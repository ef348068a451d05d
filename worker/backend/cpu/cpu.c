#include "worker/backend/cpu/cpu.h"

#include "common/prefix.h"

static int run(struct device *device G_GNUC_UNUSED, struct program program,
               const struct program_caller *caller, struct program_end *end, struct message *error)
{
    return program_run(program, caller, end, error);
}

static int release(struct device *device G_GNUC_UNUSED, struct message *error G_GNUC_UNUSED)
{
    return 0;
}

static struct device *take_device(const struct backend *backend G_GNUC_UNUSED,
                                  const struct device_request *request G_GNUC_UNUSED,
                                  struct message *error G_GNUC_UNUSED)
{
    static struct device model = {.run = run, .release = release};
    return &model;
}

static void offer_devices(const struct backend *backend G_GNUC_UNUSED, struct offer *offer)
{
    for (size_t i = 0; i < SOC_COUNT; i++)
        text_list_add(&offer->socs, SOCS[i].name);
}

static void cpu_close(struct backend *backend)
{
    g_ptr_array_unref(backend->toolkits);
    g_free(backend);
}

static int add_model(GPtrArray *toolkits, const struct backend_options *options,
                     struct message *error)
{
    if (options->toolkit_folders || options->chips || options->sysroot)
        return FAIL(error, "--toolkit-dir, --chips and --sysroot need --backend npu.",
                    "--toolkit-dir、--chips 和 --sysroot 需要与 --backend npu 一起使用。");
    g_autofree char *root = prefix_path("lib/npupool/ascend-toolkit");
    struct toolkit *toolkit = toolkit_new("model", root);
    toolkit->harness = prefix_path("lib/npupool/libexec");
    toolkit->reports_own_faults = true;
    g_ptr_array_add(toolkits, toolkit);

    g_autofree char *path = g_build_filename(root, "latest/share/unsupported-api.txt", NULL);
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &toolkit->missing_api, NULL, &cause))
        return FAIL_INTERNAL(error, "The CPU model is not installed: %s", cause->message);
    return 0;
}

struct backend *cpu_open(const struct backend_options *options, struct sandbox_host *host,
                         struct message *error)
{
    struct backend *backend = g_new(struct backend, 1);
    *backend = (struct backend){
        .kind = BACKEND_CPU,
        .timing = TIMING_ESTIMATED,
        .host = host,
        .toolkits = g_ptr_array_new_with_free_func(toolkit_free),
        .offer_devices = offer_devices,
        .take_device = take_device,
        .close = cpu_close,
    };
    if (add_model(backend->toolkits, options, error) < 0)
        g_clear_pointer(&backend, cpu_close);
    return backend;
}
