#include "worker/graded/profile.h"

#include <math.h>
#include <stdlib.h>

#include "worker/graded/op_summary.h"
#include "worker/graded/timed_launches.h"
#include "worker/job/artifacts.h"
#include "worker/source/sources.h"

#define DURATION "Task Duration(us)"
#define SUMMARY_PATTERN "PROF_*/op_summary_*.csv"
#define TRACE_PATTERN "PROF_*/msprof_*.json"
#define TRACE_ARTIFACT "trace.json"
/* Only the CPU model's msprof writes this. */
#define ESTIMATE_PATTERN "PROF_*/estimate_*.json"

enum {
    FILE_LIMIT_BYTES = 1 << 20,
    TRACE_LIMIT_BYTES = 4 << 20,
    LINE_LIMIT = 10,
};

/* Each pipe's column, and that of its core's time. */
static const struct {
    enum core_type core;
    enum pipe pipe;
    const char *column, *core_column;
} PIPE_COLUMNS[] = {
    {CORE_TYPE_CUBE, PIPE_S, "aic_scalar_time(us)", "aicore_time(us)"},
    {CORE_TYPE_CUBE, PIPE_M, "aic_mac_time(us)", "aicore_time(us)"},
    {CORE_TYPE_CUBE, PIPE_MTE1, "aic_mte1_time(us)", "aicore_time(us)"},
    {CORE_TYPE_CUBE, PIPE_MTE2, "aic_mte2_time(us)", "aicore_time(us)"},
    {CORE_TYPE_CUBE, PIPE_FIX, "aic_fixpipe_time(us)", "aicore_time(us)"},
    {CORE_TYPE_VECTOR, PIPE_S, "aiv_scalar_time(us)", "aiv_time(us)"},
    {CORE_TYPE_VECTOR, PIPE_V, "aiv_vec_time(us)", "aiv_time(us)"},
    {CORE_TYPE_VECTOR, PIPE_MTE2, "aiv_mte2_time(us)", "aiv_time(us)"},
    {CORE_TYPE_VECTOR, PIPE_MTE3, "aiv_mte3_time(us)", "aiv_time(us)"},
};

/* Returns the path, within the scratch folder, of the first file that fits the pattern. */
static char *find_file(struct grading *grading, const char *folder, const char *pattern)
{
    struct message ignored;
    g_auto(GStrv) names = scratch_list(grading->job->scratch, folder, &ignored);
    for (char **name = names; name && *name; name++)
        if (g_pattern_match_simple(pattern, *name))
            return g_build_filename(folder, *name, NULL);
    return NULL;
}

static GBytes *read_file(struct grading *grading, const char *folder, const char *pattern)
{
    struct message ignored;
    g_autofree char *path = find_file(grading, folder, pattern);
    return path ? scratch_read(grading->job->scratch, path, FILE_LIMIT_BYTES, &ignored) : NULL;
}

/* What cannot be a time or a count is unset. */
static struct maybe_number rounded(double value)
{
    value = round(value * 1000) / 1000;
    return isfinite(value) && value >= 0 ? some_number(value) : (struct maybe_number){0};
}

static void add_pipes(struct profile *profile, const cJSON *task)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PIPE_COLUMNS); i++) {
        double busy_us = json_number(task, PIPE_COLUMNS[i].column, NAN);
        double core_us = json_number(task, PIPE_COLUMNS[i].core_column, 0);
        if (isnan(busy_us) || core_us == 0)
            continue;
        const struct profile_pipe pipe = {PIPE_COLUMNS[i].core, PIPE_COLUMNS[i].pipe,
                                          rounded(busy_us), rounded(busy_us / core_us).value};
        LIST_ADD(profile->pipes, profile_pipe_copy(&pipe));
    }
}

static void add_line(struct profile *profile, const GPtrArray *sources,
                     const struct profile_line *claimed)
{
    const struct source *source = sources_find(sources, claimed->at.file ?: "");
    if (!source || !claimed->pipe ||
        !g_regex_match_simple("^\\w{1,64}\\z", claimed->operation, G_REGEX_RAW, 0))
        return;
    struct profile_line *line = profile_line_copy(claimed);
    source_locate(source, claimed->at.line, &line->at);
    line->calls = rounded(claimed->calls.value);
    line->busy_us = rounded(claimed->busy_us.value);
    LIST_ADD(profile->lines, line);
}

