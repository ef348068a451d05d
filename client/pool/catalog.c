#include "client/pool/catalog.h"

#include "client/pool/exchange.h"
#include "common/prefix.h"
#include "common/problem/folder.h"

const struct option CATALOG_OPTIONS[] = {
    {"local",
     NULL,
     {"Use the problems installed here, with no server", "使用本机安装的题目，无需服务器"}},
    {0},
};

static int load_installed(struct problem_list *problems, struct message *error)
{
    g_autofree char *folder = prefix_path("share/npupool/problems");
    return problem_load_all(folder, problems, error);
}

static cJSON *list_installed(struct message *error)
{
    cleanup_list(problem) problems = {0};
    if (load_installed(&problems, error) < 0)
        return NULL;
    cJSON *page = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(page, "items");
    cJSON_AddNullToObject(page, "next");
    FOR_EACH (problem, problems) {
        const struct problem_summary summary = problem_summarize(problem);
        cJSON_AddItemToArray(items, problem_summary_to_json(&summary));
    }
    return page;
}

static cJSON *list_pools(struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    return api ? api_get_all(api, "/problems", error) : NULL;
}

int catalog_list(const struct invocation *invocation, struct problem_summary_list *summaries,
                 struct message *error)
{
    g_autoptr(cJSON) page =
        invocation_option(invocation, "local") ? list_installed(error) : list_pools(error);
    if (!page)
        return -1;
    if (invocation->wants_json)
        terminal_print_json(page);
    const cJSON *item;
    cJSON_ArrayForEach (item, json_member(page, "items"))
        LIST_ADD(*summaries, problem_summary_from_json(item));
    return 0;
}

struct problem_details *catalog_get(const struct invocation *invocation, const char *id,
                                    struct message *error)
{
    g_autofree char *path = api_path("/problems", id, "");
    if (!invocation_option(invocation, "local"))
        return exchange_ask(NULL, problem_details, "GET", path, NULL, error);
    cleanup_list(problem) problems = {0};
    const struct problem *problem =
        load_installed(&problems, error) < 0 ? NULL : problem_find(problems, id, error);
    return problem ? problem_show(problem) : NULL;
}
