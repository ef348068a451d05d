/*
 * Runs the kernel on each case that was tiled. A stub that replays the record is mounted over the
 * learner's tiling library, so their host code never meets the inputs. Times come from msprof.
 */
#include <math.h>

#include "worker/graded/profile.h"
#include "worker/graded/timed_launches.h"
#include "worker/graded/trial.h"

#define CASE "/job/case"
#define TILING "/job/tiling"

enum {
    PROFILER_WORDS = 2, /* Those before the runner in its command. */
};

static int run_runner(struct job *job, struct trial_series *series, struct job_case *test_case,
                      bool is_profiled, int launches, struct message *error)
{
    g_autofree char *inputs = g_strdup_printf("cases/%d", test_case->number);
    g_autofree char *tiling = g_strdup_printf("tiling/%d", test_case->number);
    g_autofree char *replay = g_build_filename(job->toolkit->harness, "libreplay.so", NULL);
    const struct sandbox_mount mounts[] = {
        {scratch_path(job->scratch, inputs), CASE, SANDBOX_READ_ONLY},
        {scratch_path(job->scratch, tiling), TILING, SANDBOX_READ_ONLY},
        {replay, TRIAL_TILING_LIBRARY, SANDBOX_READ_ONLY},
    };
    g_autofree char *count = g_strdup_printf("%d", launches);
    const char *const argv[] = {(JOB_LIBEXEC "/profiler"),
                                TRIAL_RESULTS,
                                (JOB_LIBEXEC "/runner"),
                                CASE,
                                (JOB_PACKAGE "/op_api/lib/libcust_opapi.so"),
                                (TILING "/" TRIAL_RECORD),
                                TRIAL_RESULTS,
                                count,
                                NULL};
    int finished = trial_run(job, series, test_case, is_profiled ? argv : argv + PROFILER_WORDS,
                             mounts, G_N_ELEMENTS(mounts), error);
    g_autofree char *results = g_strdup_printf("%s/%d", series->results, test_case->number);
    if (finished > 0 && is_profiled)
        profile_read(job, test_case, results);
    return finished;
}

/* The model's estimate is the same for every launch, so its one launch is profiled. */
static int run_cases(struct job *job, struct trial_series *series, bool hidden,
                     struct message *error)
{
    for (struct job_case *next = job->cases; next < job->cases + job->case_count; next++) {
        if (next->verdict != VERDICT_NONE || next->hidden != hidden)
            continue;
        int finished = run_runner(job, series, next, !job->chip, 0, error);
        if (finished < 0)
            return -1;
        next->has_outputs = finished > 0;
    }
    return 0;
}

static int run_hidden_cases(struct job *job, struct trial_series *series, struct message *error)
{
    int64_t earlier_tiling_us = job->tiling_us;
    if (stage_tile_hidden(job, error) < 0)
        return -1;
    if (job->chip) /* It was held meanwhile. */
        series->spent_us += job->tiling_us - earlier_tiling_us;
    return run_cases(job, series, true, error);
}

/* A card's msprof is slow to start and to export. It gets the time that is left, and costs no case.
 */
static int time_cases(struct job *job, struct trial_series *series, struct message *error)
{
    series->results = TIMED_RESULTS;
    series->is_optional = true;
    int untimed = 0;
    for (struct job_case *next = job->cases; next < job->cases + job->case_count; next++) {
        if (next->verdict != VERDICT_NONE || next->timed_launches == 0)
            continue;
        int finished = run_runner(job, series, next, true, next->timed_launches, error);
        if (finished < 0)
            return -1;
        if (!finished)
            next->timed_launches = 0;
        untimed += !finished && next->verdict == VERDICT_NONE;
    }
    if (untimed > 0) {
        struct message note;
        MESSAGE_SET(
            &note,
            "The job's limits left no room to time %d of its cases. The verdict stands, and "
            "a longer time limit gives msprof more time.",
            "受作业的资源限制，有 %d 个用例未能计时。判题结果不受影响，更长的时间限制"
            "可为 msprof 留出更多时间。",
            untimed);
        job_add_note(job, &note);
    }
    return 0;
}

int stage_run(struct job *job, struct message *error)
{
    double limit_ms = ceil(json_number(job->assignment, "time_limit_s", 0) * 1000);
    struct trial_series series = {
        .subject = {"The kernel", "核函数"},
        .results = "out",
        .uses_device = true,
        .limit_ms = (int64_t)CLAMP(limit_ms, 1, G_MAXINT),
    };
    int status = run_cases(job, &series, false, error);
    if (status == 0)
        status = run_hidden_cases(job, &series, error);
    if (status == 0 && job->chip)
        status = time_cases(job, &series, error);
    json_set(job->result, "device_us", cJSON_CreateNumber((double)series.spent_us));
    if (status >= 0)
        profile_keep_trace(job, series.results);
    return status < 0 ? -1 : 0;
}
