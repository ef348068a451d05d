#include "common/protocol/exams/leaderboard.h"
#include "client/pool/exchange.h"

static void print_boards(struct leaderboard_list boards)
{
    static const struct record_column COLUMNS[] = {
        COLUMN(leaderboard_entry, rank, "Rank", "名次"),
        COLUMN(leaderboard_entry, user, "User", "用户"),
        COLUMN(leaderboard_entry, user_display_name, "Name", "姓名"),
        COLUMN(leaderboard_entry, kernel_us, "Time (us)", "耗时（微秒）"),
        COLUMN(leaderboard_entry, submitted_ms, "Submitted", "提交时间"),
        COLUMN(leaderboard_entry, job, "Job", "作业"),
        {0},
    };
    if (boards.count == 0)
        terminal_print(stdout, LOCALIZED("Nobody is ranked yet.\n", "还没有人上榜。\n"));
    FOR_EACH (board, boards) {
        bool is_measured = board->timing == TIMING_MEASURED;
        terminal_print(stdout, "%s%s%s\n", board == boards.items[0] ? "" : "\n", board->soc,
                       is_measured ? LOCALIZED(", measured on a card", "，卡上实测")
                                   : LOCALIZED(", estimated by the CPU model", "，CPU 模型估算"));
        columns_print(leaderboard_entry, board->entries, COLUMNS);
        if (board->total > (int64_t)board->entries.count)
            terminal_print(stdout,
                           LOCALIZED("%d are ranked. --limit shows up to 1000.\n",
                                     "共 %d 人上榜。用 --limit 最多可显示 1000 人。\n"),
                           (int)board->total);
    }
}

static int run(const struct invocation *invocation, struct message *error)
{
    cleanup_record(leaderboard_query) query = leaderboard_query_new();
    int status = invocation_fill(invocation, leaderboard_query, query, error);
    if (status < 0)
        return status;
    g_autofree char *path = api_path("/problems", invocation->arguments[0], "/leaderboards");
    g_autofree char *target = api_path_with(path, leaderboard_query, query);
    cleanup_list(leaderboard) boards = {0};
    status = exchange_gather(invocation, leaderboard, target, &boards, error);
    if (status == 0 && !invocation->wants_json)
        print_boards(boards);
    return status;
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
