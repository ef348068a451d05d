#include "worker/graded/trial.h"

#include <string.h>

#include "worker/findings/report.h"
#include "worker/graded/package_cache.h"
#include "worker/programs/harness/status.h"

#define REPORT "report.jsonl"

enum {
    CONTROL_LIMIT_MS = 120 * 1000,
};

static enum verdict explain_failure(const struct sandbox_usage *usage,
                                    const struct sandbox_limits *limits,
                                    struct ending_subject subject, struct message *message)
{
    if (usage->end == SANDBOX_EXITED && usage->exit_code >= HARNESS_BROKEN)
        return harness_status_explain(usage->exit_code, message);
    return ending_explain(usage, limits, subject, message);
}

/* A reported fault says more than the signal or exit status that follows it. */
static bool report_decides(const struct report *report, const struct sandbox_usage *usage)
{
    return ending_is_success(usage) || report->verdict == VERDICT_UNSUPPORTED ||
           (report->verdict == VERDICT_RUNTIME_ERROR && !ending_is_limit(usage));
}

static int run_program(struct job *job, struct trial_series *series, struct job_command *command,
                       struct sandbox_usage *usage, struct message *error)
{
    command->limits.wall_ms = series->limit_ms - series->spent_us / 1000;
    *usage = (struct sandbox_usage){.end = SANDBOX_WALL_TIME_LIMIT};
    int status = command->limits.wall_ms > 0 ? job_run(job, command, usage, error) : 0;
    series->spent_us += usage->wall_us;
    command->limits.wall_ms = series->limit_ms; /* This is the limit that the learner knows. */
    return status;
}

/* One run of a program of the harness. */
struct trial {
    const char *const *argv;
    const struct sandbox_mount *mounts;
    size_t mount_count;
    const char *results; /* The scratch folder that it may write. */
    bool quiet;
    bool is_control; /* It goes through the motions, and loads nothing of the learner's. */
    struct sandbox_usage usage;
    struct sandbox_limits limits;
};

static int perform(struct job *job, struct trial_series *series, struct trial *trial,
                   struct message *error)
{
    if (scratch_make_folder(job->scratch, trial->results, error) < 0)
        return -1;
    g_autoptr(GArray) mounts = g_array_new(false, false, sizeof *trial->mounts);
    job_add_mount(mounts, scratch_path(job->package->scratch, PACKAGE_VENDORS), JOB_VENDORS,
                  SANDBOX_READ_ONLY);
    job_add_mount(mounts, scratch_path(job->scratch, trial->results), TRIAL_RESULTS,
                  SANDBOX_WRITABLE);
    g_array_append_vals(mounts, trial->mounts, trial->mount_count);

    g_autofree char *soc = g_strconcat("NPUPOOL_SOC=", job->soc->name, NULL);
    const char *const environment[] = {
        soc, ("NPUPOOL_REPORT=" TRIAL_RESULTS "/" REPORT), ("ASCEND_CUSTOM_OPP_PATH=" JOB_PACKAGE),
        trial->is_control ? HARNESS_CONTROL_VARIABLE "=1" : NULL, NULL};
    struct job_command command = {
        .argv = trial->argv,
        .environment = environment,
        .mounts = &g_array_index(mounts, struct sandbox_mount, 0),
        .mount_count = mounts->len,
        .uses_toolkit = true,
        .uses_device = series->uses_device,
        .quiet = trial->quiet,
    };
    int status = run_program(job, series, &command, &trial->usage, error);
    trial->limits = job_limits(&command);
    return status;
}

/*
 * The learner's code shares the harness's process, so it can claim or cause the harness's own
 * failure. That is believed only if the harness also fails without that code.
 */
static int confirm_our_fault(struct job *job, const struct trial_series *series,
                             struct trial control, struct report *outcome, struct message *error)
{
    g_autofree char *results = g_build_filename("control", control.results, NULL);
    struct trial_series uncharged = {.uses_device = series->uses_device,
                                     .limit_ms = CONTROL_LIMIT_MS};
    control.results = results;
    control.is_control = true;
    if (perform(job, &uncharged, &control, error) < 0)
        return -1;
    if (ending_is_success(&control.usage)) {
        outcome->verdict = VERDICT_RUNTIME_ERROR;
        MESSAGE_SET(
            &outcome->message,
            "The operator's code ended or disturbed the program that calls it, which works without that code.",
            "算子代码结束或干扰了调用它的程序；不加载算子代码时，该程序运行正常。");
    }
    return 0;
}

int trial_run(struct job *job, struct trial_series *series, struct job_case *test_case,
              const char *const *argv, const struct sandbox_mount *mounts, size_t mount_count,
              struct message *error)
{
    g_autofree char *results = g_strdup_printf("%s/%d", series->results, test_case->number);
    struct trial trial = {argv, mounts, mount_count, results, .quiet = test_case->hidden};
    if (perform(job, series, &trial, error) < 0)
        return -1;
    if (series->is_optional && ending_is_limit(&trial.usage))
        return 0;

    /* The model has no part in tiling, so a report from there could only be the learner's own. */
    struct report outcome = {.verdict = VERDICT_NONE};
    g_autofree char *report_path = g_build_filename(results, REPORT, NULL);
    if (series->uses_device)
        report_read(job, test_case, report_path, &outcome);
    if (!report_decides(&outcome, &trial.usage))
        outcome.verdict =
            explain_failure(&trial.usage, &trial.limits, series->subject, &outcome.message);
    if (outcome.verdict == VERDICT_SYSTEM_ERROR &&
        confirm_our_fault(job, series, trial, &outcome, error) < 0)
        return -1;
    /* These two say nothing of the learner's code, so no score would be fair. */
    if (outcome.verdict == VERDICT_UNSUPPORTED || outcome.verdict == VERDICT_SYSTEM_ERROR)
        return job_fail(job, outcome.verdict, &outcome.message);
    if (outcome.verdict != VERDICT_NONE)
        job_judge_case(test_case, outcome.verdict, &outcome.message);
    return ending_is_success(&trial.usage);
}
