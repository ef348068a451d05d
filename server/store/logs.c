#include "server/store/logs.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#include "common/cleanup.h"
#include "common/json.h"
#include "common/log.h"
#include "common/utf8.h"
#include "server/store/jobs.h"

static GList *paths_being_sealed;
static GMutex sealing;

static char *growing_path(const char *data, const char *job_id)
{
    return g_build_filename(data, "logs", job_id, NULL);
}

int logs_prepare(const char *data, struct message *error)
{
    g_autofree char *path = g_build_filename(data, "logs", NULL);
    return g_mkdir_with_parents(path, 0700) < 0 ? FAIL_ERRNO(error, "cannot make %s", path) : 0;
}

int64_t logs_size(const char *data, const char *job_id)
{
    g_autofree char *path = growing_path(data, job_id);
    struct stat status;
    return stat(path, &status) < 0 ? 0 : status.st_size;
}

/* A job whose end could not be stored goes on with a sealed log. The blob must not grow. */
static int part_from_blob(const char *path, struct message *error)
{
    if (g_list_find_custom(paths_being_sealed, path, (GCompareFunc)g_strcmp0))
        return FAIL_INTERNAL(error, "%s is being sealed", path);
    struct stat status;
    if (stat(path, &status) < 0 || status.st_nlink == 1)
        return 0;
    g_autofree char *text = NULL;
    size_t length;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &text, &length, &cause) ||
        !g_file_set_contents(path, text, (gssize)length, &cause))
        return FAIL_INTERNAL(error, "%s", cause->message);
    return 0;
}

int logs_write(const char *data, const char *job_id, int64_t offset, const char *text,
               struct message *error)
{
    int64_t size = logs_size(data, job_id);
    int64_t known = MAX(size - offset, 0);
    if (size >= LOGS_LIMIT_BYTES || known >= (int64_t)strlen(text))
        return 0;
    g_autofree char *path = growing_path(data, job_id);
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&sealing);
    if (part_from_blob(path, error) < 0)
        return -1;
    g_autoptr(FILE) file = fopen(path, "ae");
    if (!file || fputs(text + known, file) < 0 || fflush(file) != 0)
        return FAIL_ERRNO(error, "cannot write %s", path);
    return 0;
}

int logs_open(const char *data, const struct stored_job *job, struct message *error)
{
    const char *hash = job->log_hash;
    if (hash)
        return blobs_open(data, hash, error);
    g_autofree char *path = growing_path(data, job->id);
    int fd = open(access(path, F_OK) == 0 ? path : "/dev/null", O_RDONLY | O_CLOEXEC);
    return fd < 0 ? FAIL_ERRNO(error, "cannot open %s", path) : fd;
}

char *logs_read(const char *data, const struct stored_job *job, int64_t *offset, size_t limit_bytes,
                struct message *error)
{
    cleanup_fd int fd = logs_open(data, job, error);
    if (fd < 0)
        return NULL;
    g_autofree char *bytes = g_malloc(limit_bytes);
    ssize_t length = pread(fd, bytes, limit_bytes, *offset);
    if (length < 0) {
        message_set_errno(error, "cannot read a log");
        return NULL;
    }
    size_t whole = utf8_whole_length(bytes, length);
    *offset += (int64_t)whole;
    return g_utf8_make_valid(bytes, (gssize)whole);
}

void logs_seal(const char *data, const char *job_id, struct sealed_log *sealed)
{
    g_autofree char *path = growing_path(data, job_id);
    g_mutex_lock(&sealing);
    paths_being_sealed = g_list_prepend(paths_being_sealed, path);
    int64_t size = logs_size(data, job_id);
    g_mutex_unlock(&sealing);
    struct message error;
    sealed->batch = blob_batch_new();
    sealed->is_lost = size > 0 && (blob_batch_link(sealed->batch, data, path, size, &error) < 0 ||
                                   blob_batch_commit(sealed->batch, &error) < 0);
    if (sealed->is_lost)
        log_warning(job_id, "%s", error.en);
    else if (size > 0)
        sealed->hash = blob_writer_hash(sealed->batch->pdata[0]);
    g_mutex_lock(&sealing);
    paths_being_sealed = g_list_remove(paths_being_sealed, path);
    g_mutex_unlock(&sealing);
}

void logs_clear_sealed(struct sealed_log *sealed)
{
    g_clear_pointer(&sealed->batch, g_ptr_array_unref);
}

void logs_remove(const char *data, const char *job_id)
{
    g_autofree char *path = growing_path(data, job_id);
    unlink(path);
}

int logs_remove_finished(const char *data, struct db *db, struct message *error)
{
    g_autofree char *path = g_build_filename(data, "logs", NULL);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) folder = g_dir_open(path, 0, &cause);
    if (!folder)
        return FAIL_INTERNAL(error, "%s", cause->message);
    for (const char *id = g_dir_read_name(folder); id; id = g_dir_read_name(folder)) {
        cleanup_record(stored_job) job = NULL;
        if (jobs_find(db, id, &job, error) < 0)
            return -1;
        if (job && job->state == JOB_FINISHED)
            logs_remove(data, id);
    }
    return 0;
}
