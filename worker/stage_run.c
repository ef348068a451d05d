/*
 * Runs the kernel on each case that was tiled. A stub that replays the record is mounted over the
 * learner's tiling library, so their host code never meets the inputs. Times come from msprof.
 */
#include <math.h>

#include "common/prefix.h"
#include "worker/profile.h"
#include "worker/trial.h"

#define CASE "/job/case"
#define TILING "/job/tiling"

static int run_case(struct job *job, struct trial_series *series, struct job_case *test_case,
                    struct message *error)
{
    g_autofree char *inputs = g_strdup_printf("cases/%d", test_case->number);
    g_autofree char *tiling = g_strdup_printf("tiling/%d", test_case->number);
    g_autofree char *replay = prefix_path("lib/npupool/libexec/libreplay.so");
    const struct sandbox_mount mounts[] = {
        {scratch_path(job->scratch, inputs), CASE, SANDBOX_READ_ONLY},
        {scratch_path(job->scratch, tiling), TILING, SANDBOX_READ_ONLY},
        {replay, TRIAL_TILING_LIBRARY, SANDBOX_READ_ONLY},
    };
    const char *const argv[] = {(JOB_LIBEXEC "/profiler"),
                                TRIAL_RESULTS,
                                (JOB_LIBEXEC "/runner"),
                                CASE,
                                (JOB_PACKAGE "/op_api/lib/libcust_opapi.so"),
                                (TILING "/" TRIAL_RECORD),
                                TRIAL_RESULTS,
                                NULL};
    int finished = trial_run(job, series, test_case, argv, mounts, G_N_ELEMENTS(mounts), error);
    test_case->has_outputs = finished > 0;
    g_autofree char *results = g_strdup_printf("%s/%d", series->results, test_case->number);
    if (test_case->has_outputs)
        profile_read(job, test_case, results);
    return finished;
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
    int status = 0;
    for (size_t i = 0; i < job->case_count && status >= 0; i++) {
        if (job->cases[i].verdict == VERDICT_NONE)
            status = run_case(job, &series, &job->cases[i], error);
    }
    json_set(job->result, "device_us", cJSON_CreateNumber((double)series.spent_us));
    if (status >= 0)
        profile_keep_trace(job, series.results);
    return status < 0 ? -1 : 0;
}
