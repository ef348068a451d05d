#include "client/pool/exchange.h"
#include "client/terminal/table.h"
#include "client/terminal/wording.h"

enum {
    DEFAULT_LIMIT = 20,
};

static void add_job(struct table *table, const cJSON *job)
{
    g_autofree char *submitted = wording_of_time(json_string(job, "created_at", "-"));
    table_add(table, "%s", json_string(job, "id", ""));
    table_add(table, "%s", submitted);
    table_add(table, "%s", json_string(job, "user", "-"));
    table_add(table, "%s", json_string(job, "problem", json_string(job, "kind", "-")));
    table_add(table, "%s", wording_of_outcome(job));
    if (cJSON_IsNumber(json_member(job, "score")))
        table_add(table, "%g", json_number(job, "score", 0));
    else
        table_add(table, "-");
}

static void print_page(const cJSON *page)
{
    static const struct phrase HEADINGS[] = {
        {"Job", "作业"},     {"Submitted", "提交时间"}, {"User", "用户"},
        {"Problem", "题目"}, {"Verdict", "结果"},       {"Score", "得分"},
    };
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    const cJSON *job;
    cJSON_ArrayForEach (job, json_member(page, "items"))
        add_job(table, job);
    table_print(table, stdout, "");
    if (json_string(page, "next", NULL))
        terminal_print(stderr,
                       LOCALIZED("Older jobs: npuctl jobs --cursor %s\n",
                                 "更早的作业：npuctl jobs --cursor %s\n"),
                       json_string(page, "next", NULL));
}

static int run(const struct invocation *invocation, struct message *error)
{
    double limit = DEFAULT_LIMIT;
    if (invocation_positive_number(invocation, "limit", &limit, error) < 0)
        return -STATUS_USAGE;
    g_autoptr(cJSON) query = cJSON_CreateObject();
    cJSON_AddNumberToObject(query, "limit", limit);
    exchange_copy_text(invocation, "cursor", query);
    exchange_copy_text(invocation, "user", query);

    g_autofree char *path = api_path_with_query("/jobs", query);
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) page = api ? api_get(api, path, error) : NULL;
    if (!page)
        return -1;
    invocation_print(invocation, page, print_page);
    return STATUS_SUCCESS;
}

static const struct option OPTIONS[] = {
    {"limit", "N", {"How many to list; 20 by default", "列出的个数，默认为 20"}},
    {"cursor", "CURSOR", {"Go on where the last list ended", "从上一次列表的结尾继续"}},
    {"user", "NAME", {"Someone else's, for staff", "查看其他用户（仅限教师和管理员）"}},
    {0},
};

const struct command JOBS_COMMAND = {
    .name = "jobs",
    .arguments = "",
    .summary = {"List your jobs, newest first", "列出你的作业，最新的在前"},
    .options = OPTIONS,
    .run = run,
};
