#include "worker/graded/graded.h"

#include <math.h>

#include "common/protocol/hidden_cases.h"
#include "worker/graded/grading.h"
#include "worker/graded/timed_launches.h"
#include "worker/job/stage.h"

enum {
    TILING_LIMIT_MS = 20 * 1000, /* For all the cases together. */
};

static const struct stage STAGES[] = {
    {STAGE_BUILD, .run = stage_build},
    {STAGE_DATA, .run = stage_data, .is_beside_previous = true},
    {STAGE_TILE, .run = stage_tile},
    {STAGE_RUN, .run = stage_run, .takes_device = true},
    {STAGE_COMPARE, .run = stage_compare},
    {0},
};

static void add_cases(struct grading *grading, bool hidden)
{
    struct job *job = grading->job;
    for (size_t number = 0; number < grading->problem->cases.count; number++) {
        const struct problem_case *definition = grading->problem->cases.items[number];
        if (definition->hidden != hidden)
            continue;
        struct case_result *result = case_result_copy(
            &(struct case_result){definition->name, hidden, .timing = job->backend->timing});
        LIST_ADD(job->result->report.cases, result);
        grading->cases[grading->case_count++] =
            (struct graded_case){(int)number, definition, .result = result};
    }
}

int graded_run(struct job *job, const struct graded_caches *caches, struct message *error)
{
    const struct problem *problem = job->assignment->problem;
    g_autofree struct graded_case *cases = g_new0(struct graded_case, problem->cases.count);
    struct grading grading = {job,
                              caches->packages,
                              caches->makers,
                              problem,
                              cases,
                              .tiling_time.limit_ms = TILING_LIMIT_MS};
    add_cases(&grading, false);
    if (!job->request->options.practice)
        add_cases(&grading, true);
    if (grading.case_count == 0)
        return FAIL_INTERNAL(error, "the assignment has no case to run");
    timed_launches_plan(&grading);
    stages_run(job, STAGES, &grading);
    g_clear_pointer(&grading.package, package_release);
    g_clear_pointer(&grading.sources, g_ptr_array_unref);
    return 0;
}

static double weight_of(const struct problem *problem, const struct case_result *test_case)
{
    FOR_EACH (definition, problem->cases)
        if (g_str_equal(definition->name, test_case->name))
            return definition->weight;
    return 0;
}

/* The first case that failed gives the job its verdict, and the others their share of the score. */
static void grade(struct job *job)
{
    struct job_result *result = job->result;
    double total_weight = 0;
    double passed_weight = 0;
    struct message message;
    FOR_EACH (test_case, result->report.cases) {
        double weight = weight_of(job->assignment->problem, test_case);
        total_weight += weight;
        if (test_case->verdict == VERDICT_ACCEPTED) {
            passed_weight += weight;
            continue;
        }
        message_set_phrase(&message, &test_case->message);
        job_conclude(job, test_case->verdict ?: VERDICT_SYSTEM_ERROR, &message);
    }
    /* Rounding down keeps 100 for accepted jobs. */
    result->score = result->verdict ? floor(passed_weight / total_weight * 10000) / 100 : 100;
    MESSAGE_SET(&message, "Every case passed.", "所有用例均已通过。");
    job_conclude(job, VERDICT_ACCEPTED, &message);
}

void graded_conclude(struct job *job)
{
    struct job_report *report = &job->result->report;
    if (job->result->verdict == VERDICT_NONE) {
        hidden_cases_withhold(report, job->request->guesses);
        grade(job);
    } else {
        hidden_cases_remove(report);
        case_result_list_clear(&report->cases);
    }
}
