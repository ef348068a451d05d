/* How far a learner has come with each problem. */
#include "server/api/api.h"
#include "server/http/respond.h"
#include "server/store/jobs.h"

int api_list_results(struct request *request, struct message *error)
{
    g_autoptr(cJSON) results = jobs_list_best(request->server->db, request->user.id, error);
    return results ? respond_items(request, results, NULL) : -1;
}
