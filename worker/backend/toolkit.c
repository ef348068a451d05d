#include "worker/backend/toolkit.h"

#include <string.h>

#include "worker/backend/mounts.h"

struct toolkit *toolkit_new(const char *version, const char *folder)
{
    struct toolkit *toolkit = g_new0(struct toolkit, 1);
    toolkit->version = g_strdup(version);
    toolkit->folder = g_strdup(folder);
    toolkit->mounts = mounts_new(NULL, 0);
    g_autofree char *latest = g_build_filename(folder, "latest", NULL);
    if (g_file_test(latest, G_FILE_TEST_IS_DIR)) {
        toolkit->script = TOOLKIT_ROOT "/set_env.sh";
        mounts_add(toolkit->mounts, toolkit->folder, TOOLKIT_ROOT, SANDBOX_READ_ONLY);
    } else {
        toolkit->script = TOOLKIT_LATEST "/set_env.sh";
        mounts_add(toolkit->mounts, toolkit->folder, TOOLKIT_LATEST, SANDBOX_READ_ONLY);
        mounts_add(toolkit->mounts, toolkit->script, TOOLKIT_ROOT "/set_env.sh", SANDBOX_LINK);
    }
    return toolkit;
}

void toolkit_free(void *element)
{
    struct toolkit *toolkit = element;
    g_free(toolkit->version);
    g_free(toolkit->folder);
    g_free(toolkit->harness);
    g_free(toolkit->missing_api);
    g_array_unref(toolkit->mounts);
    g_free(toolkit);
}

void toolkit_add_alias(struct toolkit *toolkit, const char *path)
{
    const struct sandbox_mount *mounts = mounts_first(toolkit->mounts);
    for (guint i = 0; i < toolkit->mounts->len; i++) {
        if (g_str_has_prefix(mounts[i].target, path) && strchr("/", mounts[i].target[strlen(path)]))
            return;
    }
    mounts_add(toolkit->mounts, mounts[0].target, g_intern_string(path), SANDBOX_LINK);
}
