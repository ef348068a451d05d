/* How far a learner has come with each problem. */
#include "server/api/api.h"
#include "server/http/page.h"
#include "server/store/jobs.h"

int api_list_results(struct request *request, struct message *error)
{
    cleanup_list(best_result) results = {0};
    if (jobs_list_best(request->server->db, request->user.id, &results, error) < 0)
        return -1;
    return respond_list(request, best_result, results);
}
