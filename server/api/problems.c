#include "common/problem_view.h"
#include "common/protocol/route.h"
#include "server/api/api.h"
#include "server/http/respond.h"

int api_list_problems(struct request *request, struct message *error G_GNUC_UNUSED)
{
    g_autoptr(cJSON) items = cJSON_CreateArray();
    const cJSON *problem;
    cJSON_ArrayForEach (problem, request->server->problems)
        cJSON_AddItemToArray(items, problem_view_summary(problem));
    return respond_items(request, items, NULL);
}

const cJSON *api_find_problem(struct request *request, struct message *error)
{
    const cJSON *problem = route_find_problem(request->server->problems, request->id, error);
    if (!problem)
        request_refuse(request, MHD_HTTP_NOT_FOUND);
    return problem;
}

int api_get_problem(struct request *request, struct message *error)
{
    const cJSON *problem = api_find_problem(request, error);
    if (!problem)
        return -1;
    g_autoptr(cJSON) shown = problem_view_details(problem);
    return respond_json(request, MHD_HTTP_OK, shown);
}
