#include "client/pool/catalog.h"
#include "client/terminal/table.h"

static void print_list(const cJSON *list)
{
    static const struct phrase HEADINGS[] = {
        {"Problem", "题目"},
        {"Operator", "算子"},
        {"Title", "标题"},
    };
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    const cJSON *problem;
    cJSON_ArrayForEach (problem, json_member(list, "items")) {
        table_add(table, "%s", json_string(problem, "id", ""));
        table_add(table, "%s", json_string(problem, "operator", ""));
        table_add(table, "%s", member_localized(problem, "title"));
    }
    table_print(table, stdout, "");
}

static void print_statement(const cJSON *problem)
{
    terminal_print(stdout, "%s", member_localized(problem, "statement"));
}

static int run(const struct invocation *invocation, struct message *error)
{
    const char *id = invocation->arguments[0];
    g_autoptr(cJSON) answer =
        id ? catalog_get(invocation, id, error) : catalog_list(invocation, error);
    if (!answer)
        return -1;
    invocation_print(invocation, answer, id ? print_statement : print_list);
    return STATUS_SUCCESS;
}

const struct command PROBLEMS_COMMAND = {
    .name = "problems",
    .arguments = "[PROBLEM]",
    .summary = {"List the problems, or print one's statement", "列出题目，或输出某一题的题面"},
    .shared_options = CATALOG_OPTIONS,
    .run = run,
};
