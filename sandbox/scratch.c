#include "sandbox/scratch.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/disk.h"
#include "sandbox/claim.h"
#include "sandbox/host.h"
#include "sandbox/tree.h"

struct scratch {
    const struct sandbox_host *host;
    char *path;
    GMutex lock; /* A job's stages ask for paths from several threads. */
    GStringChunk *paths;
    _Atomic int host_fault;
};

bool scratch_disk_has_room(void)
{
    static const double LEAST_ROOM_BYTES = 16 << 20;
    return disk_has_room(g_get_tmp_dir(), LEAST_ROOM_BYTES);
}

struct scratch *scratch_create(struct sandbox_host *host, struct message *error)
{
    struct scratch *scratch = g_new0(struct scratch, 1);
    scratch->host = host;
    scratch->path = g_build_filename(host->folder->path, "XXXXXX", NULL);
    scratch->paths = g_string_chunk_new(PATH_MAX);
    g_mutex_init(&scratch->lock);
    cleanup_fd int fd = mkdtemp(scratch->path) ? tree_open_folder(AT_FDCWD, scratch->path) : -1;
    if (fd < 0 || host_hand_over(host, fd) < 0) {
        message_set_errno(error, "cannot make a scratch folder in %s", host->folder->path);
        g_clear_pointer(&scratch, scratch_destroy);
    }
    return scratch;
}

void scratch_destroy(struct scratch *scratch)
{
    if (!scratch)
        return;
    tree_remove(scratch->path);
    g_mutex_clear(&scratch->lock);
    g_string_chunk_free(scratch->paths);
    g_free(scratch->path);
    g_free(scratch);
}

void scratch_destroy_soon(struct scratch *scratch)
{
    static const double AMPLE_ROOM_BYTES = 4.0 * (1 << 30);
    static const guint LONGEST_BACKLOG = 4;
    GThreadPool *sweeper = scratch->host->sweeper;
    if (g_thread_pool_unprocessed(sweeper) < LONGEST_BACKLOG &&
        disk_has_room(g_get_tmp_dir(), AMPLE_ROOM_BYTES))
        g_thread_pool_push(sweeper, scratch, NULL);
    else
        scratch_destroy(scratch);
}

int64_t scratch_bytes(const struct scratch *scratch)
{
    return tree_bytes(scratch->path);
}

const char *scratch_path(struct scratch *scratch, const char *relative)
{
    g_autofree char *path = g_build_filename(scratch->path, relative, NULL);
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&scratch->lock);
    return g_string_chunk_insert_const(scratch->paths, path);
}

/* No state in which a sandbox leaves its files gives one of these errors. */
static int note_fault(struct scratch *scratch, int fd)
{
    if (fd < 0 &&
        (errno == EMFILE || errno == ENFILE || errno == ENOMEM || errno == EIO || errno == ESTALE))
        scratch->host_fault = errno;
    return fd;
}

int scratch_host_fault(const struct scratch *scratch)
{
    return scratch->host_fault;
}

static int enter_folder(const struct scratch *scratch, int parent_fd, const char *name, bool create)
{
    if (g_str_equal(name, "..")) {
        errno = EINVAL;
        return -1;
    }
    bool created = create && mkdirat(parent_fd, name, 0755) == 0;
    if (create && !created && errno != EEXIST)
        return -1;
    cleanup_fd int fd = tree_open_folder(parent_fd, name);
    if (fd < 0 || (created && host_hand_over(scratch->host, fd) < 0))
        return -1;
    return fd_steal(&fd);
}

static int open_folder(struct scratch *scratch, const char *relative, bool create)
{
    g_auto(GStrv) names = g_strsplit(relative, "/", -1);
    int fd = tree_open_folder(AT_FDCWD, scratch->path);
    for (char **name = names; *name && fd >= 0; name++) {
        cleanup_fd int parent_fd = fd;
        fd = enter_folder(scratch, parent_fd, **name ? *name : ".", create);
    }
    return note_fault(scratch, fd);
}

