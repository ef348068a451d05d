#include "sandbox/system.h"

#include <glob.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>

/*
 * Only what programs need in order to run and compile. The rest of /usr and /etc is where sites
 * keep data and secrets: /usr/local, /usr/src, /usr/share/npupool, /etc/npupool.
 */
static const char VISIBLE_PATHS[] = "{/bin,/sbin,/lib,/lib64,"
                                    "/usr/{bin,sbin,lib,lib64,libexec,include,share/cmake*},"
                                    "/etc/{alternatives,ld.so.cache}}";

/* bubblewrap's own /dev has terminals, which no job needs, and takes a millisecond longer. */
static const struct {
    const char *path;
    int minor;
} DEVICES[] = {{"/dev/null", 3}, {"/dev/zero", 5}, {"/dev/full", 7}, {"/dev/urandom", 9}};
static const struct {
    const char *path;
    const char *target;
} DEVICE_LINKS[] = {
    {"/dev/random", "urandom"},         {"/dev/shm", "/tmp"},
    {"/dev/fd", "/proc/self/fd"},       {"/dev/stdin", "/proc/self/fd/0"},
    {"/dev/stdout", "/proc/self/fd/1"}, {"/dev/stderr", "/proc/self/fd/2"},
};

void options_add_all(GPtrArray *options, const char *const *strings)
{
    for (; strings && *strings; strings++)
        g_ptr_array_add(options, g_strdup(*strings));
}

GPtrArray *system_options_create(const char *root)
{
    GPtrArray *options = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *literal_root = g_regex_escape_string(root, -1);
    g_autofree char *pattern = g_strconcat(literal_root, VISIBLE_PATHS, NULL);
    glob_t visible = {0};
    glob(pattern, GLOB_BRACE, NULL, &visible);
    for (size_t i = 0; i < visible.gl_pathc; i++) {
        const char *path = visible.gl_pathv[i];
        g_autofree char *link_target = g_file_read_link(path, NULL);
        if (link_target)
            OPTIONS_ADD(options, "--symlink", link_target, path + strlen(root));
        else
            OPTIONS_ADD(options, "--ro-bind", path, path + strlen(root));
    }
    globfree(&visible);
    OPTIONS_ADD(options, "--proc", "/proc");
    for (size_t i = 0; i < G_N_ELEMENTS(DEVICES); i++)
        OPTIONS_ADD(options, "--dev-bind", DEVICES[i].path, DEVICES[i].path);
    for (size_t i = 0; i < G_N_ELEMENTS(DEVICE_LINKS); i++)
        OPTIONS_ADD(options, "--symlink", DEVICE_LINKS[i].target, DEVICE_LINKS[i].path);
    return options;
}

int system_check_devices(struct message *error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(DEVICES); i++) {
        const char *path = DEVICES[i].path;
        struct stat status;
        if (stat(path, &status) == 0 && S_ISCHR(status.st_mode) &&
            (status.st_mode & DEFFILEMODE) == DEFFILEMODE)
            continue;
        return FAIL(error,
                    "No sandbox can be made: %1$s is not a device that everyone may use. Run "
                    "`sudo rm -f %1$s && sudo mknod -m 666 %1$s c 1 %2$d`.",
                    "无法创建沙箱：%1$s 不是所有用户都能使用的设备文件。请运行 "
                    "`sudo rm -f %1$s && sudo mknod -m 666 %1$s c 1 %2$d`。",
                    path, DEVICES[i].minor);
    }
    return 0;
}

static bool is_below(const char *path, const char *folder)
{
    return g_str_has_prefix(path, folder) && path[strlen(folder)] == '/';
}

/* The last option that mounts something above the path decides. */
static bool is_visible(const GPtrArray *options, const char *path)
{
    bool visible = false;
    for (unsigned i = 0; i + 1 < options->len; i++) {
        const char *option = options->pdata[i];
        if (g_str_has_prefix(option, "--") && is_below(path, options->pdata[i + 1]))
            visible = g_str_equal(option, "--ro-bind");
    }
    return visible;
}

void system_options_hide(GPtrArray *options, const char *real_path)
{
    if (!is_visible(options, real_path))
        return;
    if (g_file_test(real_path, G_FILE_TEST_IS_DIR))
        OPTIONS_ADD(options, "--tmpfs", real_path, "--remount-ro", real_path);
    else
        OPTIONS_ADD(options, "--ro-bind", "/dev/null", real_path);
}
