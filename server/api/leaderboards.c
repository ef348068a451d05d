#include "server/store/leaderboards.h"
#include "common/protocol/soc.h"
#include "server/api/api.h"
#include "server/http/offload.h"
#include "server/http/page.h"
#include "server/http/respond.h"

static int read_query(struct request *request, struct leaderboard_query *query,
                      struct message *error)
{
    const char *spelling = request_parameter(request, "soc");
    const struct soc *soc = spelling ? soc_find(spelling) : NULL;
    if (spelling && !soc)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "\"%s\" is no known chip.",
                      "无法识别芯片型号“%s”。", spelling);
    const char *timing = request_parameter(request, "timing");
    if (timing && !g_str_equal(timing, "estimated") && !g_str_equal(timing, "measured"))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "The timing is estimated or measured.",
                      "timing 只能是 estimated 或 measured。");
    int fetch_count = page_fetch_count(request, error);
    *query = (struct leaderboard_query){
        .problem = request->id,
        .soc = soc ? soc->name : NULL,
        .timing = timing,
        .limit = fetch_count - 1,
        .viewer_id = request->user.id,
        .sees_all_jobs = request->user.role != ROLE_LEARNER,
    };
    return fetch_count < 0 ? -1 : 0;
}

static cJSON *group_into_boards(cJSON *rows)
{
    cJSON *boards = cJSON_CreateArray();
    cJSON *board = NULL;
    while (rows->child) {
        cJSON *row = cJSON_DetachItemFromArray(rows, 0);
        g_autoptr(cJSON) soc = cJSON_DetachItemFromObjectCaseSensitive(row, "soc");
        g_autoptr(cJSON) timing = cJSON_DetachItemFromObjectCaseSensitive(row, "timing");
        g_autoptr(cJSON) total = cJSON_DetachItemFromObjectCaseSensitive(row, "total");
        if (!cJSON_Compare(soc, json_member(board, "soc"), true) ||
            !cJSON_Compare(timing, json_member(board, "timing"), true)) {
            board = cJSON_CreateObject();
            json_set(board, "soc", g_steal_pointer(&soc));
            json_set(board, "timing", g_steal_pointer(&timing));
            json_set(board, "total", g_steal_pointer(&total));
            cJSON_AddArrayToObject(board, "entries");
            cJSON_AddItemToArray(boards, board);
        }
        cJSON_AddItemToArray(json_member(board, "entries"), row);
    }
    return boards;
}

static int send_leaderboards(struct request *request, struct message *error)
{
    struct leaderboard_query query;
    if (read_query(request, &query, error) < 0)
        return -1;
    g_autoptr(cJSON) rows = leaderboards_list(request->server->db, &query, error);
    if (!rows)
        return -1;
    g_autoptr(cJSON) boards = group_into_boards(rows);
    return respond_items(request, boards, NULL);
}

int api_list_leaderboards(struct request *request, struct message *error)
{
    return api_find_problem(request, error) ? offload(request, send_leaderboards, error) : -1;
}
