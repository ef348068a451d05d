#include <math.h>

#include "client/pool/exchange.h"
#include "client/terminal/table.h"
#include "common/protocol/exams/similarity.h"

enum {
    LARGEST_PAGE = 1000,
};

static char *name_entrant(const struct entrant *entrant)
{
    return entrant->display_name && !g_str_equal(entrant->display_name, entrant->name)
               ? g_strdup_printf("%s (%s)", entrant->display_name, entrant->name)
               : g_strdup(entrant->name);
}

/* Only a whole copy is 100%. */
static double percent_of(const struct likeness *pair)
{
    return floor(round(1000 * pair->similarity) / 10);
}

static void add_entrant(struct table *table, const struct entrant *entrant)
{
    g_autofree char *name = name_entrant(entrant);
    table_add(table, "%s", name);
    table_add(table, "%s", entrant->job);
}

static void print_pairs(const struct similarity_page *answer)
{
    static const struct phrase HEADINGS[] = {
        {"Alike", "相似度"}, {"Shared marks", "共有指纹"},
        {"Who", "提交者"},   {"Job", "作业"},
        {"Who", "提交者"},   {"Job", "作业"},
    };
    if (answer->items.count == 0) {
        terminal_print(stdout, LOCALIZED("No two submissions are that alike.\n",
                                         "没有达到该相似度的提交。\n"));
        return;
    }
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    FOR_EACH (pair, answer->items) {
        table_add(table, "%.0f%%", percent_of(pair));
        table_add(table, "%d", (int)pair->shared);
        add_entrant(table, pair->left);
        add_entrant(table, pair->right);
    }
    table_print(table, stdout, "");
    if (answer->next)
        terminal_print(stdout,
                       LOCALIZED("These are the first %d of %d pairs. --all lists every one.\n",
                                 "以上是前 %d 对，共 %d 对。加上 --all 可列出全部。\n"),
                       (int)answer->items.count, (int)answer->total);
    terminal_print(stdout, LOCALIZED("`npuctl compare JOB JOB` shows where a pair matches.\n",
                                     "`npuctl compare 作业 作业` 可查看两者相同之处。\n"));
}

static int list_all(const struct invocation *invocation, const char *target, struct message *error)
{
    cleanup_record(similarity_page) all = similarity_page_new();
    if (exchange_gather(NULL, likeness, target, &all->items, error) < 0)
        return -1;
    all->total = (int64_t)all->items.count;
    invocation_show(invocation, similarity_page, all, print_pairs);
    return STATUS_SUCCESS;
}

static int list(const struct invocation *invocation, struct message *error)
{
    cleanup_record(similarity_query) query = similarity_query_new();
    int status = invocation_fill(invocation, similarity_query, query, error);
    if (status < 0)
        return status;
    bool wants_all = invocation_option(invocation, "all");
    if (wants_all)
        query->page.limit = LARGEST_PAGE;
    g_autofree char *path = api_path("/admin/problems", invocation->arguments[0], "/similarity");
    g_autofree char *target = api_path_with(path, similarity_query, query);
    if (wants_all)
        return list_all(invocation, target, error);
    return exchange_tell(invocation, similarity_page, "GET", target, NULL, print_pairs, error);
}

static void print_span(const struct entrant *entrant, const struct source_span *span)
{
    g_auto(GStrv) lines = g_strsplit(json_string(entrant->files, span->file, ""), "\n", -1);
    int last = (int)MIN(span->last_line, g_strv_length(lines));
    g_autofree char *name = name_entrant(entrant);
    terminal_print(stdout, "%s: %s\n", name, span->file);
    for (int line = (int)MAX(span->first_line, 1); line <= last; line++)
        terminal_print(stdout, "%5d | %s\n", line, lines[line - 1]);
}

static void print_matches(const struct source_comparison *comparison)
{
    FOR_EACH (match, comparison->matches) {
        print_span(comparison->pair.left, match->left);
        print_span(comparison->pair.right, match->right);
        terminal_print(stdout, "\n");
    }
    terminal_print(
        stdout,
        LOCALIZED("%.0f%% alike, beyond the starter.\n", "除初始工程外，相似度为 %.0f%%。\n"),
        percent_of(&comparison->pair));
}

static int compare(const struct invocation *invocation, struct message *error)
{
    struct comparison_query query = {invocation->arguments[1]};
    g_autofree char *path = api_path("/admin/jobs", invocation->arguments[0], "/similarity");
    g_autofree char *target = api_path_with(path, comparison_query, &query);
    return exchange_tell(invocation, source_comparison, "GET", target, NULL, print_matches, error);
}

static const struct option OPTIONS[] = {
    {"min",
     "SHARE",
     {"The least similarity, from 0 to 1; 0.5 by default", "最低相似度，0 到 1，默认为 0.5"}},
    {"limit", "N", {"The most pairs; 50 by default", "最多显示的对数，默认为 50"}},
    {"all", NULL, {"List every pair", "列出所有配对"}},
    {0},
};

const struct command SIMILARITY_COMMAND = {
    .name = "similarity",
    .arguments = "PROBLEM",
    .summary = {"List submissions that are alike (staff)", "列出相似的提交（限教师和管理员）"},
    .options = OPTIONS,
    .run = list,
};

const struct command COMPARE_COMMAND = {
    .name = "compare",
    .arguments = "ID OTHER_ID",
    .summary = {"Show where two jobs' sources match (staff)",
                "显示两个作业源码的相同之处（限教师和管理员）"},
    .run = compare,
};
