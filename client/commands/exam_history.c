/* What staff have done to an exam, and taking it back. */
#include "client/exams/exam_change.h"

static const char COLLECTION[] = "/admin/exam-changes";

static char *path_of_history(const struct invocation *invocation)
{
    g_autoptr(cJSON) query = cJSON_CreateObject();
    json_set_text(query, "exam", invocation->arguments[0]);
    return api_path_with_query(COLLECTION, query);
}

static void print_history(const cJSON *page)
{
    static const struct column COLUMNS[] = {
        {"id", {"Change", "编号"}},
        {"created_at", {"Made", "时间"}},
        {"author", {"By", "操作人"}},
        {"user", {"For", "学员"}},
        {"user_display_name", {"Name", "姓名"}},
        {"undone_at", {"Undone", "撤销时间"}},
        {"what", {"What", "内容"}},
        {0},
    };
    g_autoptr(cJSON) changes = cJSON_Duplicate(json_member(page, "items"), true);
    cJSON *change;
    cJSON_ArrayForEach (change, changes) {
        g_autofree char *what = exam_change_describe(change);
        json_set_text(change, "what", what);
    }
    exchange_print_table(changes, COLUMNS);
}

static int show_history(const struct invocation *invocation, struct message *error)
{
    g_autofree char *path = path_of_history(invocation);
    return exchange_show(invocation, "GET", path, NULL, print_history, error);
}

/* Returns the number of the change that was named, or else of the newest that stands. */
static char *choose_change(const struct invocation *invocation, struct message *error)
{
    const char *named = invocation->arguments[1];
    g_autofree char *path = path_of_history(invocation);
    g_autoptr(cJSON) page = exchange_send("GET", path, NULL, error);
    if (!page)
        return NULL;
    const cJSON *change;
    cJSON_ArrayForEach (change, json_member(page, "items")) {
        g_autofree char *id = json_print(json_member(change, "id"));
        if (named ? g_str_equal(id, named) : !json_string(change, "undone_at", NULL))
            return g_steal_pointer(&id);
    }
    MESSAGE_SET(error, "There is no such change to undo. `npuctl exam history %s` lists them.",
                "没有可撤销的修改。`npuctl exam history %s` 可列出全部修改。",
                invocation->arguments[0]);
    return NULL;
}

static void print_undone(const cJSON *change)
{
    g_autofree char *what = exam_change_describe(change);
    terminal_print(stdout, LOCALIZED("Change %.0f is undone (%s).\n", "已撤销修改 %.0f（%s）。\n"),
                   json_number(change, "id", 0), what);
}

static int undo(const struct invocation *invocation, struct message *error)
{
    g_autofree char *id = choose_change(invocation, error);
    if (!id)
        return -1;
    g_autofree char *path = api_path(COLLECTION, id, "/undo");
    return exam_change_send(invocation, "POST", path, NULL, print_undone, error);
}

const struct command EXAM_HISTORY_COMMAND = {
    .name = "exam history",
    .arguments = "EXAM",
    .summary = {"List the changes to an exam", "列出考试的修改记录"},
    .run = show_history,
};

const struct command EXAM_UNDO_COMMAND = {
    .name = "exam undo",
    .arguments = "EXAM [CHANGE]",
    .summary = {"Undo a change to an exam, by default the last",
                "撤销对考试的修改，默认为最近一次"},
    .options = EFFECTS_OPTIONS,
    .run = undo,
};
