#include "client/pool/exchange.h"
#include "common/protocol/accounts/audit.h"

static void print_page(const struct audit_page *page)
{
    static const struct record_column COLUMNS[] = {
        COLUMN(audit_entry, created_ms, "Time", "时间"),
        COLUMN(audit_entry, user, "User", "用户"),
        COLUMN(audit_entry, address, "From", "来源"),
        COLUMN(audit_entry, status, "Status", "状态"),
        COLUMN(audit_entry, method, "Method", "方法"),
        COLUMN(audit_entry, path, "Path", "路径"),
        COLUMN(audit_entry, details, "Details", "详情"),
        {0},
    };
    columns_print(audit_entry, page->entries, COLUMNS);
    if (page->next)
        terminal_print(stderr,
                       LOCALIZED("For older entries, add --cursor %s\n",
                                 "加上 --cursor %s 可查看更早的记录\n"),
                       page->next);
}

static int run(const struct invocation *invocation, struct message *error)
{
    cleanup_record(audit_query) query = audit_query_new();
    int status = invocation_fill(invocation, audit_query, query, error);
    if (status < 0)
        return status;
    g_autofree char *path = api_path_with("/admin/audit", audit_query, query);
    return exchange_tell(invocation, audit_page, "GET", path, NULL, print_page, error);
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
