#include "worker/proof/proof_grading.h"

#include <string.h>
#include <sys/mman.h>

#include "common/cleanup.h"
#include "common/json.h"
#include "common/tar.h"

cJSON *proof_project(const cJSON *files, const char *part)
{
    cJSON *project = cJSON_CreateObject();
    g_autofree char *prefix = g_strconcat(part, "/", NULL);
    const cJSON *file;
    cJSON_ArrayForEach (file, files)
        if (g_str_has_prefix(file->string, prefix))
            json_set_text(project, file->string + strlen(prefix), file->valuestring);
    return project;
}

static bool add_file(struct archive *writer, const cJSON *file)
{
    size_t size = strlen(file->valuestring);
    g_autoptr(ArchiveEntry) entry = archive_entry_new();
    archive_entry_copy_pathname(entry, file->string);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)size);
    return archive_write_header(writer, entry) == ARCHIVE_OK &&
           archive_write_data(writer, file->valuestring, size) >= 0;
}

/* As an archive, the project meets the same sandbox and rules as a learner's. */
static int pack(const cJSON *project, struct message *error)
{
    cleanup_fd int fd = memfd_create("project.tar.gz", MFD_CLOEXEC);
    if (fd < 0)
        return FAIL_ERRNO(error, "cannot make a file for a project");
    g_autoptr(Archive) writer = tar_open_writer(fd);
    bool is_written = true;
    const cJSON *file;
    cJSON_ArrayForEach (file, project)
        is_written = is_written && add_file(writer, file);
    if (!is_written || archive_write_close(writer) != ARCHIVE_OK)
        return FAIL_INTERNAL(error, "cannot pack a project: %s", archive_error_string(writer));
    return fd_steal(&fd);
}

struct job_result *proof_grade(const struct proof_grader *grader, const cJSON *project,
                               bool tries_guesses)
{
    g_string_truncate(grader->log, 0);

    struct message error;
    cleanup_fd int upload_fd = pack(project, &error);
    if (upload_fd < 0)
        return result_of_verdict(VERDICT_SYSTEM_ERROR, &error);
    struct own_job own = {
        .backend = grader->pipeline->model,
        .request = *grader->request,
        .problem = grader->problem,
        .upload_fd = upload_fd,
        .user_id = grader->owner->user_id,
        .cancel_fd = grader->owner->cancel_fd,
        .log = grader->log,
    };
    own.request.options.kind = JOB_SUBMIT;
    own.request.guesses = tries_guesses;
    return pipeline_grade(grader->pipeline, &own);
}
