#include "worker/graded/harness_run.h"

#include "worker/backend/mounts.h"
#include "worker/findings/crash.h"
#include "worker/programs/harness/status.h"

#define REPORT "report.jsonl"
#define CRASH "crash"

enum {
    CONTROL_LIMIT_MS = 120 * 1000,
};

static enum verdict explain_end(const struct program_end *end, struct ending_subject subject,
                                struct message *message)
{
    if (end->usage.end == SANDBOX_EXITED && end->usage.exit_code >= HARNESS_BROKEN)
        return harness_status_explain(end->usage.exit_code, message);
    return ending_explain(&end->usage, &end->limits, subject, message);
}

/* A reported fault says more than the signal or exit status that follows it. */
static bool report_decides(const struct report *report, const struct sandbox_usage *usage)
{
    return ending_is_success(usage) || report->verdict == VERDICT_UNSUPPORTED ||
           (report->verdict == VERDICT_RUNTIME_ERROR && !ending_is_limit(usage));
}

/* A control goes through the motions, and loads nothing of the learner's. */
static int run_program(struct grading *grading, struct program program, const char *results,
                       bool is_control, struct program_end *end, struct message *error)
{
    struct job *job = grading->job;
    if (scratch_make_folder(job->scratch, results, error) < 0)
        return -1;
    g_autoptr(GArray) mounts = mounts_new(NULL, 0);
    mounts_add(mounts, scratch_path(grading->package->scratch, PACKAGE_VENDORS),
               PACKAGE_OPP_VENDORS, SANDBOX_READ_ONLY);
    mounts_add(mounts, scratch_path(job->scratch, results), HARNESS_RESULTS, SANDBOX_WRITABLE);
    g_array_append_vals(mounts, program.mounts, program.mount_count);
    program.mounts = mounts_first(mounts);
    program.mount_count = mounts->len;

    g_autofree char *soc = g_strconcat("NPUPOOL_SOC=", job->soc->name, NULL);
    const char *environment[] = {soc, ("NPUPOOL_REPORT=" HARNESS_RESULTS "/" REPORT),
                                 ("ASCEND_CUSTOM_OPP_PATH=" PACKAGE_FOLDER), NULL, NULL};
    const char **last = &environment[G_N_ELEMENTS(environment) - 2];
    if (is_control)
        *last = HARNESS_CONTROL_VARIABLE "=1";
    else if (!program.device)
        *last = CRASH_VARIABLE "=" HARNESS_RESULTS "/" CRASH;
    program.environment = environment;
    program.toolkit = job->toolkit;
    return job_run(job, program, end, error);
}

/*
 * The learner's code shares the harness's process, so it can claim or cause the harness's own
 * failure. That is believed only if the harness also fails without that code.
 */
static int confirm_our_fault(struct grading *grading, const struct harness_run *run,
                             struct report *outcome, struct message *error)
{
    g_autofree char *results = g_build_filename("control", run->results, NULL);
    struct program uncharged = run->program;
    uncharged.budget = &(struct time_budget){.limit_ms = CONTROL_LIMIT_MS};
    struct program_end end;
    if (run_program(grading, uncharged, results, true, &end, error) < 0)
        return -1;
    if (ending_is_success(&end.usage))
        outcome->verdict = VERDICT(
            VERDICT_RUNTIME_ERROR, &outcome->message,
            "The operator's code ended or disturbed the program that calls it, which works without that code.",
            "算子代码结束或干扰了调用它的程序；不加载算子代码时，该程序运行正常。");
    return 0;
}

/* The line that host code chooses to crash on could spell out a hidden case's shapes. */
static void place_host_crash(struct job *job, struct report_subject subject,
                             const struct harness_run *run)
{
    g_autofree char *path = g_build_filename(run->results, CRASH, NULL);
    struct finding *crash = subject.is_hidden ? NULL : crash_read(job, subject, path, run->subject);
    if (crash)
        job_add_finding(job, crash);
}

enum verdict harness_run(struct grading *grading, struct graded_case *test_case,
                         struct harness_run *run, struct message *message)
{
    run->program.is_quiet = test_case->definition->hidden;
    struct program_end end;
    if (run_program(grading, run->program, run->results, false, &end, message) < 0)
        return job_explain_failure(grading->job, message);
    if (run->is_optional && ending_is_limit(&end.usage))
        return VERDICT_NONE;

    /* The model has no part in tiling, so a report from there could only be the learner's own. */
    struct report outcome = {.verdict = VERDICT_NONE};
    g_autofree char *report_path = g_build_filename(run->results, REPORT, NULL);
    const struct report_subject subject = {test_case->definition->name,
                                           test_case->definition->hidden, grading->sources};
    if (run->program.device)
        report_read(grading->job, subject, report_path, &outcome);
    else if (end.usage.end == SANDBOX_SIGNALLED)
        place_host_crash(grading->job, subject, run);
    if (!report_decides(&outcome, &end.usage))
        outcome.verdict = explain_end(&end, run->subject, &outcome.message);
    if (outcome.verdict == VERDICT_SYSTEM_ERROR &&
        confirm_our_fault(grading, run, &outcome, message) < 0)
        return job_explain_failure(grading->job, message);
    /* These two say nothing of the learner's code, so no score would be fair. */
    if (outcome.verdict == VERDICT_UNSUPPORTED || outcome.verdict == VERDICT_SYSTEM_ERROR) {
        *message = outcome.message;
        return outcome.verdict;
    }
    if (outcome.verdict != VERDICT_NONE)
        grading_fail_case(test_case, outcome.verdict, &outcome.message);
    run->has_finished = ending_is_success(&end.usage);
    return VERDICT_NONE;
}
