/*
 * Runs the kernel on each case that was tiled. A stub that replays the record is mounted over the
 * learner's tiling library, so their host code never meets the inputs. Times come from msprof.
 */
#include "worker/graded/harness_run.h"
#include "worker/graded/profile.h"
#include "worker/graded/timed_launches.h"

#define CASE "/job/case"
#define TILING "/job/tiling"

enum {
    PROFILER_WORDS = 2, /* Those before the runner in its command. */
};

/* Makes the launch that judges the case, or else its timed launches. */
static enum verdict run_runner(struct grading *grading, struct graded_case *test_case,
                               bool is_timing, struct message *message)
{
    struct job *job = grading->job;
    g_autofree char *results =
        g_strdup_printf("%s/%d", is_timing ? TIMED_RESULTS : "out", test_case->number);
    g_autofree char *inputs = g_strdup_printf("cases/%d", test_case->number);
    g_autofree char *tiling = g_strdup_printf("tiling/%d", test_case->number);
    g_autofree char *replay = g_build_filename(job->toolkit->harness, "libreplay.so", NULL);
    const struct sandbox_mount mounts[] = {
        {scratch_path(job->scratch, inputs), CASE, SANDBOX_READ_ONLY},
        {scratch_path(job->scratch, tiling), TILING, SANDBOX_READ_ONLY},
        {replay, HARNESS_TILING_LIBRARY, SANDBOX_READ_ONLY},
    };
    g_autofree char *count = g_strdup_printf("%d", is_timing ? test_case->timed_launches : 0);
    const char *const argv[] = {(PROGRAM_LIBEXEC "/profiler"),
                                HARNESS_RESULTS,
                                (PROGRAM_LIBEXEC "/runner"),
                                CASE,
                                (PACKAGE_FOLDER "/op_api/lib/libcust_opapi.so"),
                                (TILING "/" HARNESS_RECORD),
                                HARNESS_RESULTS,
                                count,
                                NULL};
    bool is_profiled = is_timing || job->backend->timed_samples == 0;
    struct harness_run run = {
        .subject = {"The kernel", "核函数"},
        .program = {.argv = is_profiled ? argv : argv + PROFILER_WORDS,
                    .mounts = mounts,
                    .mount_count = G_N_ELEMENTS(mounts),
                    .budget = &job->device_time,
                    .device = job->device},
        .results = results,
        .is_optional = is_timing,
    };
    enum verdict verdict = harness_run(grading, test_case, &run, message);
    if (run.has_finished && is_profiled)
        profile_read(grading, test_case, results);
    if (!is_timing)
        test_case->has_outputs = run.has_finished;
    else if (!run.has_finished)
        test_case->timed_launches = 0;
    return verdict;
}

static enum verdict run_cases(struct grading *grading, bool hidden, struct message *message)
{
    enum verdict verdict = VERDICT_NONE;
    for (size_t i = 0; i < grading->case_count && verdict == VERDICT_NONE; i++)
        if (grading->cases[i].result->verdict == VERDICT_NONE &&
            grading->cases[i].definition->hidden == hidden)
            verdict = run_runner(grading, &grading->cases[i], false, message);
    return verdict;
}

/* msprof can be slow to start and to export. It gets the time that is left, and costs no case. */
static enum verdict time_cases(struct grading *grading, struct message *message)
{
    int untimed = 0;
    for (size_t i = 0; i < grading->case_count; i++) {
        struct graded_case *next = &grading->cases[i];
        if (next->result->verdict != VERDICT_NONE || next->timed_launches == 0)
            continue;
        enum verdict verdict = run_runner(grading, next, true, message);
        if (verdict != VERDICT_NONE)
            return verdict;
        untimed += next->timed_launches == 0 && next->result->verdict == VERDICT_NONE;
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
        job_add_note(grading->job, &note);
    }
    return VERDICT_NONE;
}

enum verdict stage_run(void *context, struct message *message)
{
    struct grading *grading = context;
    enum verdict verdict =
        run_cases(grading, false, message) ?: stage_tile_hidden(grading, message);
    verdict = verdict ?: run_cases(grading, true, message) ?: time_cases(grading, message);
    if (verdict == VERDICT_NONE)
        profile_keep_trace(grading);
    return verdict;
}
