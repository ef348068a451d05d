#include <math.h>

#include "client/pool/exchange.h"
#include "client/terminal/table.h"

static const char LARGEST_PAGE[] = "1000";

static const char *member_of_side(const cJSON *pair, const char *side, const char *key)
{
    return json_string(json_member(pair, side), key, "");
}

static char *name_side(const cJSON *pair, const char *side)
{
    const char *name = member_of_side(pair, side, "name");
    const char *display_name = member_of_side(pair, side, "display_name");
    return *display_name && !g_str_equal(display_name, name)
               ? g_strdup_printf("%s (%s)", display_name, name)
               : g_strdup(name);
}

/* Only a whole copy is 100%. */
static double percent_of(const cJSON *pair)
{
    return floor(round(1000 * json_number(pair, "similarity", 0)) / 10);
}

static void add_side(struct table *table, const cJSON *pair, const char *side)
{
    g_autofree char *name = name_side(pair, side);
    table_add(table, "%s", name);
    table_add(table, "%s", member_of_side(pair, side, "job"));
}

static void print_pairs(const cJSON *answer)
{
    static const struct phrase HEADINGS[] = {
        {"Alike", "相似度"}, {"Shared marks", "共有指纹"},
        {"Who", "提交者"},   {"Job", "作业"},
        {"Who", "提交者"},   {"Job", "作业"},
    };
    if (cJSON_GetArraySize(json_member(answer, "items")) == 0) {
        terminal_print(stdout, LOCALIZED("No two submissions are that alike.\n",
                                         "没有达到该相似度的提交。\n"));
        return;
    }
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    const cJSON *pair;
    cJSON_ArrayForEach (pair, json_member(answer, "items")) {
        table_add(table, "%.0f%%", percent_of(pair));
        table_add(table, "%.0f", json_number(pair, "shared", 0));
        add_side(table, pair, "left");
        add_side(table, pair, "right");
    }
    table_print(table, stdout, "");
    if (json_string(answer, "next", NULL))
        terminal_print(stdout,
                       LOCALIZED("These are the first %d of %.0f pairs. --all lists every one.\n",
                                 "以上是前 %d 对，共 %.0f 对。加上 --all 可列出全部。\n"),
                       cJSON_GetArraySize(json_member(answer, "items")),
                       json_number(answer, "total", 0));
    terminal_print(stdout, LOCALIZED("`npuctl compare JOB JOB` shows where a pair matches.\n",
                                     "`npuctl compare 作业 作业` 可查看两者相同之处。\n"));
}

static int list_all(const struct invocation *invocation, const char *target, struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) answer = api ? api_get_all(api, target, error) : NULL;
    if (!answer)
        return -1;
    invocation_print(invocation, answer, print_pairs);
    return STATUS_SUCCESS;
}

static int list(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) query = cJSON_CreateObject();
    exchange_copy_text(invocation, "min", query);
    exchange_copy_text(invocation, "limit", query);
    bool wants_all = invocation_option(invocation, "all");
    if (wants_all)
        json_set_text(query, "limit", LARGEST_PAGE);
    g_autofree char *path = api_path("/admin/problems", invocation->arguments[0], "/similarity");
    g_autofree char *target = api_path_with_query(path, query);
    return wants_all ? list_all(invocation, target, error)
                     : exchange_show(invocation, "GET", target, NULL, print_pairs, error);
}

static void print_span(const cJSON *pair, const cJSON *match, const char *side)
{
    const cJSON *span = json_member(match, side);
    const char *file = json_string(span, "file", "");
    g_auto(GStrv) lines =
        g_strsplit(json_string(json_member(json_member(pair, side), "files"), file, ""), "\n", -1);
    int last = (int)MIN(json_integer(span, "last_line", 0), g_strv_length(lines));
    g_autofree char *name = name_side(pair, side);
    terminal_print(stdout, "%s: %s\n", name, file);
    for (int line = (int)MAX(json_integer(span, "first_line", 1), 1); line <= last; line++)
        terminal_print(stdout, "%5d | %s\n", line, lines[line - 1]);
}

static void print_matches(const cJSON *pair)
{
    const cJSON *match;
    cJSON_ArrayForEach (match, json_member(pair, "matches")) {
        print_span(pair, match, "left");
        print_span(pair, match, "right");
        terminal_print(stdout, "\n");
    }
    terminal_print(
        stdout,
        LOCALIZED("%.0f%% alike, beyond the starter.\n", "除初始工程外，相似度为 %.0f%%。\n"),
        percent_of(pair));
}

static int compare(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) query = cJSON_CreateObject();
    json_set_text(query, "with", invocation->arguments[1]);
    g_autofree char *path = api_path("/admin/jobs", invocation->arguments[0], "/similarity");
    g_autofree char *target = api_path_with_query(path, query);
    return exchange_show(invocation, "GET", target, NULL, print_matches, error);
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
