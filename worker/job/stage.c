#include "worker/job/stage.h"

#include <math.h>

#include "common/event.h"

struct running_stage {
    struct job *job;
    const struct stage *stage;
    void *context;
    struct stage_report *report;
    gint64 start_us;
};

static void announce(const struct job *job)
{
    if (job->owner->on_stages)
        job->owner->on_stages(job->owner->context, job->result->report.stages);
}

static struct running_stage begin(struct job *job, const struct stage *stage, void *context)
{
    struct stage_report *report = stage_report_copy(&(struct stage_report){
        .name = stage->name, .state = STAGE_RUNNING, .wall_ms.is_null = true});
    LIST_ADD(job->result->report.stages, report);
    announce(job);
    return (struct running_stage){job, stage, context, report, g_get_monotonic_time()};
}

/* The server tries a job again whose result has a sick chip, whatever the stage had found. */
static enum verdict blame_chip(struct job *job, struct message fault, struct message *message)
{
    text_set(&job->result->sick_chip, fault.en);
    message_format(message->en, "A chip failed, and this run is not charged. Chip %s", fault.en);
    message_format(message->zh, "芯片出现故障，本次运行不计费。芯片 %s", fault.zh);
    return VERDICT_SYSTEM_ERROR;
}

static enum verdict run_on_device(const struct running_stage *running, struct message *message)
{
    struct job *job = running->job;
    const struct device_request request = {job->soc, job->owner->chip, job->owner->cancel_fd,
                                           job->scratch};
    job->device = job->backend->take_device(job->backend, &request, message);
    if (!job->device)
        return event_wait(request.cancel_fd, 0) ? job_explain_failure(job, message)
                                                : blame_chip(job, *message, message);
    enum verdict verdict = running->stage->run(running->context, message);
    struct device *device = g_steal_pointer(&job->device);
    struct message fault;
    if (device->release(device, &fault) < 0 && verdict != VERDICT_CANCELLED)
        return blame_chip(job, fault, message);
    return verdict;
}

static void *perform(void *context)
{
    const struct running_stage *running = context;
    struct job *job = running->job;
    struct message message = {0};
    enum verdict verdict = running->stage->takes_device
                               ? run_on_device(running, &message)
                               : running->stage->run(running->context, &message);
    job_conclude(job, verdict, &message);
    double wall_ms = round((double)(g_get_monotonic_time() - running->start_us) / 100) / 10;

    JOB_LOCK(job);
    struct maybe_integer exit_code = job->result->exit_code;
    bool is_done = verdict == VERDICT_NONE ||
                   (verdict == VERDICT_COMPLETED && exit_code.is_set && exit_code.value == 0);
    running->report->state = is_done ? STAGE_DONE : STAGE_FAILED;
    running->report->wall_ms = some_number(wall_ms);
    announce(job);
    return NULL;
}

static bool goes_on(const struct job *job)
{
    return job->result->verdict == VERDICT_NONE && !job->has_left;
}

static void ask_for_device_time(struct job *job)
{
    const struct job_owner *owner = job->owner;
    double limit_s = job->assignment->time_limit_s;
    struct message error;
    if (owner->grant_device && owner->grant_device(owner->context, &limit_s, &error) < 0)
        job_conclude(job, job_explain_failure(job, &error), &error);
    job->has_left = owner->grant_device && limit_s <= 0;
    job->device_time.limit_ms = (int64_t)CLAMP(ceil(limit_s * 1000), 1, G_MAXINT);
}

bool stages_run(struct job *job, const struct stage *stages, void *context)
{
    for (const struct stage *stage = stages; stage->name && goes_on(job); stage++) {
        if (stage->takes_device)
            ask_for_device_time(job);
        if (!goes_on(job))
            break;
        struct running_stage first = begin(job, stage, context), second;
        GThread *thread = NULL;
        if (stage[1].is_beside_previous) {
            second = begin(job, ++stage, context);
            thread = g_thread_new(stage_kind_name(stage->name), perform, &second);
        }
        perform(&first);
        g_clear_pointer(&thread, g_thread_join);
    }
    return goes_on(job);
}
