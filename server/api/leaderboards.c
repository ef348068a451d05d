#include "server/store/leaderboards.h"
#include "common/protocol/soc.h"
#include "server/api/api.h"
#include "server/http/offload.h"
#include "server/http/page.h"

static int send_leaderboards(struct request *request, struct message *error)
{
    struct leaderboard_query query = *request_query(request, leaderboard_query);
    const struct soc *soc = query.soc ? soc_find(query.soc) : NULL;
    if (query.soc && !soc)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "\"%s\" is no known chip.",
                      "无法识别芯片型号“%s”。", query.soc);
    query.soc = soc ? soc->name : NULL;
    query.problem = request->id;
    query.viewer_id = request->user.id;
    query.sees_all_jobs = request->user.role != ROLE_LEARNER;
    cleanup_list(leaderboard) boards = {0};
    if (leaderboards_list(request->server->db, &query, &boards, error) < 0)
        return -1;
    return respond_list(request, leaderboard, boards);
}

int api_list_leaderboards(struct request *request, struct message *error)
{
    return api_find_problem(request, error) ? offload(request, send_leaderboards, error) : -1;
}

int api_list_results(struct request *request, struct message *error)
{
    cleanup_list(best_result) results = {0};
    if (leaderboards_list_own_best(request->server->db, request->user.id, &results, error) < 0)
        return -1;
    return respond_list(request, best_result, results);
}
