#include "worker/job/artifacts.h"

#include <sys/mman.h>
#include <sys/stat.h>

#include "common/cleanup.h"
#include "common/protocol/artifact_limits.h"
#include "common/tar.h"
#include "common/upload/rules.h"

enum {
    PATH_LIMIT_BYTES = 1024,
};

struct file {
    const char *path;
    const char *source; /* Within the scratch folder, unless it is `path` in project/. */
    struct stat status;
};

static char *scratch_name(const struct file *file)
{
    return file->source ? g_strdup(file->source) : g_build_filename("project", file->path, NULL);
}

static int read_status(struct job *job, struct file *file)
{
    g_autofree char *name = scratch_name(file);
    struct message unreadable;
    cleanup_fd int fd = scratch_open_file(job->scratch, name, &unreadable);
    return fd < 0 ? -1 : fstat(fd, &file->status);
}

static char *state_of(const struct stat *status)
{
    return g_strdup_printf("%ju %jd %jd.%ld", (uintmax_t)status->st_ino, (intmax_t)status->st_size,
                           (intmax_t)status->st_mtim.tv_sec, status->st_mtim.tv_nsec);
}

GHashTable *artifacts_take_stock(struct job *job, struct message *error)
{
    g_auto(GStrv) paths = scratch_list(job->scratch, "project", error);
    if (!paths)
        return NULL;
    GHashTable *stock = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (char **path = paths; *path; path++) {
        struct file file = {.path = *path};
        if (read_status(job, &file) == 0)
            g_hash_table_insert(stock, g_strdup(*path), state_of(&file.status));
    }
    return stock;
}

static GArray *list_written(struct job *job, GStrv paths, GHashTable *stock)
{
    GArray *files = g_array_new(false, false, sizeof(struct file));
    for (char **path = paths; *path; path++) {
        struct file file = {.path = *path};
        if (upload_skips_path(WALK_ARTIFACTS, *path) || read_status(job, &file) < 0)
            continue;
        g_autofree char *state = state_of(&file.status);
        if (g_strcmp0(state, g_hash_table_lookup(stock, *path)) != 0)
            g_array_append_val(files, file);
    }
    return files;
}

static int compare_sizes(const void *first, const void *second)
{
    off_t left = ((const struct file *)first)->status.st_size;
    off_t right = ((const struct file *)second)->status.st_size;
    return (left > right) - (left < right);
}

static int compare_paths(const void *first, const void *second)
{
    return strcmp(((const struct file *)first)->path, ((const struct file *)second)->path);
}

/* The smallest files are kept, so that one large dump does not crowd out the rest. */
static void apply_limits(struct job *job, GArray *files)
{
    g_array_sort(files, compare_sizes);
    off_t room = ARTIFACTS_LIMIT_BYTES;
    unsigned kept = 0;
    const char *left_out = NULL;
    for (unsigned i = 0; i < files->len; i++) {
        struct file file = g_array_index(files, struct file, i);
        if (kept == ARTIFACTS_FILE_LIMIT || file.status.st_size > room ||
            strlen(file.path) > PATH_LIMIT_BYTES) {
            left_out = file.path;
            continue;
        }
        room -= file.status.st_size;
        g_array_index(files, struct file, kept++) = file;
    }
    if (left_out) {
        struct message note;
        MESSAGE_SET(&note,
                    "A job keeps at most %d files and %d MiB of what it wrote. Left out: %u, such "
                    "as %.300s.",
                    "作业写入的内容最多保留 %d 个文件、%d MiB。有 %u 个未保留，例如 %.300s。",
                    ARTIFACTS_FILE_LIMIT, ARTIFACTS_LIMIT_MIB, files->len - kept, left_out);
        job_add_note(job, &note);
    }
    g_array_sort(g_array_set_size(files, kept), compare_paths);
}

static int fail_to_pack(struct archive *writer, struct message *error)
{
    return FAIL_INTERNAL(error, "cannot pack the artifacts: %s", archive_error_string(writer));
}

static int add_file(struct job *job, struct archive *writer, const struct file *file,
                    struct message *error)
{
    g_autofree char *name = scratch_name(file);
    g_autoptr(GBytes) bytes = scratch_read(job->scratch, name, ARTIFACTS_LIMIT_BYTES, error);
    if (!bytes)
        return -1;
    g_autoptr(ArchiveEntry) entry = archive_entry_new();
    archive_entry_copy_pathname(entry, file->path);
    archive_entry_set_mode(entry, S_IFREG | (file->status.st_mode & S_IXUSR ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)g_bytes_get_size(bytes));
    if (archive_write_header(writer, entry) < ARCHIVE_OK ||
        archive_write_data(writer, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) < 0)
        return fail_to_pack(writer, error);
    return 0;
}

static int pack(struct job *job, const GArray *files, int fd, struct message *error)
{
    g_autoptr(Archive) writer = tar_open_writer(fd);
    for (unsigned i = 0; i < files->len; i++) {
        if (add_file(job, writer, &g_array_index(files, struct file, i), error) < 0)
            return -1;
    }
    return archive_write_close(writer) < ARCHIVE_OK ? fail_to_pack(writer, error) : 0;
}

static int hand_over(struct job *job, const GArray *files, struct message *error)
{
    cleanup_fd int fd = memfd_create("artifacts.tar.gz", MFD_CLOEXEC);
    if (fd < 0)
        return FAIL_ERRNO(error, "cannot make room for the artifacts");
    if (pack(job, files, fd, error) < 0 ||
        job->owner->keep_artifacts(job->owner->context, fd, error) < 0)
        return -1;
    for (unsigned i = 0; i < files->len; i++) {
        const struct file *file = &g_array_index(files, struct file, i);
        const struct artifact artifact = {file->path, file->status.st_size};
        LIST_ADD(job->result->report.artifacts, artifact_copy(&artifact));
    }
    return 0;
}

int artifacts_keep(struct job *job, GHashTable *stock, struct message *error)
{
    g_auto(GStrv) paths = scratch_list(job->scratch, "project", error);
    if (!paths)
        return -1;
    g_autoptr(GArray) files = list_written(job, paths, stock);
    apply_limits(job, files);
    return files->len > 0 ? hand_over(job, files, error) : 0;
}

int artifacts_keep_one(struct job *job, const char *source, const char *path, off_t limit_bytes,
                       struct message *error)
{
    struct file file = {.path = path, .source = source};
    if (read_status(job, &file) < 0 || file.status.st_size > limit_bytes)
        return FAIL_INTERNAL(error, "%s cannot be read, or is too large", path);
    g_autoptr(GArray) files = g_array_new(false, false, sizeof file);
    return hand_over(job, g_array_append_val(files, file), error);
}
