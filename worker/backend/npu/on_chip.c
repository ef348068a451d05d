#include "worker/backend/npu/on_chip.h"

#include "worker/backend/npu/chips.h"
#include "worker/pool/lease_request.h"

static int blame_chip(struct job *job, const struct message *cause)
{
    JOB_LOCK(job);
    if (job->verdict == VERDICT_CANCELLED)
        return -1;
    job->verdict = VERDICT_SYSTEM_ERROR;
    message_format(job->message.en, "A chip failed, and this run is not charged. Chip %s",
                   cause->en);
    message_format(job->message.zh, "芯片出现故障，本次运行不计费。芯片 %s", cause->zh);
    json_set_text(job->result, "sick_chip", cause->en);
    return -1;
}

int on_chip_run(struct job *job, int (*stage)(struct job *job, struct message *error),
                struct message *error)
{
    struct chips *chips = job->backend->chips;
    int number = (int)json_integer(job->request, "chip", -1);
    int cancel_fd = job->owner->cancel_fd;
    struct chip_lease lease;
    if (chips_take(chips, job->soc, number, cancel_fd, &lease, error) < 0)
        return event_wait(cancel_fd, 0) ? job_fail_as_cancelled(job, error)
                                        : blame_chip(job, error);
    job->chip = &lease;
    int status = stage(job, error);
    job->chip = NULL;
    struct message fault;
    return chips_release(chips, &lease, &fault) < 0 ? blame_chip(job, &fault) : status;
}
