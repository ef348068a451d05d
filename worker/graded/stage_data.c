/* The data stage: runs the problem's reference, in a sandbox with nothing of the learner's. */
#include "worker/graded/idle_makers.h"
#include "worker/job/job.h"

static char *print_request(const struct job *job)
{
    g_autoptr(cJSON) request = cJSON_CreateObject();
    json_set_text(request, "seed", json_string(job->assignment, "seed", NULL));
    json_set_text(request, "operator",
                  json_string(json_member(job->problem, "operator"), "op", NULL));
    json_set_text(request, "precision", json_string(job->problem, "precision", NULL));
    cJSON *cases = cJSON_AddArrayToObject(request, "cases");
    for (size_t i = 0; i < job->case_count; i++) {
        cJSON *test_case = cJSON_Duplicate(job->cases[i].definition, true);
        cJSON_AddNumberToObject(test_case, "number", job->cases[i].number);
        cJSON_AddNumberToObject(test_case, "timed_launches", job->cases[i].timed_launches);
        cJSON_AddItemToArray(cases, test_case);
    }
    return json_print(request);
}

int stage_data(struct job *job, struct message *error)
{
    if (!json_string(job->assignment, "seed", NULL))
        return FAIL_INTERNAL(error, "The job was assigned no seed.");
    g_autofree char *request = print_request(job);
    for (struct case_maker *idle = idle_makers_take(job->makers, job->problem);; idle = NULL) {
        struct case_maker *maker = idle ?: case_maker_start(job->host, job->problem, error);
        if (!maker)
            return -1;
        if (case_maker_make(maker, job, request, error) == 0) {
            idle_makers_add(job->makers, maker);
            return 0;
        }
        /* Its age or its earlier jobs may have ended it, so only a new maker's end is believed. */
        bool deserves_new_maker = idle && case_maker_has_ended(maker);
        case_maker_stop(maker);
        if (!deserves_new_maker)
            return -1;
    }
}
