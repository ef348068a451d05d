#include "client/jobs/progress.h"

#include <string.h>

#include "client/jobs/report.h"
#include "client/terminal/wording.h"

enum {
    STAGE_NAME_WIDTH = 9,
};

struct progress *progress_new(const struct invocation *invocation)
{
    struct progress *progress = g_new0(struct progress, 1);
    progress->log_stream = invocation->wants_json ? stderr : stdout;
    progress->shown_stages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return progress;
}

void progress_free(struct progress *progress)
{
    g_hash_table_unref(progress->shown_stages);
    cJSON_Delete(progress->job);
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

static void show_stage(struct progress *progress, const cJSON *stage)
{
    const char *name = wording_of(json_string(stage, "name", ""));
    const char *state = json_string(stage, "state", "running");
    if (!progress->log_stream || g_str_equal(state, "running") ||
        !g_hash_table_add(progress->shown_stages, g_strdup(name)))
        return;
    /* A log that goes to a file keeps its lines whole. */
    if (progress->log_stream == stderr || terminal_is_interactive(progress->log_stream))
        end_log_line(progress);
    int padding = MAX(STAGE_NAME_WIDTH - (int)terminal_width(name), 1);
    terminal_print(stderr, "  %s%*s", name, padding, "");
    terminal_print_colored(stderr, g_str_equal(state, "done") ? COLOR_GREEN : COLOR_RED,
                           wording_of(state));
    terminal_print(stderr, " %6.0f ms\n", json_number(stage, "wall_ms", 0));
}

void progress_show_job(struct progress *progress, cJSON *job)
{
    const cJSON *waiting = json_member(job, "waiting");
    if (cJSON_IsObject(waiting) &&
        !cJSON_Compare(waiting, json_member(progress->job, "waiting"), true))
        report_print_waiting(stderr, waiting);
    cJSON_Delete(progress->job);
    progress->job = job;
    const cJSON *stage;
    cJSON_ArrayForEach (stage, json_member(job, "stages"))
        show_stage(progress, stage);
    if (progress_is_finished(progress))
        end_log_line(progress);
    if (progress->on_job)
        progress->on_job(job);
}

bool progress_is_finished(const struct progress *progress)
{
    return g_str_equal(json_string(progress->job, "state", ""), "finished");
}
