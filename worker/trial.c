#include "worker/trial.h"

#include <string.h>

#include "worker/harness/status.h"
#include "worker/package_cache.h"
#include "worker/report.h"

#define REPORT "report.jsonl"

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

int trial_run(struct job *job, struct trial_series *series, struct job_case *test_case,
              const char *const *argv, const struct sandbox_mount *mounts, size_t mount_count,
              struct message *error)
{
    g_autofree char *results = g_strdup_printf("%s/%d", series->results, test_case->number);
    if (scratch_make_folder(job->scratch, results, error) < 0)
        return -1;
    g_autoptr(GArray) all_mounts = g_array_new(false, false, sizeof *mounts);
    job_add_mount(all_mounts, scratch_path(job->package->scratch, PACKAGE_VENDORS), JOB_VENDORS,
                  SANDBOX_READ_ONLY);
    job_add_mount(all_mounts, scratch_path(job->scratch, results), TRIAL_RESULTS, SANDBOX_WRITABLE);
    g_array_append_vals(all_mounts, mounts, mount_count);

    g_autofree char *soc = g_strconcat("NPUPOOL_SOC=", job->soc->name, NULL);
    struct job_command command = {
        .argv = argv,
        .environment = (const char *const[]){soc, ("NPUPOOL_REPORT=" TRIAL_RESULTS "/" REPORT),
                                             ("ASCEND_CUSTOM_OPP_PATH=" JOB_PACKAGE), NULL},
        .mounts = &g_array_index(all_mounts, struct sandbox_mount, 0),
        .mount_count = all_mounts->len,
        .uses_toolkit = true,
        .uses_device = series->uses_device,
        .quiet = test_case->hidden,
    };
    struct sandbox_usage usage;
    if (run_program(job, series, &command, &usage, error) < 0)
        return -1;
    if (series->is_optional && ending_is_limit(&usage))
        return 0;

    struct report outcome;
    g_autofree char *report_path = g_build_filename(results, REPORT, NULL);
    report_read(job, test_case, report_path, &outcome);
    if (!report_decides(&outcome, &usage)) {
        struct sandbox_limits limits = job_limits(&command);
        outcome.verdict = explain_failure(&usage, &limits, series->subject, &outcome.message);
    }
    /* These two say nothing of the learner's code, so no score would be fair. */
    if (outcome.verdict == VERDICT_UNSUPPORTED || outcome.verdict == VERDICT_SYSTEM_ERROR)
        return job_fail(job, outcome.verdict, &outcome.message);
    if (outcome.verdict != VERDICT_NONE)
        job_judge_case(test_case, outcome.verdict, &outcome.message);
    return ending_is_success(&usage);
}
