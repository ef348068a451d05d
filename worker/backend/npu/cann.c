#include "worker/backend/npu/cann.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "worker/backend/npu/driver.h"

#define USUAL_FOLDERS "{/usr/local,~}/Ascend/{ascend-toolkit,cann,cann-*}"
#define INFO_FILE "ascend_toolkit_install.info"

char *cann_read_info(const char *folder)
{
    const char *const homes[] = {"latest", "."};
    const char *const architectures[] = {"aarch64-linux", "x86_64-linux"};
    for (size_t home = 0; home < G_N_ELEMENTS(homes); home++) {
        for (size_t i = 0; i < G_N_ELEMENTS(architectures); i++) {
            g_autofree char *path =
                g_build_filename(folder, homes[home], architectures[i], INFO_FILE, NULL);
            char *text;
            if (g_file_get_contents(path, &text, NULL, NULL))
                return text;
        }
    }
    return NULL;
}

static bool holds_script(const char *folder)
{
    g_autofree char *script = g_build_filename(folder, "set_env.sh", NULL);
    return g_file_test(script, G_FILE_TEST_EXISTS);
}

/* From 8.5 on, ascend-toolkit is only links to a folder beside it, which a sandbox could not
 * follow. */
static char *find_real_folder(const char *folder)
{
    g_autofree char *real = realpath(folder, NULL);
    g_autofree char *latest = g_build_filename(folder, "latest", NULL);
    g_autofree char *home = realpath(latest, NULL);
    return home && holds_script(home) ? g_steal_pointer(&home) : g_steal_pointer(&real);
}

static gboolean has_version(const void *toolkit, const void *version)
{
    return g_str_equal(((const struct toolkit *)toolkit)->version, version);
}

static int add_toolkit(const char *folder, GPtrArray *toolkits, struct message *error)
{
    g_autofree char *real = find_real_folder(folder);
    g_autofree char *info = real && holds_script(real) ? cann_read_info(real) : NULL;
    g_autofree char *version = driver_read_value(info ? info : "", "version");
    if (!version)
        return FAIL(error,
                    "%s is no CANN toolkit. Name the folder that holds set_env.sh, and has "
                    "an " INFO_FILE " below it.",
                    "%s 不是 CANN 工具包。请指定包含 set_env.sh、且其下有 " INFO_FILE " 的文件夹。",
                    folder);
    if (g_ptr_array_find_with_equal_func(toolkits, version, has_version, NULL))
        return 0;
    /* The installer writes its own path into set_env.sh and other scripts. */
    struct toolkit *toolkit = toolkit_new(version, real);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *resolved = realpath(folder, NULL);
    toolkit_add_alias(toolkit, real);
    if (g_strcmp0(resolved, real) == 0)
        toolkit_add_alias(toolkit, absolute);
    g_ptr_array_add(toolkits, toolkit);
    return 0;
}

/* What an uninstaller left behind is passed over. */
static void add_usual_toolkits(GPtrArray *toolkits)
{
    glob_t found = {0};
    glob(USUAL_FOLDERS, GLOB_BRACE | GLOB_TILDE, NULL, &found);
    struct message ignored;
    for (size_t i = 0; i < found.gl_pathc; i++)
        add_toolkit(found.gl_pathv[i], toolkits, &ignored);
    globfree(&found);
}

int cann_find(GStrv folders, GPtrArray *toolkits, struct message *error)
{
    if (!folders)
        add_usual_toolkits(toolkits);
    for (; folders && *folders; folders++) {
        if (add_toolkit(*folders, toolkits, error) < 0)
            return -1;
    }
    if (toolkits->len > 0)
        return 0;
    return FAIL(error, "No CANN toolkit is in %s. Name its folder with --toolkit-dir.",
                "在 %s 中没有找到 CANN 工具包。请用 --toolkit-dir 指定其文件夹。", USUAL_FOLDERS);
}

static bool lists_release_of(const char *info, const char *other_info)
{
    g_autofree char *compatible = driver_read_value(info, "compatible_version");
    g_autofree char *build = driver_read_value(other_info, "innerversion");
    g_autofree char *release = g_strndup(build, strlen("V100R001C21"));
    return compatible && release && strstr(compatible, release);
}

bool cann_suits_driver(const char *toolkit_info, const char *driver_info)
{
    return lists_release_of(toolkit_info, driver_info) ||
           lists_release_of(driver_info, toolkit_info);
}
