/* The data stage: runs the problem's reference, in a sandbox with nothing of the learner's. */
#include "worker/graded/grading.h"

#define DECLARATIONS "worker/graded/stage_data.def"
#include "common/record/declare.h"

static char *print_request(const struct grading *grading)
{
    cleanup_list(wanted_case) cases = {0};
    for (size_t i = 0; i < grading->case_count; i++) {
        const struct graded_case *each = &grading->cases[i];
        const struct wanted_case wanted = {*each->definition, each->number, each->timed_launches};
        LIST_ADD(cases, wanted_case_copy(&wanted));
    }
    const struct data_request request = {grading->job->assignment->seed,
                                         grading->problem->definition->op,
                                         grading->problem->precision, cases};
    return record_print(data_request_type(), &request);
}

static int make_cases(struct grading *grading, struct message *error)
{
    if (!*grading->job->assignment->seed)
        return FAIL_INTERNAL(error, "The job was assigned no seed.");
    g_autofree char *request = print_request(grading);
    for (struct case_maker *idle = idle_makers_take(grading->makers, grading->problem);;
         idle = NULL) {
        struct case_maker *maker =
            idle ?: case_maker_start(grading->job->backend->host, grading->problem, error);
        if (!maker)
            return -1;
        if (case_maker_make(maker, grading->job, request, error) == 0) {
            idle_makers_add(grading->makers, maker);
            return 0;
        }
        /* Its age or its earlier jobs may have ended it, so only a new maker's end is believed. */
        bool deserves_new_maker = idle && case_maker_has_ended(maker);
        case_maker_stop(maker);
        if (!deserves_new_maker)
            return -1;
    }
}

enum verdict stage_data(void *context, struct message *message)
{
    struct grading *grading = context;
    return make_cases(grading, message) < 0 ? job_explain_failure(grading->job, message)
                                            : VERDICT_NONE;
}
