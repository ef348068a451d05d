#include "server/store/logs.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#include "common/cleanup.h"
#include "common/json.h"
#include "common/log.h"
#include "common/utf8.h"
#include "server/store/jobs.h"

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

int logs_write(const char *data, const char *job_id, int64_t offset, const char *text,
               struct message *error)
{
    int64_t size = logs_size(data, job_id);
    int64_t known = MAX(size - offset, 0);
    if (size >= LOGS_LIMIT_BYTES || known >= (int64_t)strlen(text))
        return 0;
    g_autofree char *path = growing_path(data, job_id);
    g_autoptr(FILE) file = fopen(path, "ae");
    if (!file || fputs(text + known, file) < 0 || fflush(file) != 0)
        return FAIL_ERRNO(error, "cannot write %s", path);
    return 0;
}

int logs_open(const char *data, const cJSON *record, struct message *error)
{
    const char *hash = json_string(record, "log_hash", NULL);
    if (hash)
        return blobs_open(data, hash, error);
    g_autofree char *path = growing_path(data, json_string(record, "id", ""));
    int fd = open(access(path, F_OK) == 0 ? path : "/dev/null", O_RDONLY | O_CLOEXEC);
    return fd < 0 ? FAIL_ERRNO(error, "cannot open %s", path) : fd;
}

char *logs_read(const char *data, const cJSON *record, int64_t *offset, size_t limit_bytes,
                struct message *error)
{
    cleanup_fd int fd = logs_open(data, record, error);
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

static blob_writer *copy_to_blob(const char *data, const char *job_id, int64_t size,
                                 struct message *error)
{
    g_autofree char *path = growing_path(data, job_id);
    g_autoptr(FILE) log = fopen(path, "re");
    if (!log) {
        message_set_errno(error, "cannot open %s", path);
        return NULL;
    }
    g_autoptr(blob_writer) writer = blob_writer_new(data, error);
    if (!writer || blob_writer_copy(writer, log, size, error) < 0 ||
        blob_writer_commit(writer, error) < 0)
        return NULL;
    return g_steal_pointer(&writer);
}

void logs_seal(const char *data, const char *job_id, struct sealed_log *sealed)
{
    struct message error;
    int64_t size = logs_size(data, job_id);
    sealed->blob = size > 0 ? copy_to_blob(data, job_id, size, &error) : NULL;
    sealed->is_lost = size > 0 && !sealed->blob;
    if (sealed->is_lost)
        log_warning(job_id, "%s", error.en);
}

void logs_clear_sealed(struct sealed_log *sealed)
{
    g_clear_pointer(&sealed->blob, blob_writer_free);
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
        g_autoptr(cJSON) record = NULL;
        if (jobs_find(db, id, &record, error) < 0)
            return -1;
        if (jobs_is_finished(record))
            logs_remove(data, id);
    }
    return 0;
}
