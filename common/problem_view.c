#include "common/problem_view.h"

#include "common/problem.h"

/* Members are copied by name, so that a problem's reference and hidden cases never get out. */
static void copy_members(cJSON *to, const cJSON *from, const char *const *names)
{
    for (; *names; names++)
        json_set(to, *names, cJSON_Duplicate(json_member(from, *names), true));
}

cJSON *problem_view_summary(const cJSON *problem)
{
    cJSON *summary = cJSON_CreateObject();
    copy_members(summary, problem, (const char *[]){"id", "title", "title_zh", "default", NULL});
    if (json_member(problem, "version")) /* Only a pool numbers them. */
        copy_members(summary, problem, (const char *[]){"version", NULL});
    json_set_text(summary, "operator", json_string(json_member(problem, "operator"), "op", NULL));
    return summary;
}

cJSON *problem_view_starter(const cJSON *problem)
{
    cJSON *files = cJSON_Duplicate(json_member(problem, "starter"), true);
    g_autofree char *marker =
        g_strdup_printf("{\"problem\": \"%s\"}\n", json_string(problem, "id", ""));
    json_set_text(files, PROBLEM_MARKER_FILE, marker);
    return files;
}

cJSON *problem_view_details(const cJSON *problem)
{
    cJSON *details = problem_view_summary(problem);
    copy_members(
        details, problem,
        (const char *[]){"statement", "statement_zh", "precision", "forbidden_calls", NULL});
    json_set(details, "starter", problem_view_starter(problem));
    json_set(details, "definition", cJSON_Duplicate(json_member(problem, "operator"), true));
    cJSON *public_cases = cJSON_AddArrayToObject(details, "cases");
    const cJSON *item;
    cJSON_ArrayForEach (item, json_member(problem, "cases"))
        if (!json_is_true(item, "hidden"))
            cJSON_AddItemToArray(public_cases, cJSON_Duplicate(item, true));
    return details;
}