static int open_file(struct scratch *scratch, const char *relative, int flags)
{
    g_autofree char *folder = g_path_get_dirname(relative);
    g_autofree char *name = g_path_get_basename(relative);
    cleanup_fd int folder_fd = open_folder(scratch, folder, flags & O_CREAT);
    if (folder_fd < 0)
        return -1;
    return note_fault(scratch, openat(folder_fd, name, flags | O_NOFOLLOW | O_CLOEXEC, 0644));
}

int scratch_make_folder(struct scratch *scratch, const char *relative, struct message *error)
{
    cleanup_fd int fd = open_folder(scratch, relative, true);
    return fd < 0 ? FAIL_ERRNO(error, "cannot make the folder %s", relative) : 0;
}

int scratch_move_folder(struct scratch *scratch, const char *from, const char *to,
                        struct message *error)
{
    /* Opening both shows that neither path holds a link. */
    g_autofree char *new_parent = g_path_get_dirname(to);
    cleanup_fd int from_fd = open_folder(scratch, from, false);
    cleanup_fd int parent_fd = from_fd < 0 ? -1 : open_folder(scratch, new_parent, false);
    if (parent_fd < 0 || rename(scratch_path(scratch, from), scratch_path(scratch, to)) < 0)
        return FAIL_ERRNO(error, "cannot move %s to %s", from, to);
    return 0;
}

int scratch_create_file(struct scratch *scratch, const char *relative, struct message *error)
{
    cleanup_fd int fd = open_file(scratch, relative, O_RDWR | O_CREAT | O_EXCL);
    if (fd < 0 || host_hand_over(scratch->host, fd) < 0)
        return FAIL_ERRNO(error, "cannot create %s", relative);
    return fd_steal(&fd);
}

int scratch_write(struct scratch *scratch, const char *relative, const void *bytes, size_t length,
                  struct message *error)
{
    int fd = scratch_create_file(scratch, relative, error);
    if (fd < 0)
        return -1;
    g_autoptr(FILE) file = fdopen(fd, "w");
    if (!file || fwrite(bytes, 1, length, file) != length || fflush(file) != 0)
        return FAIL_ERRNO(error, "cannot write %s", relative);
    return 0;
}

int scratch_provide_link(struct scratch *scratch, const char *relative, const char *target,
                         struct message *error)
{
    g_autofree char *folder = g_path_get_dirname(relative);
    g_autofree char *name = g_path_get_basename(relative);
    cleanup_fd int folder_fd = open_folder(scratch, folder, false);
    if (folder_fd < 0 || (symlinkat(target, folder_fd, name) < 0 && errno != EEXIST))
        return FAIL_ERRNO(error, "cannot make the link %s", relative);
    return 0;
}

int scratch_open_file(struct scratch *scratch, const char *relative, struct message *error)
{
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    cleanup_fd int fd = open_file(scratch, relative, O_RDONLY | O_NONBLOCK);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0)
        return FAIL_ERRNO(error, "cannot open %s", relative);
    if (!S_ISREG(status.st_mode))
        return FAIL_INTERNAL(error, "%s is not a regular file", relative);
    return fd_steal(&fd);
}

GBytes *scratch_read(struct scratch *scratch, const char *relative, size_t limit,
                     struct message *error)
{
    int fd = scratch_open_file(scratch, relative, error);
    if (fd < 0)
        return NULL;
    size_t length = lseek(fd, 0, SEEK_END);
    g_autoptr(FILE) file = fdopen(fd, "r");
    if (length > limit) {
        message_set_english(error, "%s is larger than %zu bytes", relative, limit);
        return NULL;
    }
    g_autofree char *bytes = g_malloc(length + 1);
    if (!file || fseek(file, 0, SEEK_SET) < 0 || fread(bytes, 1, length, file) != length) {
        message_set_errno(error, "cannot read %s", relative);
        return NULL;
    }
    bytes[length] = '\0';
    return g_bytes_new_take(g_steal_pointer(&bytes), length);
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GStrv scratch_list(struct scratch *scratch, const char *relative, struct message *error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    cleanup_fd int fd = open_folder(scratch, relative, false);
    if (fd < 0 || tree_list(fd, paths) < 0) {
        message_set_errno(error, "cannot list %s", relative);
        return NULL;
    }
    g_ptr_array_sort(paths, compare_paths);
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(g_steal_pointer(&paths), FALSE);
}
