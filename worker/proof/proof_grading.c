#include "worker/proof/proof_grading.h"

#include <string.h>
#include <sys/mman.h>

#include "common/cleanup.h"
#include "common/json.h"
#include "common/protocol/route.h"
#include "common/tar.h"

struct grading {
    const struct proof_grader *grader;
    const cJSON *request;
    char *soc;
    struct message refusal;
};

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

cJSON *proof_bare_result(enum verdict verdict, const struct message *reason)
{
    cJSON *result = cJSON_CreateObject();
    json_set_text(result, "verdict", verdict_name(verdict));
    message_add_to_json(result, "message", reason);
    return result;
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

static void on_stages(void *context G_GNUC_UNUSED, const cJSON *stages G_GNUC_UNUSED) {}

static void on_log(void *context, const char *bytes, size_t length)
{
    const struct grading *grading = context;
    g_string_append_len(grading->grader->log, bytes, (gssize)length);
}

static cJSON *route(void *context, const cJSON *found)
{
    struct grading *grading = context;
    g_autoptr(cJSON) offer = pipeline_offer(grading->grader->pipeline);
    g_autoptr(cJSON) problems = cJSON_CreateArray();
    cJSON_AddItemToArray(problems, cJSON_Duplicate(grading->grader->problem, true));
    cJSON *assignment = route_assign(grading->request, found, problems, json_member(offer, "socs"),
                                     &grading->refusal);
    grading->soc = g_strdup(json_string(assignment, "soc", NULL));
    return assignment;
}

cJSON *proof_grade(const struct proof_grader *grader, const cJSON *project, bool tries_guesses)
{
    g_autoptr(cJSON) request = cJSON_Duplicate(grader->job, true);
    json_set_text(request, "kind", "submit");
    json_set_text(request, "problem", json_string(grader->problem, "id", NULL));
    json_set(request, "guesses", cJSON_CreateBool(tries_guesses));
    g_string_truncate(grader->log, 0);

    struct grading grading = {.grader = grader, .request = request};
    cleanup_fd int upload_fd = pack(project, &grading.refusal);
    if (upload_fd < 0)
        return proof_bare_result(VERDICT_SYSTEM_ERROR, &grading.refusal);
    const struct job_owner owner = {
        .context = &grading,
        .cancel_fd = grader->cancel_fd,
        .on_stages = on_stages,
        .on_log = on_log,
        .route = route,
    };
    cJSON *result = pipeline_run(grader->pipeline, request, upload_fd, &owner)
                        ?: proof_bare_result(VERDICT_INVALID_SUBMISSION, &grading.refusal);
    json_set_text(result, "soc", grading.soc);
    g_free(grading.soc);
    return result;
}
