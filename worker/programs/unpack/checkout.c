#include "worker/programs/unpack/checkout.h"

#include "common/repository/repository.h"

char *checkout_find(const struct survey *survey)
{
    for (unsigned i = 0; i < survey->files->len; i++) {
        if (!g_str_has_suffix(survey->files->pdata[i], "/build.sh"))
            continue;
        g_autofree char *folder = g_path_get_dirname(survey->files->pdata[i]);
        if (repository_identify(folder))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

static int describe_operator(cJSON *part, const struct survey *survey, const char *root,
                             const cJSON *request, struct message *error)
{
    g_autoptr(RepositoryOperator) found =
        repository_find_operator(root, json_string(request, "op", ""), error);
    if (!found)
        return -1;
    bool is_unit = json_is_true(request, "unit");
    const char *recipe = is_unit ? found->kind->unit_recipe : found->kind->recipe;
    if (!recipe)
        return FAIL(error, "%s has no host unit tests.", "%s 没有 Host 侧单元测试。",
                    found->kind->name);
    g_autofree char *folder = g_build_filename(root, found->folder, NULL);
    json_set_text(part, "path", survey_relative(survey, folder));
    g_autofree char *layout = g_build_filename("repositories", recipe, NULL);
    json_set_text(part, "layout", layout);
    cJSON_AddTrueToObject(part, "builds");
    cJSON_AddTrueToObject(part, "tests");
    cJSON_AddBoolToObject(part, "judges", is_unit);
    cJSON *needs = cJSON_AddArrayToObject(part, "needs");
    for (guint i = 0; i < found->needed->len; i++)
        cJSON_AddItemToArray(needs, json_text(found->needed->pdata[i]));
    return 0;
}

cJSON *checkout_parts(const struct survey *survey, const char *root, const cJSON *request,
                      struct message *error)
{
    bool has_operator = json_string(request, "op", NULL) != NULL;
    if (!has_operator && !g_str_equal(json_string(request, "kind", ""), "exec")) {
        MESSAGE_SET(error, "The upload is a repository of many operators. Name the one to use.",
                    "上传的内容是包含多个算子的仓库。请指定其中一个。");
        return NULL;
    }
    g_autoptr(cJSON) parts = cJSON_CreateArray();
    cJSON *part = cJSON_CreateObject();
    cJSON_AddItemToArray(parts, part);
    json_set_text(part, "repository", survey_relative(survey, root));
    if (has_operator && describe_operator(part, survey, root, request, error) < 0)
        return NULL;
    return g_steal_pointer(&parts);
}
