#include "sandbox/cgroup_files.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>

#include "common/cleanup.h"

/* The fields of a line of /proc/self/mountinfo, before and after its " - ". */
enum {
    MOUNT_ROOT = 3,
    MOUNT_POINT = 4
};
enum {
    FILESYSTEM_TYPE = 0,
    FILESYSTEM_OPTIONS = 2
};

int cgroup_open_to_write(const char *folder, const char *file)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    return open(path, O_WRONLY | O_CLOEXEC);
}

int cgroup_write(const char *folder, const char *file, const char *text)
{
    cleanup_fd int fd = cgroup_open_to_write(folder, file);
    return fd < 0 || write(fd, text, strlen(text)) < 0 ? -1 : 0;
}

char *cgroup_read(const char *folder, const char *file)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

static GStrv read_lines(const char *folder, const char *file)
{
    g_autofree char *text = cgroup_read(folder, file);
    return g_strsplit(text, "\n", -1);
}

int64_t cgroup_read_number(const char *folder, const char *file, const char *key)
{
    g_auto(GStrv) lines = read_lines(folder, file);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, key))
            return g_ascii_strtoll(*line + strlen(key), NULL, 10);
    }
    return 0;
}

static bool list_contains(const char *commas, const char *item)
{
    g_auto(GStrv) items = g_strsplit(commas, ",", -1);
    return g_str_equal(commas, item) || g_strv_contains((const char *const *)items, item);
}

static char *own_group(const char *controller)
{
    g_auto(GStrv) lines = read_lines("/proc/self", "cgroup");
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) == 3 && list_contains(fields[1], controller))
            return g_strdup(fields[2]);
    }
    return NULL;
}

static bool holds_controller(const char *filesystem, const char *controller)
{
    g_auto(GStrv) fields = g_strsplit(filesystem, " ", -1);
    if (g_strv_length(fields) <= FILESYSTEM_OPTIONS)
        return false;
    if (!*controller)
        return g_str_equal(fields[FILESYSTEM_TYPE], "cgroup2");
    return g_str_equal(fields[FILESYSTEM_TYPE], "cgroup") &&
           list_contains(fields[FILESYSTEM_OPTIONS], controller);
}

char *cgroup_own_folder(const char *controller)
{
    g_autofree char *group = own_group(controller);
    g_auto(GStrv) mounts = read_lines("/proc/self", "mountinfo");
    for (char **mount = mounts; group && *mount; mount++) {
        g_auto(GStrv) halves = g_strsplit(*mount, " - ", 2);
        if (g_strv_length(halves) != 2 || !holds_controller(halves[1], controller))
            continue;
        /* A container may have mounted only its own part of the hierarchy. */
        g_auto(GStrv) fields = g_strsplit(halves[0], " ", -1);
        g_autofree char *root = g_strcompress(fields[MOUNT_ROOT]);
        if (g_str_has_prefix(group, root))
            return g_build_filename(fields[MOUNT_POINT], group + strlen(root), NULL);
    }
    return NULL;
}

void cgroup_remove(const char *folder)
{
    if (rmdir(folder) == 0)
        return;
    g_autoptr(DIR) listing = opendir(folder);
    if (!listing)
        return;
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (entry->d_type == DT_DIR)
            unlinkat(dirfd(listing), entry->d_name, AT_REMOVEDIR);
    }
    rmdir(folder);
}
