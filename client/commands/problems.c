#include "client/pool/catalog.h"
#include "client/terminal/table.h"

static int list(const struct invocation *invocation, struct message *error)
{
    static const struct phrase HEADINGS[] = {
        {"Problem", "题目"}, {"Operator", "算子"}, {"Title", "标题"}};
    cleanup_list(problem_summary) problems = {0};
    int status = catalog_list(invocation, &problems, error);
    if (status < 0 || invocation->wants_json)
        return status;
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    FOR_EACH (problem, problems) {
        table_add(table, "%s", problem->id);
        table_add(table, "%s", problem->op);
        table_add(table, "%s", phrase_localized(&problem->title));
    }
    table_print(table, stdout, "");
    return STATUS_SUCCESS;
}

static void print_statement(const struct problem_details *problem)
{
    terminal_print(stdout, "%s", phrase_localized(&problem->statement));
}

static int run(const struct invocation *invocation, struct message *error)
{
    const char *id = invocation->arguments[0];
    if (!id)
        return list(invocation, error);
    cleanup_record(problem_details) problem = catalog_get(invocation, id, error);
    if (!problem)
        return -1;
    invocation_show(invocation, problem_details, problem, print_statement);
    return STATUS_SUCCESS;
}

const struct command PROBLEMS_COMMAND = {
    .name = "problems",
    .arguments = "[PROBLEM]",
    .summary = {"List the problems, or print one's statement", "列出题目，或输出某一题的题面"},
    .shared_options = CATALOG_OPTIONS,
    .run = run,
};