static void add_estimate(struct grading *grading, const char *folder, struct profile *profile)
{
    g_autoptr(GBytes) text = read_file(grading, folder, ESTIMATE_PATTERN);
    g_autoptr(cJSON) json = text ? cJSON_Parse(g_bytes_get_data(text, NULL)) : NULL;
    cleanup_record(profile) claimed = profile_from_json(json);
    if (claimed->memory_bound_us.is_set)
        profile->memory_bound_us = rounded(claimed->memory_bound_us.value);
    if (claimed->moved_bytes.is_set)
        profile->moved_bytes = rounded(claimed->moved_bytes.value);
    for (size_t i = 0; i < MIN(claimed->lines.count, LINE_LIMIT); i++)
        add_line(profile, grading->sources, claimed->lines.items[i]);
}

/* A launch is `count` rows from `first`. Returns their total time, and finds the longest. */
static double add_up_launch(const cJSON *tasks, int first, int count, const cJSON **longest)
{
    double total_us = 0, longest_us = 0;
    *longest = NULL;
    const cJSON *task = cJSON_GetArrayItem(tasks, first);
    for (int i = 0; i < count; i++, task = task->next) {
        double time_us = json_number(task, DURATION, 0);
        total_us += time_us;
        if (time_us > longest_us)
            *longest = task;
        longest_us = MAX(time_us, longest_us);
    }
    return total_us;
}

static int compare_times(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

void profile_read(struct grading *grading, struct graded_case *test_case, const char *folder)
{
    g_autoptr(GBytes) summary = read_file(grading, folder, SUMMARY_PATTERN);
    g_autoptr(cJSON) tasks = summary ? op_summary_parse(summary) : NULL;
    test_case->lacks_launch = cJSON_GetArraySize(tasks) == 0;
    int launches = MAX(test_case->timed_launches, 1);
    int warm_ups = test_case->timed_launches ? TIMED_WARM_UPS : 0;
    int rows = cJSON_GetArraySize(tasks) / launches;
    if (rows * launches != cJSON_GetArraySize(tasks))
        return;
    int count = launches - warm_ups;
    g_autofree double *times_us = g_new(double, count);
    const cJSON *longest = NULL;
    for (int i = 0; i < count; i++) {
        times_us[i] = add_up_launch(tasks, (warm_ups + i) * rows, rows, &longest);
        if (!longest)
            return;
    }
    qsort(times_us, count, sizeof *times_us, compare_times);
    double median_us = (times_us[(count - 1) / 2] + times_us[count / 2]) / 2;
    struct case_result *result = test_case->result;
    result->kernel_us = rounded(median_us);
    if (count > 1)
        result->spread = spread_copy(&(struct spread){count, rounded(times_us[0]).value,
                                                      rounded(times_us[count - 1]).value});
    result->profile = profile_new();
    add_pipes(result->profile, longest);
    add_estimate(grading, folder, result->profile);
}

static const struct graded_case *slowest_public_case(const struct grading *grading)
{
    const struct graded_case *slowest = NULL;
    for (size_t i = 0; i < grading->case_count; i++) {
        const struct case_result *result = grading->cases[i].result;
        if (result->profile && !result->hidden &&
            (!slowest || result->kernel_us.value > slowest->result->kernel_us.value))
            slowest = &grading->cases[i];
    }
    return slowest;
}

void profile_keep_trace(struct grading *grading)
{
    const struct graded_case *slowest = slowest_public_case(grading);
    if (!slowest || !grading->job->owner->keep_artifacts)
        return;
    g_autofree char *folder =
        g_strdup_printf("%s/%d", slowest->timed_launches ? TIMED_RESULTS : "out", slowest->number);
    g_autofree char *trace = find_file(grading, folder, TRACE_PATTERN);
    struct message cause;
    if (!trace)
        return;
    if (artifacts_keep_one(grading->job, trace, TRACE_ARTIFACT, TRACE_LIMIT_BYTES, &cause) == 0)
        text_set(&slowest->result->profile->trace, TRACE_ARTIFACT);
    else
        job_note_failure(grading->job, "The timeline could not be kept: ", "无法保留时间线：",
                         &cause);
}
