/* Staff's side of problems: whole documents, and their versions. */
#include "server/api/authoring.h"
#include "server/api/api.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/store/problems.h"

struct problem *api_find_problem_version(struct request *request, int64_t version,
                                         struct message *error)
{
    struct problem *problem = NULL;
    if (api_find_problem(request, error) &&
        problems_find(request->server->db, request->id, version, &problem, error) == 0 && !problem)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "The problem %s has no version %d.",
               "题目 %s 没有第 %d 版。", request->id, (int)version);
    return problem;
}

int api_get_whole_problem(struct request *request, struct message *error)
{
    int64_t version = request_query(request, version_query)->version;
    cleanup_record(problem) problem = api_find_problem_version(request, version, error);
    return problem ? respond_record(request, MHD_HTTP_OK, problem, problem) : -1;
}

int api_list_problem_versions(struct request *request, struct message *error)
{
    cleanup_list(problem_version) versions = {0};
    if (!api_find_problem(request, error) ||
        problems_list_versions(request->server->db, request->id, &versions, error) < 0)
        return -1;
    return respond_list(request, problem_version, versions);
}
