/* Members are copied by name, so that a problem's reference and hidden cases never get out. */
#include "common/route.h"
#include "server/api/api.h"
#include "server/http/respond.h"

static void copy_members(cJSON *to, const cJSON *from, const char *const *names)
{
    for (; *names; names++)
        json_set(to, *names, cJSON_Duplicate(json_member(from, *names), true));
}

static cJSON *summarize(const cJSON *problem)
{
    cJSON *summary = cJSON_CreateObject();
    copy_members(summary, problem, (const char *[]){"id", "title", "title_zh", "default", NULL});
    json_set_text(summary, "operator", json_string(json_member(problem, "operator"), "op", NULL));
    return summary;
}

int api_list_problems(struct request *request, struct message *error G_GNUC_UNUSED)
{
    g_autoptr(cJSON) items = cJSON_CreateArray();
    const cJSON *problem;
    cJSON_ArrayForEach (problem, request->server->problems)
        cJSON_AddItemToArray(items, summarize(problem));
    return respond_items(request, items, NULL);
}

int api_get_problem(struct request *request, struct message *error)
{
    const cJSON *problem = route_find_problem(request->server->problems, request->id, error);
    if (!problem)
        return request_refuse(request, MHD_HTTP_NOT_FOUND);
    g_autoptr(cJSON) shown = summarize(problem);
    copy_members(shown, problem,
                 (const char *[]){"statement", "statement_zh", "precision", "starter", NULL});
    json_set(shown, "definition", cJSON_Duplicate(json_member(problem, "operator"), true));
    cJSON *public_cases = cJSON_AddArrayToObject(shown, "cases");
    const cJSON *item;
    cJSON_ArrayForEach (item, json_member(problem, "cases"))
        if (!json_is_true(item, "hidden"))
            cJSON_AddItemToArray(public_cases, cJSON_Duplicate(item, true));
    return respond_json(request, MHD_HTTP_OK, shown);
}
