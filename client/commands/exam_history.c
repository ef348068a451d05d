/* What staff have done to an exam, and taking it back. */
#include "client/exams/exam_change.h"
#include "client/exams/rows.h"

static const char COLLECTION[] = "/admin/exam-changes";

static char *path_of_history(const struct invocation *invocation)
{
    struct exam_change_query query = {.exam = invocation->arguments[0]};
    return api_path_with(COLLECTION, exam_change_query, &query);
}

static void print_history(struct exam_change_list changes)
{
    static const struct record_column COLUMNS[] = {
        COLUMN(change_row, change.id, "Change", "编号"),
        COLUMN(change_row, change.created_ms, "Made", "时间"),
        COLUMN(change_row, change.author, "By", "操作人"),
        COLUMN(change_row, change.user, "For", "学员"),
        COLUMN(change_row, change.user_display_name, "Name", "姓名"),
        COLUMN(change_row, change.undone_ms, "Undone", "撤销时间"),
        COLUMN(change_row, what, "What", "内容"),
        {0},
    };
    cleanup_list(change_row) rows = {0};
    FOR_EACH (change, changes) {
        g_autofree char *what = exam_change_describe(&change->terms);
        struct change_row row = {*change, what};
        LIST_ADD(rows, change_row_copy(&row));
    }
    columns_print(change_row, rows, COLUMNS);
}

static int show_history(const struct invocation *invocation, struct message *error)
{
    g_autofree char *path = path_of_history(invocation);
    cleanup_list(exam_change) changes = {0};
    int status = exchange_gather(invocation, exam_change, path, &changes, error);
    if (status == 0 && !invocation->wants_json)
        print_history(changes);
    return status;
}

/* Returns the number of the change that was named, or else of the newest that stands. */
static char *choose_change(const struct invocation *invocation, struct message *error)
{
    const char *named = invocation->arguments[1];
    g_autofree char *path = path_of_history(invocation);
    cleanup_list(exam_change) changes = {0};
    if (exchange_gather(NULL, exam_change, path, &changes, error) < 0)
        return NULL;
    FOR_EACH (change, changes) {
        g_autofree char *id = g_strdup_printf("%d", (int)change->id);
        if (named ? g_str_equal(id, named) : !change->undone_ms)
            return g_steal_pointer(&id);
    }
    MESSAGE_SET(error, "There is no such change to undo. `npuctl exam history %s` lists them.",
                "没有可撤销的修改。`npuctl exam history %s` 可列出全部修改。",
                invocation->arguments[0]);
    return NULL;
}

static void print_undone(const struct exam_change *change)
{
    g_autofree char *what = exam_change_describe(&change->terms);
    terminal_print(stdout, LOCALIZED("Change %d is undone (%s).\n", "已撤销修改 %d（%s）。\n"),
                   (int)change->id, what);
}

static int undo(const struct invocation *invocation, struct message *error)
{
    g_autofree char *id = choose_change(invocation, error);
    if (!id)
        return -1;
    g_autofree char *path = api_path(COLLECTION, id, "/undo");
    int goes_on = exam_change_confirm(invocation, "POST", path, NULL, error);
    if (goes_on <= 0)
        return goes_on;
    return exchange_tell(invocation, exam_change, "POST", path, NULL, print_undone, error);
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
