#include "server/store/blobs.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "common/cleanup.h"

enum {
    COPY_PIECE_BYTES = 64 << 10,
};

struct blob_writer {
    const char *data;
    char *temporary_path; /* NULL once the file is in place, or discarded. */
    FILE *file;           /* NULL once ended, and for a link, whose bytes are only hashed. */
    GChecksum *checksum;
    uint64_t size;
    bool is_pinned;
};

struct pin {
    unsigned count;
    bool may_be_stray; /* Perhaps no row names the blob. */
};

static GHashTable *pins; /* By hash. */
static GQueue strays;
G_LOCK_DEFINE_STATIC(pins);

/* A folder for each first byte keeps folders small. */
char *blobs_path(const char *data, const char *hash)
{
    return g_strdup_printf("%s/blobs/%.2s/%s", data, hash, hash);
}

static int sync_path(const char *path)
{
    cleanup_fd int fd = open(path, O_RDONLY | O_CLOEXEC);
    return fd < 0 ? -1 : fsync(fd);
}

static int sync_parent(const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path);
    return sync_path(parent);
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
    if (sync_path(data) < 0 || sync_path(blobs) < 0)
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

int64_t blobs_size(const char *data, const char *hash)
{
    g_autofree char *path = blobs_path(data, hash);
    struct stat status;
    return stat(path, &status) < 0 ? 0 : status.st_size;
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

static void add_pin(const char *hash, bool may_be_stray)
{
    G_LOCK(pins);
    if (!pins)
        pins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct pin *pin = g_hash_table_lookup(pins, hash);
    if (!pin) {
        pin = g_new0(struct pin, 1);
        g_hash_table_insert(pins, g_strdup(hash), pin);
    }
    pin->count++;
    pin->may_be_stray |= may_be_stray;
    G_UNLOCK(pins);
}

void blobs_pin(const char *hash)
{
    add_pin(hash, false);
}

void blobs_unpin(const char *hash)
{
    G_LOCK(pins);
    struct pin *pin = g_hash_table_lookup(pins, hash);
    if (--pin->count == 0) {
        if (pin->may_be_stray)
            g_queue_push_tail(&strays, g_strdup(hash));
        g_hash_table_remove(pins, hash);
    }
    G_UNLOCK(pins);
}

char *blobs_take_stray(void)
{
    G_LOCK(pins);
    char *hash = g_queue_pop_head(&strays);
    G_UNLOCK(pins);
    return hash;
}

int blobs_remove(const char *data, const char *hash, struct message *error)
{
    g_autofree char *path = blobs_path(data, hash);
    G_LOCK(pins);
    struct pin *pin = pins ? g_hash_table_lookup(pins, hash) : NULL;
    if (pin)
        pin->may_be_stray = true;
    bool failed = !pin && unlink(path) < 0 && errno != ENOENT;
    G_UNLOCK(pins);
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
    *writer = (blob_writer){data, g_steal_pointer(&path), file,
                            .checksum = g_checksum_new(G_CHECKSUM_SHA256)};
    return writer;
}

static void discard_temporary_file(blob_writer *writer)
{
    if (writer->temporary_path)
        unlink(writer->temporary_path);
    g_clear_pointer(&writer->temporary_path, g_free);
    g_clear_pointer(&writer->file, fclose);
}

void blob_writer_free(blob_writer *writer)
{
    if (writer->is_pinned)
        blobs_unpin(blob_writer_hash(writer));
    discard_temporary_file(writer);
    g_checksum_free(writer->checksum);
    g_free(writer);
}

int blob_writer_append(blob_writer *writer, const char *bytes, size_t length, struct message *error)
{
    if (writer->file && fwrite(bytes, 1, length, writer->file) != length)
        return FAIL_ERRNO(error, "cannot write %s", writer->temporary_path);
    g_checksum_update(writer->checksum, (const guchar *)bytes, (gssize)length);
    writer->size += length;
    return 0;
}

int blob_writer_copy(blob_writer *writer, FILE *source, uint64_t length, struct message *error)
{
    char piece[COPY_PIECE_BYTES];
    while (length > 0) {
        size_t count = fread(piece, 1, MIN(length, sizeof piece), source);
        if (count == 0)
            return FAIL_INTERNAL(error, "a file ends early, or cannot be read");
        if (blob_writer_append(writer, piece, count, error) < 0)
            return -1;
        length -= count;
    }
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

static int end_writer(blob_writer *writer, struct message *error)
{
    if (!writer->file)
        return 0;
    if (fflush(writer->file) != 0)
        return FAIL_ERRNO(error, "cannot write %s", writer->temporary_path);
    /* Files that are all under way to the disk share the cost of the first fsync. */
    sync_file_range(fileno(writer->file), 0, 0, SYNC_FILE_RANGE_WRITE);
    if (fclose(g_steal_pointer(&writer->file)) != 0)
        return FAIL_ERRNO(error, "cannot write %s", writer->temporary_path);
    return 0;
}

/* Returns the blob's path. No row names it yet, so it is pinned before it can be seen. */
static char *pin_for_writer(blob_writer *writer)
{
    add_pin(blob_writer_hash(writer), true);
    writer->is_pinned = true;
    return blobs_path(writer->data, blob_writer_hash(writer));
}

static int put_in_place(blob_writer *writer, const char *path, struct message *error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (end_writer(writer, error) < 0 || make_folder(folder, error) < 0)
        return -1;
    if (sync_path(writer->temporary_path) < 0 || rename(writer->temporary_path, path) < 0)
        return FAIL_ERRNO(error, "cannot store %s", path);
    g_clear_pointer(&writer->temporary_path, g_free);
    return 0;
}

int blob_writer_commit(blob_writer *writer, struct message *error)
{
    g_autofree char *path = pin_for_writer(writer);
    if (put_in_place(writer, path, error) < 0)
        return -1;
    return sync_parent(path) < 0 ? FAIL_ERRNO(error, "cannot store %s", path) : 0;
}

GPtrArray *blob_batch_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)blob_writer_free);
}

