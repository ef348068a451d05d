/* The CPU model: our own toolkit, which needs no device and stands in for every chip. */
#include "common/prefix.h"
#include "common/soc.h"
#include "worker/backend.h"

int backend_cpu_describe(struct backend *backend, struct message *error)
{
    backend->timing = "estimated";
    backend->toolkit_name = g_strdup("model");
    backend->root = prefix_path("lib/npupool/ascend-toolkit");
    backend->devices = g_new0(char *, 1);
    backend->socs = g_new0(char *, SOC_COUNT + 1);
    for (size_t i = 0; i < SOC_COUNT; i++)
        backend->socs[i] = g_strdup(SOCS[i].name);

    g_autofree char *path =
        g_build_filename(backend->root, "latest/share/unsupported-api.txt", NULL);
    g_autofree char *names = NULL;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &names, NULL, &cause))
        return FAIL_INTERNAL(error, "The CPU model is not installed: %s", cause->message);
    backend->missing_names = g_strsplit(g_strchomp(names), "\n", -1);
    return 0;
}
