#include "client/pool/exchange.h"

static void print_boards(const cJSON *answer)
{
    static const struct column COLUMNS[] = {
        {"rank", {"Rank", "名次"}},
        {"user", {"User", "用户"}},
        {"user_display_name", {"Name", "姓名"}},
        {"kernel_us", {"Time (us)", "耗时（微秒）"}},
        {"submitted_at", {"Submitted", "提交时间"}},
        {"job", {"Job", "作业"}},
        {0},
    };
    const cJSON *boards = json_member(answer, "items");
    if (cJSON_GetArraySize(boards) == 0)
        terminal_print(stdout, LOCALIZED("Nobody is ranked yet.\n", "还没有人上榜。\n"));
    const cJSON *board;
    cJSON_ArrayForEach (board, boards) {
        bool is_measured = g_str_equal(json_string(board, "timing", ""), "measured");
        terminal_print(stdout, "%s%s%s\n", board == boards->child ? "" : "\n",
                       json_string(board, "soc", ""),
                       is_measured ? LOCALIZED(", measured on a card", "，卡上实测")
                                   : LOCALIZED(", estimated by the CPU model", "，CPU 模型估算"));
        exchange_print_table(json_member(board, "entries"), COLUMNS);
        double total = json_number(board, "total", 0);
        if (total > cJSON_GetArraySize(json_member(board, "entries")))
            terminal_print(stdout,
                           LOCALIZED("%.0f are ranked. --limit shows up to 1000.\n",
                                     "共 %.0f 人上榜。用 --limit 最多可显示 1000 人。\n"),
                           total);
    }
}

static int run(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) query = cJSON_CreateObject();
    exchange_copy_text(invocation, "soc", query);
    exchange_copy_text(invocation, "limit", query);
    g_autofree char *path = api_path("/problems", invocation->arguments[0], "/leaderboards");
    g_autofree char *target = api_path_with_query(path, query);
    return exchange_show(invocation, "GET", target, NULL, print_boards, error);
}

static const struct option OPTIONS[] = {
    {"soc", "NAME", {"Only this chip's boards", "只显示此芯片的排行榜"}},
    {"limit", "N", {"Entries on each board; 50 by default", "每个榜单的条数，默认为 50"}},
    {0},
};

const struct command LEADERBOARD_COMMAND = {
    .name = "leaderboard",
    .arguments = "PROBLEM",
    .summary = {"Rank the fastest accepted kernels", "按耗时为已通过的核函数排名"},
    .options = OPTIONS,
    .run = run,
};
