/* Staff's side of problems: whole documents, their versions, and replays of what they graded. */
#include "server/api/authoring.h"
#include "server/api/api.h"
#include "server/http/respond.h"
#include "server/store/problems.h"

struct problem *api_find_problem_version(struct request *request, double version,
                                         struct message *error)
{
    struct problem *problem = NULL;
    if (api_find_problem(request, error) &&
        problems_find(request->server->db, request->id, (int64_t)version, &problem, error) == 0 &&
        !problem)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "The problem %s has no version %.0f.",
               "题目 %s 没有第 %.0f 版。", request->id, version);
    return problem;
}

int api_get_whole_problem(struct request *request, struct message *error)
{
    double version = 0;
    if (request_number(request, "version", PROBLEM_VERSIONS, &version, error) < 0)
        return -1;
    cleanup_record(problem) problem = api_find_problem_version(request, version, error);
    return problem ? respond_record(request, MHD_HTTP_OK, problem, problem) : -1;
}

int api_list_problem_versions(struct request *request, struct message *error)
{
    if (!api_find_problem(request, error))
        return -1;
    g_autoptr(cJSON) versions = problems_list_versions(request->server->db, request->id, error);
    return versions ? respond_items(request, versions, NULL) : -1;
}
