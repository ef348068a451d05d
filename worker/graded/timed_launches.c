#include "worker/graded/timed_launches.h"

#include "common/problem_case.h"
#include "worker/graded/comparison.h"

enum {
    FEWEST_SAMPLES = 3,
    DISK_BUDGET_MIB = 2048, /* For the tensors of all the job's timed launches. */
};

static size_t launch_bytes(const cJSON *definition, bool has_tolerances)
{
    size_t bytes = 0;
    const cJSON *tensor;
    cJSON_ArrayForEach (tensor, json_member(definition, "inputs"))
        bytes += problem_tensor_bytes(tensor);
    cJSON_ArrayForEach (tensor, json_member(definition, "outputs")) {
        bytes += problem_tensor_bytes(tensor);
        bytes += comparison_expected_bytes(problem_tensor_dtype(tensor),
                                           problem_tensor_elements(tensor));
        bytes += has_tolerances ? problem_tensor_elements(tensor) * sizeof(float) : 0;
    }
    return bytes;
}

void timed_launches_plan(struct grading *grading)
{
    const struct precision_rule *rule =
        precision_find(json_string(grading->problem, "precision", ""));
    bool has_tolerances = rule && precision_needs_tolerances(rule);
    for (size_t i = 0; i < grading->case_count; i++) {
        size_t share_bytes = ((size_t)DISK_BUDGET_MIB << 20) / grading->case_count;
        size_t bytes = launch_bytes(grading->cases[i].definition, has_tolerances);
        size_t launches =
            MIN(share_bytes / MAX(bytes, 1), TIMED_WARM_UPS + grading->job->backend->timed_samples);
        grading->cases[i].timed_launches =
            launches < TIMED_WARM_UPS + FEWEST_SAMPLES ? 0 : (int)launches;
    }
}
