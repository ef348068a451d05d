#include "server/api/api.h"
#include "server/http/page.h"
#include "server/http/respond.h"

int api_list_problems(struct request *request, struct message *error G_GNUC_UNUSED)
{
    cleanup_list(problem_summary) summaries = {0};
    FOR_EACH (problem, request->server->problems) {
        const struct problem_summary summary = problem_summarize(problem);
        LIST_ADD(summaries, problem_summary_copy(&summary));
    }
    return respond_list(request, problem_summary, summaries);
}

const struct problem *api_find_problem(struct request *request, struct message *error)
{
    const struct problem *problem = problem_find(request->server->problems, request->id, error);
    if (!problem)
        request_refuse(request, MHD_HTTP_NOT_FOUND);
    return problem;
}

int api_get_problem(struct request *request, struct message *error)
{
    const struct problem *problem = api_find_problem(request, error);
    if (!problem)
        return -1;
    cleanup_record(problem_details) shown = problem_show(problem);
    return respond_record(request, MHD_HTTP_OK, problem_details, shown);
}
