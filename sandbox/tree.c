#include "sandbox/tree.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>

#include "common/cleanup.h"

enum {
    /* Each level holds a descriptor. */
    DEPTH_LIMIT = 128,
    SMALLEST_FILE_BYTES = 4096,
};

/* More than any limit, and small enough to be added up. */
static const int64_t ENDLESS_BYTES = INT64_C(1) << 50;

int tree_open_folder(int parent_fd, const char *name)
{
    cleanup_fd int handle = openat(parent_fd, name, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (handle < 0 || fstat(handle, &status) < 0)
        return -1;
    if ((status.st_mode & S_IRWXU) != S_IRWXU) {
        /* Unlike the folder's name, this path cannot be swapped for a link. */
        g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", handle);
        chmod(path, status.st_mode | S_IRWXU);
    }
    return openat(handle, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static DIR *open_listing(int parent_fd, const char *name)
{
    int fd = tree_open_folder(parent_fd, name);
    return fd < 0 ? NULL : fdopendir(fd);
}

/* Returns the next entry's name, or NULL at the end. */
static const char *next_entry(DIR *listing, struct stat *status)
{
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 &&
            fstatat(dirfd(listing), name, status, AT_SYMLINK_NOFOLLOW) == 0)
            return name;
    }
    return NULL;
}

int64_t tree_file_bytes(const struct stat *status)
{
    int64_t bytes = MAX(status->st_size, status->st_blocks * S_BLKSIZE);
    return CLAMP(bytes, SMALLEST_FILE_BYTES, ENDLESS_BYTES);
}

static int64_t folder_bytes(int parent_fd, const char *folder, int depth)
{
    if (depth > DEPTH_LIMIT)
        return ENDLESS_BYTES;
    g_autoptr(DIR) listing = open_listing(parent_fd, folder);
    int64_t bytes = 0;
    while (listing && bytes < ENDLESS_BYTES) {
        struct stat status;
        const char *name = next_entry(listing, &status);
        if (!name)
            break;
        bytes += tree_file_bytes(&status);
        if (S_ISDIR(status.st_mode))
            bytes += folder_bytes(dirfd(listing), name, depth + 1);
    }
    return bytes;
}

int64_t tree_bytes(const char *path)
{
    return folder_bytes(AT_FDCWD, path, 0);
}

static int list_folder(int parent_fd, const char *folder, const char *prefix, int depth,
                       GPtrArray *paths)
{
    if (depth > DEPTH_LIMIT) {
        errno = ENAMETOOLONG;
        return -1;
    }
    g_autoptr(DIR) listing = open_listing(parent_fd, folder);
    if (!listing)
        return -1;
    struct stat status;
    for (const char *name = next_entry(listing, &status); name;
         name = next_entry(listing, &status)) {
        g_autofree char *path = g_build_filename(prefix, name, NULL);
        if (S_ISDIR(status.st_mode) &&
            list_folder(dirfd(listing), name, path, depth + 1, paths) < 0)
            return -1;
        if (S_ISREG(status.st_mode))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return 0;
}

int tree_list(int folder_fd, GPtrArray *paths)
{
    return list_folder(folder_fd, ".", "", 0, paths);
}

/* Folders too deep to walk are moved to the top. Returns whether any was, for another pass. */
static bool empty_folder(int top_fd, int parent_fd, const char *folder, int depth)
{
    g_autoptr(DIR) listing = open_listing(parent_fd, folder);
    if (!listing)
        return false;
    if (depth > DEPTH_LIMIT) {
        g_autofree char *unused_name = g_uuid_string_random();
        return renameat(parent_fd, folder, top_fd, unused_name) == 0;
    }
    bool moved = false;
    struct stat status;
    for (const char *name = next_entry(listing, &status); name;
         name = next_entry(listing, &status)) {
        if (S_ISDIR(status.st_mode))
            moved |= empty_folder(top_fd, dirfd(listing), name, depth + 1);
        unlinkat(dirfd(listing), name, S_ISDIR(status.st_mode) ? AT_REMOVEDIR : 0);
    }
    return moved;
}

void tree_remove(const char *path)
{
    cleanup_fd int top_fd = tree_open_folder(AT_FDCWD, path);
    while (top_fd >= 0 && empty_folder(top_fd, top_fd, ".", 0))
        continue;
    rmdir(path);
}
