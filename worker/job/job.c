#include "worker/job/job.h"

#include <string.h>
#include <sys/sendfile.h>

#include "common/cleanup.h"

enum {
    LOG_LIMIT_BYTES = 1 << 20,
    FINDING_LIMIT = 100,
};

static const char LOG_CUT[] =
    "\n[The log is cut here, at 1 MiB. 日志已达 1 MiB，其余部分不再记录。]\n";

int job_fail(struct job *job, enum verdict verdict, const struct message *message)
{
    JOB_LOCK(job);
    if (job->verdict == VERDICT_NONE) {
        job->verdict = verdict;
        job->message = *message;
    }
    return -1;
}

int job_fail_as_cancelled(struct job *job, struct message *error)
{
    return JOB_FAIL(job, VERDICT_CANCELLED, error, "The job was cancelled.", "作业已取消。");
}

void job_judge_case(struct job_case *test_case, enum verdict verdict, const struct message *message)
{
    if (test_case->verdict != VERDICT_NONE)
        return;
    test_case->verdict = verdict;
    json_set_text(test_case->result, "verdict", verdict_name(verdict));
    if (message)
        message_add_to_json(test_case->result, "message", message);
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
