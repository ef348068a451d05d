#include "server/store/blobs.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "common/cleanup.h"

struct blob_writer {
    const char *data;
    char *temporary_path; /* NULL once committed. */
    FILE *file;
    GChecksum *checksum;
    uint64_t size;
};

/* The hashes of committed writers. No row may name them yet, but one is about to. */
static GList *arriving_hashes;
G_LOCK_DEFINE_STATIC(arriving_hashes);

/* A folder for each first byte keeps folders small. */
char *blobs_path(const char *data, const char *hash)
{
    return g_strdup_printf("%s/blobs/%.2s/%s", data, hash, hash);
}

static int sync_folder(const char *path)
{
    cleanup_fd int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return fd < 0 ? -1 : fsync(fd);
}

static int sync_parent(const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path);
    return sync_folder(parent);
}

/* A folder that is there is on the disk too, since nobody gets past one that is being made. */
static int make_folder(const char *path, struct message *error)
{
    static GMutex making;
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&making);
    if (mkdir(path, 0700) < 0)
        return errno == EEXIST ? 0 : FAIL_ERRNO(error, "cannot make %s", path);
    if (sync_parent(path) == 0)
        return 0;
    message_set_errno(error, "cannot make %s", path);
    rmdir(path);
    return -1;
}

int blobs_prepare(const char *data, struct message *error)
{
    g_autofree char *blobs = g_build_filename(data, "blobs", NULL);
    g_autofree char *incoming = g_build_filename(data, "incoming", NULL);
    if (make_folder(blobs, error) < 0 || make_folder(incoming, error) < 0)
        return -1;
    /* An earlier run may have ended between making a folder and syncing it. */
    if (sync_folder(data) < 0 || sync_folder(blobs) < 0)
        return FAIL_ERRNO(error, "cannot sync %s", blobs);
    g_autoptr(DIR) folder = opendir(incoming);
    if (!folder)
        return FAIL_ERRNO(error, "cannot read %s", incoming);
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        unlinkat(dirfd(folder), entry->d_name, 0);
    return 0;
}

int blobs_open(const char *data, const char *hash, struct message *error)
{
    g_autofree char *path = blobs_path(data, hash);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    return fd < 0 ? FAIL_ERRNO(error, "cannot open %s", path) : fd;
}

int blobs_verify(const char *data, const char *hash, struct message *error)
{
    g_autofree char *path = blobs_path(data, hash);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &cause);
    if (!file)
        return FAIL_INTERNAL(error, "%s", cause->message);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autofree char *actual = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    return g_str_equal(actual, hash) ? 0 : FAIL_INTERNAL(error, "%s has changed", path);
}

static int lock_blobs(const char *data, int how, struct message *error)
{
    g_autofree char *path = g_build_filename(data, "blobs", NULL);
    cleanup_fd int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0 && flock(fd, how) == 0)
        return fd_steal(&fd);
    int cause = errno;
    message_set_errno(error, "cannot lock %s", path);
    errno = cause;
    return -1;
}

int blobs_hold(const char *data, struct message *error)
{
    return lock_blobs(data, LOCK_SH, error);
}

int blobs_claim(const char *data, struct message *error)
{
    return lock_blobs(data, LOCK_EX | LOCK_NB, error);
}

int blobs_remove(const char *data, const char *hash, struct message *error)
{
    g_autofree char *path = blobs_path(data, hash);
    G_LOCK(arriving_hashes);
    bool is_arriving = g_list_find_custom(arriving_hashes, hash, (GCompareFunc)g_strcmp0);
    bool failed = !is_arriving && unlink(path) < 0 && errno != ENOENT;
    G_UNLOCK(arriving_hashes);
    return failed ? FAIL_ERRNO(error, "cannot remove %s", path) : 0;
}

blob_writer *blob_writer_new(const char *data, struct message *error)
{
    g_autofree char *path = g_build_filename(data, "incoming", "XXXXXX", NULL);
    cleanup_fd int fd = g_mkstemp_full(path, O_WRONLY | O_CLOEXEC, 0600);
    FILE *file = fd < 0 ? NULL : fdopen(fd, "w");
    if (!file) {
        message_set_errno(error, "cannot create %s", path);
        return NULL;
    }
    fd_steal(&fd);
    blob_writer *writer = g_new(blob_writer, 1);
    *writer =
        (blob_writer){data, g_steal_pointer(&path), file, g_checksum_new(G_CHECKSUM_SHA256), 0};
    return writer;
}

void blob_writer_free(blob_writer *writer)
{
    G_LOCK(arriving_hashes);
    arriving_hashes = g_list_remove_all(arriving_hashes, blob_writer_hash(writer));
    G_UNLOCK(arriving_hashes);
    if (writer->temporary_path)
        unlink(writer->temporary_path);
    g_free(writer->temporary_path);
    fclose(writer->file);
    g_checksum_free(writer->checksum);
    g_free(writer);
}

int blob_writer_append(blob_writer *writer, const char *bytes, size_t length, struct message *error)
{
    if (fwrite(bytes, 1, length, writer->file) != length)
        return FAIL_ERRNO(error, "cannot write %s", writer->temporary_path);
    g_checksum_update(writer->checksum, (const guchar *)bytes, (gssize)length);
    writer->size += length;
    return 0;
}

uint64_t blob_writer_size(const blob_writer *writer)
{
    return writer->size;
}

const char *blob_writer_hash(blob_writer *writer)
{
    return g_checksum_get_string(writer->checksum);
}

int blob_writer_commit(blob_writer *writer, struct message *error)
{
    G_LOCK(arriving_hashes);
    arriving_hashes = g_list_prepend(arriving_hashes, (char *)blob_writer_hash(writer));
    G_UNLOCK(arriving_hashes);
    g_autofree char *path = blobs_path(writer->data, blob_writer_hash(writer));
    g_autofree char *folder = g_path_get_dirname(path);
    if (make_folder(folder, error) < 0)
        return -1;
    if (fflush(writer->file) != 0 || fsync(fileno(writer->file)) < 0 ||
        rename(writer->temporary_path, path) < 0)
        return FAIL_ERRNO(error, "cannot store %s", path);
    g_clear_pointer(&writer->temporary_path, g_free);
    return sync_parent(path) < 0 ? FAIL_ERRNO(error, "cannot store %s", path) : 0;
}
