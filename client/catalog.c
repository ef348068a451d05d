#include "client/catalog.h"

#include "client/api.h"
#include "common/prefix.h"
#include "common/problem.h"

const struct option CATALOG_OPTIONS[] = {
    {"local",
     NULL,
     {"Use the problems installed here, with no server", "使用本机安装的题目，无需服务器"}},
    {0},
};

static cJSON *load_installed(struct message *error)
{
    g_autofree char *folder = prefix_path("share/npupool/problems");
    return problem_load_all(folder, error);
}

static void copy_member(cJSON *target, const cJSON *source, const char *key)
{
    json_set(target, key, cJSON_Duplicate(json_member(source, key), true));
}

static cJSON *summarize(const cJSON *problem)
{
    cJSON *summary = cJSON_CreateObject();
    copy_member(summary, problem, "id");
    copy_member(summary, problem, "title");
    copy_member(summary, problem, "title_zh");
    json_set_text(summary, "operator", json_string(json_member(problem, "operator"), "op", ""));
    return summary;
}

static int list_installed(cJSON *items, struct message *error)
{
    g_autoptr(cJSON) problems = load_installed(error);
    const cJSON *problem;
    cJSON_ArrayForEach (problem, problems)
        cJSON_AddItemToArray(items, summarize(problem));
    return problems ? 0 : -1;
}

static int list_in_pool(cJSON *items, struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    return api ? api_get_all(api, "/problems", items, error) : -1;
}

cJSON *catalog_list(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) list = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(list, "items");
    cJSON_AddNullToObject(list, "next");
    int status = invocation_option(invocation, "local") ? list_installed(items, error)
                                                        : list_in_pool(items, error);
    return status < 0 ? NULL : g_steal_pointer(&list);
}

static cJSON *get_installed(const char *id, struct message *error)
{
    g_autoptr(cJSON) problems = load_installed(error);
    if (!problems)
        return NULL;
    const cJSON *problem;
    cJSON_ArrayForEach (problem, problems) {
        if (!g_str_equal(json_string(problem, "id", ""), id))
            continue;
        cJSON *details = summarize(problem);
        copy_member(details, problem, "statement");
        copy_member(details, problem, "statement_zh");
        copy_member(details, problem, "starter");
        return details;
    }
    MESSAGE_SET(error, "There is no problem \"%s\". `npuctl problems --local` lists them.",
                "没有“%s”这道题。可用 `npuctl problems --local` 列出题目。", id);
    return NULL;
}

cJSON *catalog_get(const struct invocation *invocation, const char *id, struct message *error)
{
    if (invocation_option(invocation, "local"))
        return get_installed(id, error);
    g_autofree char *path = api_path("/problems", id, "");
    g_autoptr(Api) api = api_open(error);
    return api ? api_get(api, path, error) : NULL;
}