blob_writer *blob_batch_add(GPtrArray *batch, const char *data, struct message *error)
{
    if (batch->len > 0 && end_writer(batch->pdata[batch->len - 1], error) < 0)
        return NULL;
    blob_writer *writer = blob_writer_new(data, error);
    if (writer)
        g_ptr_array_add(batch, writer);
    return writer;
}

int blob_batch_link(GPtrArray *batch, const char *data, const char *path, uint64_t length,
                    struct message *error)
{
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *second_path = g_build_filename(data, "incoming", name, NULL);
    g_autoptr(FILE) source = fopen(path, "re");
    if (!source)
        return FAIL_ERRNO(error, "cannot open %s", path);
    if (fchmod(fileno(source), 0600) < 0 || link(path, second_path) < 0) {
        blob_writer *copy = blob_batch_add(batch, data, error);
        return copy ? blob_writer_copy(copy, source, length, error) : -1;
    }
    blob_writer *writer = g_new(blob_writer, 1);
    *writer = (blob_writer){data, g_steal_pointer(&second_path),
                            .checksum = g_checksum_new(G_CHECKSUM_SHA256)};
    g_ptr_array_add(batch, writer);
    return blob_writer_copy(writer, source, length, error);
}

int blob_batch_commit(GPtrArray *batch, struct message *error)
{
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < batch->len; i++) {
        blob_writer *writer = batch->pdata[i];
        g_autofree char *path = pin_for_writer(writer);
        if (access(path, F_OK) < 0 && put_in_place(writer, path, error) < 0)
            return -1;
        /* Freeing a writer, on the event loop, is then no work. */
        discard_temporary_file(writer);
        g_hash_table_add(folders, g_path_get_dirname(path));
    }
    g_autoptr(GList) paths = g_hash_table_get_keys(folders);
    for (const GList *path = paths; path; path = path->next)
        if (sync_path(path->data) < 0)
            return FAIL_ERRNO(error, "cannot sync %s", (const char *)path->data);
    return 0;
}
