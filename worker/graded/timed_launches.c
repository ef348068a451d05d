#include "worker/graded/timed_launches.h"

#include "worker/graded/comparison.h"

enum {
    FEWEST_SAMPLES = 3,
    DISK_BUDGET_MIB = 2048, /* For the tensors of all the job's timed launches. */
};

static size_t launch_bytes(const struct problem_case *definition, bool has_tolerances)
{
    size_t bytes = 0;
    FOR_EACH (input, definition->inputs)
        bytes += tensor_bytes(&input->tensor);
    FOR_EACH (tensor, definition->outputs) {
        bytes += tensor_bytes(tensor);
        bytes += comparison_expected_bytes(tensor_dtype(tensor), tensor_elements(tensor));
        bytes += has_tolerances ? tensor_elements(tensor) * sizeof(float) : 0;
    }
    return bytes;
}

void timed_launches_plan(struct grading *grading)
{
    const struct precision_rule *rule = precision_find(grading->problem->precision);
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
