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
    const char *core, *pipe, *column, *core_column;
} PIPE_COLUMNS[] = {
    {"cube", "S", "aic_scalar_time(us)", "aicore_time(us)"},
    {"cube", "M", "aic_mac_time(us)", "aicore_time(us)"},
    {"cube", "MTE1", "aic_mte1_time(us)", "aicore_time(us)"},
    {"cube", "MTE2", "aic_mte2_time(us)", "aicore_time(us)"},
    {"cube", "FIX", "aic_fixpipe_time(us)", "aicore_time(us)"},
    {"vector", "S", "aiv_scalar_time(us)", "aiv_time(us)"},
    {"vector", "V", "aiv_vec_time(us)", "aiv_time(us)"},
    {"vector", "MTE2", "aiv_mte2_time(us)", "aiv_time(us)"},
    {"vector", "MTE3", "aiv_mte3_time(us)", "aiv_time(us)"},
};
static const char *const PIPES[] = {"S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX", NULL};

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

static void set_rounded(cJSON *object, const char *key, double value)
{
    double rounded = round(value * 1000) / 1000;
    json_set(object, key,
             isfinite(rounded) && rounded >= 0 ? cJSON_CreateNumber(rounded) : cJSON_CreateNull());
}

static cJSON *describe_pipes(const cJSON *task)
{
    cJSON *pipes = cJSON_CreateArray();
    for (size_t i = 0; i < G_N_ELEMENTS(PIPE_COLUMNS); i++) {
        double busy_us = json_number(task, PIPE_COLUMNS[i].column, -1);
        double core_us = json_number(task, PIPE_COLUMNS[i].core_column, 0);
        if (busy_us < 0 || core_us == 0)
            continue;
        cJSON *pipe = cJSON_CreateObject();
        json_set_text(pipe, "core", PIPE_COLUMNS[i].core);
        json_set_text(pipe, "pipe", PIPE_COLUMNS[i].pipe);
        set_rounded(pipe, "busy_us", busy_us);
        set_rounded(pipe, "share", busy_us / core_us);
        cJSON_AddItemToArray(pipes, pipe);
    }
    return pipes;
}

static cJSON *describe_line(const struct grading *grading, const cJSON *claimed)
{
    const struct source *source = sources_find(grading->sources, json_string(claimed, "file", ""));
    const char *operation = json_string(claimed, "operation", "");
    const char *pipe = json_string(claimed, "pipe", "");
    if (!source || !g_strv_contains(PIPES, pipe) ||
        !g_regex_match_simple("^\\w{1,64}\\z", operation, G_REGEX_RAW, 0))
        return NULL;
    cJSON *line = cJSON_CreateObject();
    source_mark_finding(source, json_integer(claimed, "line", 0), line);
    json_set_text(line, "operation", operation);
    json_set_text(line, "pipe", pipe);
    set_rounded(line, "calls", (double)json_integer(claimed, "calls", 0));
    set_rounded(line, "busy_us", json_number(claimed, "busy_us", 0));
    return line;
}

static void add_estimate(struct grading *grading, const cJSON *estimate, cJSON *profile)
{
    cJSON *lines = cJSON_AddArrayToObject(profile, "lines");
    set_rounded(profile, "memory_bound_us", json_number(estimate, "memory_bound_us", NAN));
    set_rounded(profile, "moved_bytes", json_number(estimate, "moved_bytes", NAN));
    int count = 0;
    const cJSON *claimed;
    cJSON_ArrayForEach (claimed, json_member(estimate, "lines"))
        if (count++ < LINE_LIMIT)
            cJSON_AddItemToArray(lines, describe_line(grading, claimed));
}

/* A launch is `count` rows from `first`. Returns their total time, and finds the longest. */
static double add_up_launch(const cJSON *tasks, int first, int count, const cJSON **longest)
{
    double total_us = 0;
    *longest = NULL;
    const cJSON *task = cJSON_GetArrayItem(tasks, first);
    for (int i = 0; i < count; i++, task = task->next) {
        total_us += json_number(task, DURATION, 0);
        if (json_number(task, DURATION, 0) > json_number(*longest, DURATION, 0))
            *longest = task;
    }
    return total_us;
}

static int compare_times(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static void add_spread(cJSON *result, const double *sorted_us, int count)
{
    cJSON *spread = cJSON_AddObjectToObject(result, "spread");
    cJSON_AddNumberToObject(spread, "samples", count);
    set_rounded(spread, "min_us", sorted_us[0]);
    set_rounded(spread, "max_us", sorted_us[count - 1]);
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
    set_rounded(test_case->result, "kernel_us", median_us);
    g_autoptr(GBytes) text = read_file(grading, folder, ESTIMATE_PATTERN);
    g_autoptr(cJSON) estimate = text ? cJSON_Parse(g_bytes_get_data(text, NULL)) : NULL;
    if (test_case->hidden)
        return;
    if (count > 1)
        add_spread(test_case->result, times_us, count);
    cJSON *profile = cJSON_AddObjectToObject(test_case->result, "profile");
    json_set(profile, "pipes", describe_pipes(longest));
    add_estimate(grading, estimate, profile);
}

static const struct graded_case *slowest_profiled_case(const struct grading *grading)
{
    const struct graded_case *slowest = NULL;
    for (const struct graded_case *each = grading->cases;
         each < grading->cases + grading->case_count; each++)
        if (json_member(each->result, "profile") &&
            (!slowest || json_number(each->result, "kernel_us", 0) >
                             json_number(slowest->result, "kernel_us", 0)))
            slowest = each;
    return slowest;
}

void profile_keep_trace(struct grading *grading)
{
    const struct graded_case *slowest = slowest_profiled_case(grading);
    if (!slowest || !grading->job->owner->keep_artifacts)
        return;
    g_autofree char *folder =
        g_strdup_printf("%s/%d", slowest->timed_launches ? TIMED_RESULTS : "out", slowest->number);
    g_autofree char *trace = find_file(grading, folder, TRACE_PATTERN);
    struct message cause, note;
    if (!trace)
        return;
    if (artifacts_keep_one(grading->job, trace, TRACE_ARTIFACT, TRACE_LIMIT_BYTES, &cause) == 0) {
        json_set_text(json_member(slowest->result, "profile"), "trace", TRACE_ARTIFACT);
        return;
    }
    message_format(note.en, "The timeline could not be kept: %s", cause.en);
    message_format(note.zh, "无法保留时间线：%s", cause.zh);
    job_add_note(grading->job, &note);
}
