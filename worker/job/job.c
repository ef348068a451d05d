#include "worker/job/job.h"

#include <string.h>
#include <sys/sendfile.h>

#include "common/cleanup.h"
#include "common/event.h"
#include "worker/backend/ending.h"

enum {
    LOG_LIMIT_BYTES = 1 << 20,
    FINDING_LIMIT = 100,
};

static const char LOG_CUT[] =
    "\n[The log is cut here, at 1 MiB. 日志已达 1 MiB，其余部分不再记录。]\n";

enum verdict job_explain_failure(const struct job *job, struct message *message)
{
    if (event_wait(job->owner->cancel_fd, 0))
        return VERDICT(VERDICT_CANCELLED, message, "The job was cancelled.", "作业已取消。");
    const struct message cause = *message;
    message_format(message->en, "The service failed, and your code is not the cause: %s", cause.en);
    message_format(message->zh, "服务出错，与你的代码无关：%s", cause.zh);
    return VERDICT_SYSTEM_ERROR;
}

void job_conclude(struct job *job, enum verdict verdict, const struct message *message)
{
    JOB_LOCK(job);
    if (job->verdict == VERDICT_NONE) {
        job->verdict = verdict;
        job->message = *message;
    }
}

cJSON *job_bare_result(enum verdict verdict, const struct message *reason)
{
    cJSON *result = cJSON_CreateObject();
    json_set_text(result, "verdict", verdict_name(verdict));
    message_add_to_json(result, "message", reason);
    return result;
}

static void take_log(void *job, const char *bytes, size_t length)
{
    job_log(job, bytes, length);
}

int job_run(struct job *job, struct program program, struct program_end *end, struct message *error)
{
    const struct program_caller caller = {job->backend->host, job->owner->cancel_fd, take_log, job};
    if (program_run(program, &caller, end, error) < 0)
        return -1;
    if (*end->note.en)
        job_add_note(job, &end->note);
    if (end->usage.end == SANDBOX_CANCELLED)
        return FAIL_INTERNAL(error, "the program was cancelled");
    if (!ending_is_success(&end->usage) && !ending_is_limit(&end->usage) &&
        !scratch_disk_has_room())
        return FAIL(error, "the worker's disk is full", "worker 的磁盘已满");
    return 0;
}

int job_copy_file(struct job *job, int fd, off_t length, const char *relative,
                  struct message *error)
{
    cleanup_fd int copy_fd = scratch_create_file(job->scratch, relative, error);
    if (copy_fd < 0)
        return -1;
    for (off_t offset = 0; offset < length;) {
        if (sendfile(copy_fd, fd, &offset, length - offset) <= 0)
            return FAIL_ERRNO(error, "cannot write %s", relative);
    }
    return 0;
}

void job_log(struct job *job, const char *bytes, size_t length)
{
    JOB_LOCK(job);
    size_t kept = MIN(length, LOG_LIMIT_BYTES - job->log_bytes);
    if (kept == 0)
        return;
    job->owner->on_log(job->owner->context, bytes, kept);
    job->log_bytes += kept;
    if (job->log_bytes == LOG_LIMIT_BYTES)
        job->owner->on_log(job->owner->context, LOG_CUT, strlen(LOG_CUT));
}

void job_add_note(struct job *job, const struct message *note)
{
    JOB_LOCK(job);
    cJSON *item = cJSON_CreateObject();
    message_add_to_json(item, "message", note);
    cJSON_AddItemToArray(json_member(job->result, "notes"), item);
}

void job_add_notes(struct job *job, const cJSON *notes)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, notes) {
        struct message note;
        message_from_json(&note, item, "message");
        job_add_note(job, &note);
    }
}

void job_add_finding(struct job *job, cJSON *finding)
{
    const char *file = json_string(finding, "file", NULL);
    g_autofree char *path = g_build_filename(job->project_folder ?: "", file, NULL);
    if (file)
        json_set_text(finding, "path", path);
    JOB_LOCK(job);
    cJSON *findings = json_member(job->result, "findings");
    if (cJSON_GetArraySize(findings) < FINDING_LIMIT)
        cJSON_AddItemToArray(findings, finding);
    else
        cJSON_Delete(finding);
}
