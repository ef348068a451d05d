/* Runs the learner's tiling function on each case's shapes, and keeps the record that it leaves. */
#include "common/cleanup.h"
#include "worker/graded/harness_run.h"
#include "worker/programs/harness/record.h"
#include "worker/programs/harness/status.h"

#define PLAN "/job/plan"

static void read_record(struct grading *grading, struct graded_case *test_case)
{
    g_autofree char *path = g_strdup_printf("tiling/%d/" HARNESS_RECORD, test_case->number);
    struct message message;
    cleanup_fd int fd = scratch_open_file(grading->job->scratch, path, &message);
    struct tiling_record record;
    if (fd >= 0 && read(fd, &record, sizeof record) == sizeof record) {
        test_case->result->blocks = some_integer(record.blocks);
        return;
    }
    grading_fail_case(test_case, harness_status_explain(HARNESS_NO_RECORD, &message), &message);
}

static enum verdict tile_case(struct grading *grading, struct graded_case *test_case,
                              struct message *message)
{
    g_autofree char *results = g_strdup_printf("tiling/%d", test_case->number);
    g_autofree char *plan = g_strdup_printf("cases/%d/plan", test_case->number);
    g_autofree char *call =
        g_build_filename(grading->job->toolkit->harness, "libtiling_call.so", NULL);
    const struct sandbox_mount mounts[] = {
        {scratch_path(grading->job->scratch, plan), PLAN, SANDBOX_READ_ONLY},
        {call, PROGRAM_LIBEXEC "/libtiling_call.so", SANDBOX_READ_ONLY},
    };
    const char *const argv[] = {(PROGRAM_LIBEXEC "/tiler"),
                                PLAN,
                                (HARNESS_TILING_LIBRARY),
                                grading->job->soc->name,
                                (HARNESS_RESULTS "/" HARNESS_RECORD),
                                NULL};
    struct harness_run run = {
        .subject = {"The tiling function", "Tiling 函数"},
        .program = {.argv = argv,
                    .mounts = mounts,
                    .mount_count = G_N_ELEMENTS(mounts),
                    .budget = &grading->tiling_time},
        .results = results,
    };
    enum verdict verdict = harness_run(grading, test_case, &run, message);
    if (run.has_finished)
        read_record(grading, test_case);
    return verdict;
}

static enum verdict tile_cases(struct grading *grading, bool hidden, struct message *message)
{
    enum verdict verdict = VERDICT_NONE;
    for (size_t i = 0; i < grading->case_count && verdict == VERDICT_NONE; i++)
        if (grading->cases[i].definition->hidden == hidden)
            verdict = tile_case(grading, &grading->cases[i], message);
    return verdict;
}

enum verdict stage_tile_hidden(struct grading *grading, struct message *message)
{
    struct job *job = grading->job;
    int64_t earlier_us = grading->tiling_time.spent_us;
    enum verdict verdict = tile_cases(grading, true, message);
    if (verdict == VERDICT_NONE && job->device->is_exclusive)
        job->device_time.spent_us += grading->tiling_time.spent_us - earlier_us;
    return verdict;
}

/*
 * Until its public cases have run, a job can end in ways that use no attempt. So the learner's code
 * meets no hidden shape before then, since it could signal one by the time that it takes.
 */
enum verdict stage_tile(void *context, struct message *message)
{
    return tile_cases(context, false, message);
}
