/* The unpack stage: has worker/programs/unpack/ open the upload in a sandbox, and takes the
 * project. */
#include <sys/stat.h>

#include "common/upload/rules.h"
#include "worker/commands/workspace.h"
#include "worker/job/job.h"
#include "worker/programs/unpack/layout.h"

#define FOLDER "unpack"

enum {
    TIME_LIMIT_S = 120,
    MEMORY_LIMIT_MIB = 2048,
    RESULT_LIMIT_BYTES = 1 << 20,
};

/* The upload may be a file that has no path, or one that the sandbox's user cannot read. */
static int copy_upload(struct job *job, struct message *error)
{
    struct stat status;
    if (fstat(job->upload_fd, &status) < 0 || !S_ISREG(status.st_mode))
        return FAIL_INTERNAL(error, "the upload is not a regular file");
    if (status.st_size > (off_t)UPLOAD_LIMIT_MIB << 20)
        return JOB_FAIL(
            job, VERDICT_INVALID_SUBMISSION, error,
            "The upload is over the limit of %d MiB. Leave out data and build products.",
            "上传的文件超过了 %d MiB 的上限。请去掉数据文件和编译产物。", UPLOAD_LIMIT_MIB);
    return job_copy_file(job, job->upload_fd, status.st_size, FOLDER "/" UNPACK_UPLOAD, error);
}

static int run_unpacker(struct job *job, struct message *error)
{
    const struct sandbox_mount mount = {scratch_path(job->scratch, FOLDER), "/job",
                                        SANDBOX_WRITABLE};
    g_autoptr(GString) output = g_string_new(NULL);
    const struct job_command command = {
        .argv = (const char *const[]){(JOB_LIBEXEC "/unpack"),
                                      json_string(job->request, "kind", "submit"),
                                      workspace_is_in_use(job) ? "workspace" : "upload",
                                      json_string(job->request, "op", NULL),
                                      json_is_true(job->request, "unit") ? "--unit" : NULL, NULL},
        .directory = mount.target,
        .mounts = &mount,
        .mount_count = 1,
        /* The program keeps the exact limit on size. This one leaves room for the folders. */
        .limits = {.wall_ms = TIME_LIMIT_S * 1000,
                   .memory_bytes = (int64_t)MEMORY_LIMIT_MIB << 20,
                   .disk_bytes = (int64_t)UPLOAD_UNPACKED_LIMIT_GIB * 2 << 30},
        .quiet = true,
        .output = output,
    };
    struct sandbox_usage usage;
    if (job_run(job, &command, &usage, error) < 0)
        return -1;
    if (usage.end != SANDBOX_EXITED)
        return JOB_FAIL(job, VERDICT_INVALID_SUBMISSION, error,
                        "The archive is damaged, or takes more than %d s or %d MiB of memory to "
                        "unpack. Pack the project again, as a zip or tar.gz.",
                        "压缩包已损坏，或解压所需超过 %d 秒或 %d MiB 内存。"
                        "请重新打包为 zip 或 tar.gz。",
                        TIME_LIMIT_S, MEMORY_LIMIT_MIB);
    return usage.exit_code == 0 ? 0 : FAIL_INTERNAL(error, "unpacking failed: %s", output->str);
}

static cJSON *read_result(struct job *job, struct message *error)
{
    g_autoptr(GBytes) text =
        scratch_read(job->scratch, FOLDER "/" UNPACK_RESULT, RESULT_LIMIT_BYTES, error);
    if (!text)
        return NULL;
    return json_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), UNPACK_RESULT, error);
}

int stage_unpack(struct job *job, struct message *error)
{
    if (copy_upload(job, error) < 0 || run_unpacker(job, error) < 0)
        return -1;
    g_autoptr(cJSON) result = read_result(job, error);
    if (!result)
        return -1;
    if (json_member(result, "refusal")) {
        message_from_json(error, result, "refusal");
        return job_fail(job, VERDICT_INVALID_SUBMISSION, error);
    }
    const cJSON *item;
    cJSON_ArrayForEach (item, json_member(result, "notes")) {
        struct message note;
        message_from_json(&note, item, "message");
        job_add_note(job, &note);
    }
    job->found = cJSON_DetachItemFromObjectCaseSensitive(result, "found");
    job->project_folder = g_strdup(json_string(result, "folder", NULL));
    job->parts = cJSON_DetachItemFromObjectCaseSensitive(result, "parts");
    return scratch_move_folder(job->scratch, FOLDER "/" UNPACK_PROJECT, "project", error);
}

int stage_import(struct job *job, struct message *error)
{
    json_set(job->result, "exit_code", cJSON_CreateNumber(0));
    JOB_FAIL(job, VERDICT_COMPLETED, error, "The upload is unpacked into the workspace.",
             "上传的内容已解包到工作区。");
    return 0;
}
