#include "client/jobs/progress.h"

#include <string.h>

#include "client/jobs/report.h"

enum {
    STAGE_NAME_WIDTH = 9,
};

struct progress *progress_new(const struct invocation *invocation)
{
    struct progress *progress = g_new0(struct progress, 1);
    progress->log_stream = invocation->wants_json ? stderr : stdout;
    return progress;
}

void progress_free(struct progress *progress)
{
    job_document_free(progress->job);
    cJSON_Delete(progress->json);
    g_free(progress);
}

void progress_show_log(struct progress *progress, const char *text)
{
    if (!*text || !progress->log_stream)
        return;
    terminal_write(progress->log_stream, text, strlen(text));
    progress->is_mid_line = !g_str_has_suffix(text, "\n");
}

static void end_log_line(struct progress *progress)
{
    if (progress->is_mid_line)
        progress_show_log(progress, "\n");
}

static void show_stage(struct progress *progress, const struct stage_report *stage)
{
    if (!progress->log_stream || stage->state == STAGE_RUNNING || progress->is_shown[stage->name])
        return;
    progress->is_shown[stage->name] = true;
    const char *name = stage_kind_word(stage->name);
    /* A log that goes to a file keeps its lines whole. */
    if (progress->log_stream == stderr || terminal_is_interactive(progress->log_stream))
        end_log_line(progress);
    int padding = MAX(STAGE_NAME_WIDTH - (int)terminal_width(name), 1);
    terminal_print(stderr, "  %s%*s", name, padding, "");
    terminal_print_colored(stderr, stage->state == STAGE_DONE ? COLOR_GREEN : COLOR_RED,
                           stage_state_word(stage->state));
    terminal_print(stderr, " %6.0f ms\n", stage->wall_ms.value);
}

void progress_show_job(struct progress *progress, cJSON *json)
{
    cleanup_record(job_document) before = progress->job;
    struct job_document *job = progress->job = job_document_from_json(json);
    cJSON_Delete(progress->json);
    progress->json = json;
    if (job->waiting && !(before && record_equal(waiting_type(), job->waiting, before->waiting)))
        report_print_waiting(stderr, job->waiting);
    FOR_EACH (stage, job->report.stages)
        show_stage(progress, stage);
    if (progress_is_finished(progress))
        end_log_line(progress);
    if (progress->on_job)
        progress->on_job(job);
}

bool progress_is_finished(const struct progress *progress)
{
    return progress->job && progress->job->summary.state == JOB_FINISHED;
}
