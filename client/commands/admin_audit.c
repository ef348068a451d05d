#include "client/pool/exchange.h"

static void print_page(const cJSON *page)
{
    static const struct column COLUMNS[] = {
        {"at", {"Time", "时间"}},         {"user", {"User", "用户"}},
        {"address", {"From", "来源"}},    {"status", {"Status", "状态"}},
        {"method", {"Method", "方法"}},   {"path", {"Path", "路径"}},
        {"details", {"Details", "详情"}}, {0},
    };
    exchange_print_table(json_member(page, "items"), COLUMNS);
    if (json_string(page, "next", NULL))
        terminal_print(stderr,
                       LOCALIZED("For older entries, add --cursor %s\n",
                                 "加上 --cursor %s 可查看更早的记录\n"),
                       json_string(page, "next", NULL));
}

static int run(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) query = cJSON_CreateObject();
    exchange_copy_text(invocation, "user", query);
    exchange_copy_text(invocation, "cursor", query);
    if (exchange_copy_number(invocation, "limit", query, error) < 0)
        return -STATUS_USAGE;
    g_autofree char *path = api_path_with_query("/admin/audit", query);
    g_autoptr(cJSON) page = exchange_send("GET", path, NULL, error);
    if (!page)
        return -1;
    invocation_print(invocation, page, print_page);
    return STATUS_SUCCESS;
}

static const struct option OPTIONS[] = {
    {"user", "NAME", {"Only the acts of this user", "只列出该用户的操作"}},
    {"limit", "N", {"How many to list; 50 by default", "列出的条数，默认为 50"}},
    {"cursor", "CURSOR", {"Go on where the last list ended", "从上一次列表的结尾继续"}},
    {0},
};

const struct command ADMIN_AUDIT_COMMAND = {
    .name = "admin audit",
    .arguments = "",
    .summary = {"Show the log of administrative acts", "显示管理操作的审计日志"},
    .options = OPTIONS,
    .run = run,
};
