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

static int describe_operator(struct part *part, const struct survey *survey, const char *root,
                             const struct unpack_request *request, struct message *error)
{
    g_autoptr(RepositoryOperator) found = repository_find_operator(root, request->op, error);
    if (!found)
        return -1;
    const char *recipe = request->unit ? found->kind->unit_recipe : found->kind->recipe;
    if (!recipe)
        return FAIL(error, "%s has no host unit tests.", "%s 没有 Host 侧单元测试。",
                    found->kind->name);
    g_autofree char *folder = g_build_filename(root, found->folder, NULL);
    part->path = g_strdup(survey_relative(survey, folder));
    part->recipe = g_build_filename("repositories", recipe, NULL);
    part->builds = part->tests = true;
    part->judges = request->unit;
    for (guint i = 0; i < found->needed->len; i++)
        text_list_add(&part->needs, found->needed->pdata[i]);
    return 0;
}

struct part *checkout_part(const struct survey *survey, const char *root,
                           const struct unpack_request *request, struct message *error)
{
    if (!request->op && request->kind != JOB_EXEC) {
        MESSAGE_SET(error, "The upload is a repository of many operators. Name the one to use.",
                    "上传的内容是包含多个算子的仓库。请指定其中一个。");
        return NULL;
    }
    cleanup_record(part) part = part_new();
    if (request->op && describe_operator(part, survey, root, request, error) < 0)
        return NULL;
    part->checkout = g_strdup(survey_relative(survey, root));
    part->repository = g_strdup(repository_identify(root)->name);
    return g_steal_pointer(&part);
}
