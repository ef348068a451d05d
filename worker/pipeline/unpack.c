#include "worker/pipeline/unpack.h"

#include <sys/stat.h>

#include "common/upload/rules.h"
#include "worker/commands/workspace.h"

enum {
    TIME_LIMIT_S = 120,
    MEMORY_LIMIT_MIB = 2048,
    RESULT_LIMIT_BYTES = 1 << 20,
};

/* The upload may be a file that has no path, or one that the sandbox's user cannot read. */
static enum verdict copy_upload(struct job *job, struct message *message)
{
    struct stat status;
    if (fstat(job->upload_fd, &status) < 0 || !S_ISREG(status.st_mode))
        return JOB_BLAME_US(job, message, "the upload is not a regular file");
    if (status.st_size > (off_t)UPLOAD_LIMIT_MIB << 20)
        return VERDICT(VERDICT_INVALID_SUBMISSION, message,
                       "The upload is over the limit of %d MiB. Leave out data and build products.",
                       "上传的文件超过了 %d MiB 的上限。请去掉数据文件和编译产物。",
                       UPLOAD_LIMIT_MIB);
    if (job_copy_file(job, job->upload_fd, status.st_size, UNPACK_FOLDER "/" UNPACK_UPLOAD,
                      message) < 0)
        return job_explain_failure(job, message);
    return VERDICT_NONE;
}

static enum verdict run_unpacker(struct job *job, struct message *message)
{
    const struct sandbox_mount mount = {scratch_path(job->scratch, UNPACK_FOLDER), "/job",
                                        SANDBOX_WRITABLE};
    g_autoptr(GString) output = g_string_new(NULL);
    const struct job_options *options = &job->request->options;
    const struct unpack_request request = {options->kind, workspace_is_in_use(job), options->op,
                                           options->unit, !options->practice};
    g_autofree char *argument = record_print(unpack_request_type(), &request);
    const struct program program = {
        .argv = (const char *const[]){(PROGRAM_LIBEXEC "/unpack"), argument, NULL},
        .directory = mount.target,
        .mounts = &mount,
        .mount_count = 1,
        /* The program keeps the exact limit on size. This one leaves room for the folders. */
        .limits = {.wall_ms = TIME_LIMIT_S * 1000,
                   .memory_bytes = (int64_t)MEMORY_LIMIT_MIB << 20,
                   .disk_bytes = (int64_t)UPLOAD_UNPACKED_LIMIT_GIB * 2 << 30},
        .is_quiet = true,
        .output = output,
    };
    struct program_end end;
    if (job_run(job, program, &end, message) < 0)
        return job_explain_failure(job, message);
    if (end.usage.end != SANDBOX_EXITED)
        return VERDICT(VERDICT_INVALID_SUBMISSION, message,
                       "The archive is damaged, or takes more than %d s or %d MiB of memory to "
                       "unpack. Pack the project again, as a zip or tar.gz.",
                       "压缩包已损坏，或解压所需超过 %d 秒或 %d MiB 内存。"
                       "请重新打包为 zip 或 tar.gz。",
                       TIME_LIMIT_S, MEMORY_LIMIT_MIB);
    if (end.usage.exit_code != 0)
        return JOB_BLAME_US(job, message, "unpacking failed: %s", output->str);
    return VERDICT_NONE;
}

static struct unpack_result *read_result(struct job *job, struct message *error)
{
    g_autoptr(GBytes) text =
        scratch_read(job->scratch, UNPACK_FOLDER "/" UNPACK_RESULT, RESULT_LIMIT_BYTES, error);
    if (!text)
        return NULL;
    return record_parse(unpack_result_type(), g_bytes_get_data(text, NULL), g_bytes_get_size(text),
                        UNPACK_RESULT, error);
}

enum verdict unpack_upload(struct job *job, struct unpack_result **unpacked,
                           struct message *message)
{
    enum verdict verdict = copy_upload(job, message) ?: run_unpacker(job, message);
    if (verdict != VERDICT_NONE)
        return verdict;
    *unpacked = read_result(job, message);
    if (*unpacked && (*unpacked)->refusal.en) {
        message_set_phrase(message, &(*unpacked)->refusal);
        return VERDICT_INVALID_SUBMISSION;
    }
    if (!*unpacked ||
        scratch_move_folder(job->scratch, UNPACK_FOLDER "/" UNPACK_PROJECT, "project", message) < 0)
        return job_explain_failure(job, message);
    job_add_notes(job, (*unpacked)->notes);
    job->project_folder = (*unpacked)->folder;
    return VERDICT_NONE;
}
