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
    if (job->result->verdict == VERDICT_NONE && verdict != VERDICT_NONE) {
        job->result->verdict = verdict;
        phrase_set_message(&job->result->message, message);
    }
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
    notes_add(&job->result->report.notes, note);
}

void job_note_failure(struct job *job, const char *english, const char *chinese,
                      const struct message *cause)
{
    struct message note;
    message_format(note.en, "%s%s", english, cause->en);
    message_format(note.zh, "%s%s", chinese, cause->zh);
    job_add_note(job, &note);
}

void job_add_notes(struct job *job, struct note_list notes)
{
    JOB_LOCK(job);
    FOR_EACH (note, notes)
        LIST_ADD(job->result->report.notes, note_copy(note));
}

void job_add_finding(struct job *job, struct finding *finding)
{
    if (finding->at.file) {
        g_autofree char *path = g_build_filename(job->project_folder ?: "", finding->at.file, NULL);
        text_set(&finding->path, path);
    }
    JOB_LOCK(job);
    if (job->result->report.findings.count < FINDING_LIMIT)
        LIST_ADD(job->result->report.findings, finding);
    else
        finding_free(finding);
}
