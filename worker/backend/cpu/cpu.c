/* The CPU model: our own toolkit, which needs no device and stands in for every chip. */
#include "common/prefix.h"
#include "worker/backend/backend.h"

int backend_cpu_describe(struct backend *backend, const struct backend_options *options,
                         struct sandbox_host *host G_GNUC_UNUSED, struct message *error)
{
    if (options->toolkit_folders || options->chips || options->sysroot)
        return FAIL(error, "--toolkit-dir, --chips and --sysroot need --backend npu.",
                    "--toolkit-dir、--chips 和 --sysroot 需要与 --backend npu 一起使用。");
    backend->timing = "estimated";
    g_autofree char *root = prefix_path("lib/npupool/ascend-toolkit");
    struct toolkit *toolkit = toolkit_new("model", root);
    toolkit->harness = prefix_path("lib/npupool/libexec");
    g_ptr_array_add(backend->toolkits, toolkit);

    g_autofree char *path = g_build_filename(root, "latest/share/unsupported-api.txt", NULL);
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &backend->missing_api, NULL, &cause))
        return FAIL_INTERNAL(error, "The CPU model is not installed: %s", cause->message);
    return 0;
}
