#include "worker/graded/graded.h"

#include <math.h>

#include "worker/graded/grading.h"
#include "worker/graded/hidden_cases.h"
#include "worker/graded/timed_launches.h"
#include "worker/job/stage.h"

enum {
    TILING_LIMIT_MS = 20 * 1000, /* For all the cases together. */
};

static const struct stage STAGES[] = {
    {.name = "build", .run = stage_build},
    {.name = "data", .run = stage_data, .is_beside_previous = true},
    {.name = "tile", .run = stage_tile},
    {.name = "run", .run = stage_run, .takes_device = true},
    {.name = "compare", .run = stage_compare},
    {0},
};

static void add_cases(struct grading *grading, bool hidden)
{
    const cJSON *definitions = json_member(grading->problem, "cases");
    for (int number = 0; number < cJSON_GetArraySize(definitions); number++) {
        const cJSON *definition = cJSON_GetArrayItem(definitions, number);
        if (json_is_true(definition, "hidden") != hidden)
            continue;
        cJSON *result = cJSON_CreateObject();
        json_set_text(result, "name", json_string(definition, "name", NULL));
        json_set(result, "hidden", cJSON_CreateBool(hidden));
        json_set(result, "verdict", cJSON_CreateNull());
        json_set(result, "kernel_us", cJSON_CreateNull());
        json_set_text(result, "timing", grading->job->backend->timing);
        cJSON_AddItemToArray(json_member(grading->job->result, "cases"), result);
        grading->cases[grading->case_count++] = (struct graded_case){
            .number = number, .definition = definition, .hidden = hidden, .result = result};
    }
}

int graded_run(struct job *job, const struct graded_caches *caches, struct message *error)
{
    const cJSON *problem = json_member(job->assignment, "problem");
    g_autofree struct graded_case *cases =
        g_new0(struct graded_case, cJSON_GetArraySize(json_member(problem, "cases")));
    struct grading grading = {job,
                              caches->packages,
                              caches->makers,
                              problem,
                              cases,
                              .tiling_time.limit_ms = TILING_LIMIT_MS};
    add_cases(&grading, false);
    if (!json_is_true(job->request, "practice"))
        add_cases(&grading, true);
    if (grading.case_count == 0)
        return FAIL_INTERNAL(error, "the assignment has no case to run");
    timed_launches_plan(&grading);
    stages_run(job, STAGES, &grading);
    g_clear_pointer(&grading.package, package_release);
    g_clear_pointer(&grading.sources, g_ptr_array_unref);
    return 0;
}

static double weight_of(const struct job *job, const char *name)
{
    const cJSON *definition;
    cJSON_ArrayForEach (definition, json_member(json_member(job->assignment, "problem"), "cases"))
        if (g_str_equal(json_string(definition, "name", ""), name))
            break;
    return json_number(definition, "weight", 1);
}

/* The first case that failed gives the job its verdict, and the others their share of the score. */
static double grade(struct job *job)
{
    double total_weight = 0;
    double passed_weight = 0;
    const cJSON *test_case;
    cJSON_ArrayForEach (test_case, json_member(job->result, "cases")) {
        double weight = weight_of(job, json_string(test_case, "name", ""));
        enum verdict verdict = verdict_find(json_string(test_case, "verdict", NULL));
        total_weight += weight;
        if (verdict == VERDICT_ACCEPTED) {
            passed_weight += weight;
            continue;
        }
        struct message message;
        message_from_json(&message, test_case, "message");
        job_conclude(job, verdict ?: VERDICT_SYSTEM_ERROR, &message);
    }
    if (job->verdict != VERDICT_NONE) /* Rounding down keeps 100 for accepted jobs. */
        return floor(passed_weight / total_weight * 10000) / 100;
    job->verdict =
        VERDICT(VERDICT_ACCEPTED, &job->message, "Every case passed.", "所有用例均已通过。");
    return 100;
}

void graded_conclude(struct job *job)
{
    hidden_cases_withhold(job);
    if (job->verdict != VERDICT_NONE)
        json_set(job->result, "cases", cJSON_CreateArray());
    json_set(job->result, "score", cJSON_CreateNumber(job->verdict ? 0 : grade(job)));
}
