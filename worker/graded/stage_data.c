/* The data stage: runs the problem's reference, in a sandbox with nothing of the learner's. */
#include "worker/graded/grading.h"

static char *print_request(const struct grading *grading)
{
    g_autoptr(cJSON) request = cJSON_CreateObject();
    json_set_text(request, "seed", json_string(grading->job->assignment, "seed", NULL));
    json_set_text(request, "operator",
                  json_string(json_member(grading->problem, "operator"), "op", NULL));
    json_set_text(request, "precision", json_string(grading->problem, "precision", NULL));
    cJSON *cases = cJSON_AddArrayToObject(request, "cases");
    for (size_t i = 0; i < grading->case_count; i++) {
        cJSON *test_case = cJSON_Duplicate(grading->cases[i].definition, true);
        cJSON_AddNumberToObject(test_case, "number", grading->cases[i].number);
        cJSON_AddNumberToObject(test_case, "timed_launches", grading->cases[i].timed_launches);
        cJSON_AddItemToArray(cases, test_case);
    }
    return json_print(request);
}

static int make_cases(struct grading *grading, struct message *error)
{
    if (!json_string(grading->job->assignment, "seed", NULL))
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
