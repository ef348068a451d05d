/* Runs the learner's tiling function on each case's shapes, and keeps the record that it leaves. */
#include "common/cleanup.h"
#include "worker/graded/trial.h"
#include "worker/programs/harness/record.h"
#include "worker/programs/harness/status.h"

#define PLAN "/job/plan"

enum {
    TILING_LIMIT_MS = 20 * 1000,
};

static void read_record(struct job *job, struct job_case *test_case)
{
    g_autofree char *path = g_strdup_printf("tiling/%d/" TRIAL_RECORD, test_case->number);
    struct message message;
    cleanup_fd int fd = scratch_open_file(job->scratch, path, &message);
    struct tiling_record record;
    if (fd >= 0 && read(fd, &record, sizeof record) == sizeof record) {
        if (!test_case->hidden)
            cJSON_AddNumberToObject(test_case->result, "blocks", record.blocks);
        return;
    }
    job_judge_case(test_case, harness_status_explain(HARNESS_NO_RECORD, &message), &message);
}

static int tile_case(struct job *job, struct trial_series *series, struct job_case *test_case,
                     struct message *error)
{
    g_autofree char *plan = g_strdup_printf("cases/%d/plan", test_case->number);
    g_autofree char *call = g_build_filename(job->toolkit->harness, "libtiling_call.so", NULL);
    const struct sandbox_mount mounts[] = {
        {scratch_path(job->scratch, plan), PLAN, SANDBOX_READ_ONLY},
        {call, JOB_LIBEXEC "/libtiling_call.so", SANDBOX_READ_ONLY},
    };
    const char *const argv[] = {(JOB_LIBEXEC "/tiler"),           PLAN,
                                (TRIAL_TILING_LIBRARY),           job->soc->name,
                                (TRIAL_RESULTS "/" TRIAL_RECORD), NULL};
    int finished = trial_run(job, series, test_case, argv, mounts, G_N_ELEMENTS(mounts), error);
    if (finished > 0)
        read_record(job, test_case);
    return finished;
}

static int tile_cases(struct job *job, bool hidden, struct message *error)
{
    struct trial_series series = {
        .subject = {"The tiling function", "Tiling 函数"},
        .results = "tiling",
        .limit_ms = TILING_LIMIT_MS,
        .spent_us = job->tiling_us,
    };
    for (size_t i = 0; i < job->case_count; i++) {
        if (job->cases[i].hidden == hidden && tile_case(job, &series, &job->cases[i], error) < 0)
            return -1;
    }
    job->tiling_us = series.spent_us;
    return 0;
}

int stage_tile_hidden(struct job *job, struct message *error)
{
    return tile_cases(job, true, error);
}

/*
 * Until its public cases have run, a job can end in ways that use no attempt. So the learner's code
 * meets no hidden shape before then, since it could signal one by the time that it takes.
 */
int stage_tile(struct job *job, struct message *error)
{
    return tile_cases(job, false, error);
}
