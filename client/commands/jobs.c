#include "client/jobs/answers.h"
#include "client/jobs/report.h"
#include "client/pool/exchange.h"
#include "client/terminal/table.h"
#include "client/terminal/wording.h"

enum {
    DEFAULT_LIMIT = 20,
};

static void add_job(struct table *table, const struct job_summary *job)
{
    g_autofree char *submitted = wording_of_instant(job->created_ms);
    table_add(table, "%s", job->id);
    table_add(table, "%s", submitted);
    table_add(table, "%s", job->user);
    table_add(table, "%s", job->problem ?: job_kind_name(job->kind) ?: "-");
    table_add(table, "%s", report_outcome(job));
    if (job->score.is_set)
        table_add(table, "%g", job->score.value);
    else
        table_add(table, "-");
}

static void print_page(const struct jobs_page *page)
{
    static const struct phrase HEADINGS[] = {
        {"Job", "作业"},     {"Submitted", "提交时间"}, {"User", "用户"},
        {"Problem", "题目"}, {"Verdict", "结果"},       {"Score", "得分"},
    };
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    FOR_EACH (job, page->items)
        add_job(table, job);
    table_print(table, stdout, "");
    if (page->next)
        terminal_print(stderr,
                       LOCALIZED("Older jobs: npuctl jobs --cursor %s\n",
                                 "更早的作业：npuctl jobs --cursor %s\n"),
                       page->next);
}

static int run(const struct invocation *invocation, struct message *error)
{
    cleanup_record(jobs_query) query = jobs_query_new();
    query->page.limit = DEFAULT_LIMIT;
    int status = invocation_fill(invocation, jobs_query, query, error);
    if (status < 0)
        return status;
    g_autofree char *path = api_path_with("/jobs", jobs_query, query);
    return exchange_tell(invocation, jobs_page, "GET", path, NULL, print_page, error);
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
