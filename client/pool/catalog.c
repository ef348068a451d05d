#include "client/pool/catalog.h"

#include "client/pool/api.h"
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
    cJSON *list = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(list, "items");
    cJSON_AddNullToObject(list, "next");
    FOR_EACH (problem, problems) {
        const struct problem_summary summary = problem_summarize(problem);
        cJSON_AddItemToArray(items, problem_summary_to_json(&summary));
    }
    return list;
}

cJSON *catalog_list(const struct invocation *invocation, struct message *error)
{
    if (invocation_option(invocation, "local"))
        return list_installed(error);
    g_autoptr(Api) api = api_open(error);
    return api ? api_get_all(api, "/problems", error) : NULL;
}

static cJSON *get_installed(const char *id, struct message *error)
{
    cleanup_list(problem) problems = {0};
    const struct problem *problem =
        load_installed(&problems, error) < 0 ? NULL : problem_find(problems, id, error);
    cleanup_record(problem_details) details = problem ? problem_show(problem) : NULL;
    return details ? problem_details_to_json(details) : NULL;
}

cJSON *catalog_get(const struct invocation *invocation, const char *id, struct message *error)
{
    if (invocation_option(invocation, "local"))
        return get_installed(id, error);
    g_autofree char *path = api_path("/problems", id, "");
    g_autoptr(Api) api = api_open(error);
    return api ? api_get(api, path, error) : NULL;
}
