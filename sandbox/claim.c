#include "sandbox/claim.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "common/cleanup.h"

#define NAME_PREFIX "npupool-sandbox."
#define NAME_TEMPLATE NAME_PREFIX "XXXXXX"

enum {
    CREATE_ATTEMPTS = 16,
};

/* Fails if the folder is locked, is another user's, or was removed before the lock was ours. */
static int lock_folder(const char *path)
{
    cleanup_fd int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat opened;
    struct stat named;
    if (fd < 0 || fstat(fd, &opened) < 0 || opened.st_uid != geteuid())
        return -1;
    if (flock(fd, LOCK_EX | LOCK_NB) < 0 || lstat(path, &named) < 0)
        return -1;
    return named.st_ino == opened.st_ino ? fd_steal(&fd) : -1;
}

static void sweep(const char *parent, void (*remove)(const char *path))
{
    g_autoptr(GDir) folder = g_dir_open(parent, 0, NULL);
    if (!folder)
        return;
    for (const char *name = g_dir_read_name(folder); name; name = g_dir_read_name(folder)) {
        if (!g_str_has_prefix(name, NAME_PREFIX) || strlen(name) != strlen(NAME_TEMPLATE))
            continue;
        g_autofree char *path = g_build_filename(parent, name, NULL);
        cleanup_fd int lock = lock_folder(path);
        if (lock >= 0)
            remove(path);
    }
}

struct claim *claim_create(const char *parent, void (*remove)(const char *path),
                           struct message *error)
{
    sweep(parent, remove);
    /* Another process's sweep can take a new folder before it is locked. */
    for (int attempt = 0; attempt < CREATE_ATTEMPTS; attempt++) {
        g_autofree char *path = g_build_filename(parent, NAME_TEMPLATE, NULL);
        if (!mkdtemp(path))
            break;
        int fd = lock_folder(path);
        if (fd >= 0) {
            struct claim *claim = g_new(struct claim, 1);
            *claim = (struct claim){g_steal_pointer(&path), fd, remove};
            return claim;
        }
        rmdir(path);
    }
    message_set_errno(error, "cannot make and lock a folder in %s", parent);
    return NULL;
}

void claim_destroy(struct claim *claim)
{
    if (!claim)
        return;
    claim->remove(claim->path);
    close(claim->fd);
    g_free(claim->path);
    g_free(claim);
}
