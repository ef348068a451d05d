#include <fcntl.h>
#include <string.h>

#include "client/command_line/output.h"
#include "client/pool/exchange.h"
#include "common/cleanup.h"
#include "common/protocol/exams/group.h"
#include "common/record/spreadsheet.h"

enum {
    STATUS_UNKNOWN_ENCODING = 415,
};

static const struct record_column COLUMNS[] = {
    COLUMN(roster_row, name, "User", "用户名"),
    COLUMN(roster_row, student_number, "Student number", "学号"),
    COLUMN(roster_row, display_name, "Name", "姓名"),
    COLUMN(roster_row, group, "Group", "用户组"),
    COLUMN(roster_row, url, "Sign-in link", "登录链接"),
    {0},
};

static bool has_links(const struct roster *roster)
{
    FOR_EACH (row, roster->rows)
        if (row->url)
            return true;
    return false;
}

static void print_roster(const struct roster *roster)
{
    columns_print(roster_row, roster->rows, COLUMNS);
    terminal_print(stdout, "\n");
    FOR_EACH (row, roster->rows)
        if (row->action == ROSTER_FAULT)
            terminal_print(stdout, LOCALIZED("Row %d: %s\n", "第 %d 行：%s\n"), (int)row->row,
                           phrase_localized(&row->message));
    FOR_EACH (column, roster->ignored_columns)
        terminal_print(stdout,
                       LOCALIZED("Column %s (%s) was passed over.\n", "未读取 %s 列（%s）。\n"),
                       column->column, column->heading ?: LOCALIZED("no heading", "无表头"));
    terminal_print(stdout,
                   LOCALIZED("New: %d. Already here: %d. Faults: %d. Read as %s.\n",
                             "新建 %d 人，已存在 %d 人，%d 行有问题。按 %s 编码读取。\n"),
                   (int)roster->created, (int)roster->existing, (int)roster->faults,
                   roster->encoding);
    if (roster->dry_run)
        terminal_print(stdout, LOCALIZED("This was a dry run: nothing has changed.\n",
                                         "这只是预览，未做任何改动。\n"));
    else if (!has_links(roster))
        terminal_print(stdout,
                       LOCALIZED("No link was made, since nobody is new. --new-links makes them.\n",
                                 "没有新学员，因此未生成登录链接。可用 --new-links 重新生成。\n"));
}

static int save_links(const struct roster *roster, const char *file, struct message *error)
{
    g_autoptr(GString) sheet = spreadsheet_new();
    for (const struct record_column *column = COLUMNS; column->heading.en; column++)
        spreadsheet_add_text(sheet, phrase_localized(&column->heading));
    spreadsheet_end_row(sheet);
    FOR_EACH (row, roster->rows) {
        spreadsheet_add_record(sheet, roster_row_type(), row, COLUMNS);
        spreadsheet_end_row(sheet);
    }
    return output_save(file, sheet->str, error);
}

static struct roster *send_roster(const struct roster_query *query, int fd, struct message *error)
{
    g_autofree char *path = api_path_with("/admin/roster", roster_query, query);
    struct http_request request = {.path = path, .upload_fd = &fd};
    g_auto(http_response) response = {0};
    g_autoptr(Api) api = api_open(error);
    if (api && api_send(api, &request, &response, error) == 0)
        return roster_from_json(response.json);
    if (response.status == STATUS_UNKNOWN_ENCODING) {
        g_strlcat(error->en, " Use --encoding for that.", MESSAGE_CAPACITY);
        g_strlcat(error->zh, "编码用 --encoding 指定。", MESSAGE_CAPACITY);
    }
    return NULL;
}

/* Links are shown once, so their file must be writable, and must not hold the roster or others. */
static int check_output(const char *file, struct message *error)
{
    g_autofree char *folder = g_path_get_dirname(file);
    if (g_file_test(file, G_FILE_TEST_EXISTS))
        return FAIL(error, "%s exists. Name a new file for the links.",
                    "%s 已存在。请为链接另选文件名。", file);
    if (access(folder, W_OK) < 0)
        return FAIL(error, "Cannot write in %s: %s.", "无法写入 %s：%s。", folder, strerror(errno));
    return 0;
}

static int run(const struct invocation *invocation, struct message *error)
{
    const char *source = invocation->arguments[0];
    cleanup_record(roster_query) query = roster_query_new();
    int status = invocation_fill(invocation, roster_query, query, error);
    if (status < 0)
        return status;
    const char *file = query->dry_run ? NULL : invocation_option(invocation, "output");
    if (file && check_output(file, error) < 0)
        return -STATUS_USAGE;
    cleanup_fd int fd =
        g_file_test(source, G_FILE_TEST_IS_REGULAR) ? open(source, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return FAIL_USAGE(error, "%s is not a file that can be read.", "%s 不是可读取的文件。",
                          source);

    cleanup_record(roster) roster = send_roster(query, fd, error);
    if (!roster)
        return -1;
    status = file ? save_links(roster, file, error) : 0;
    if (status < 0)
        return status;
    invocation_show(invocation, roster, roster, print_roster);
    return roster->faults > 0 ? STATUS_JOB_FAILED : STATUS_SUCCESS;
}

static const struct option OPTIONS[] = {
    {"dry-run", NULL, {"Show what it would do, and every fault", "只预览，并列出所有问题"}},
    {"group", "NAME", {"A group that all of them join", "所有学员都加入的用户组"}},
    {"output", "FILE", {"Save the sign-in links as CSV", "把登录链接保存为 CSV"}},
    {"hours", "H", {"How long the links last; a week by default", "链接的有效小时数，默认一周"}},
    {"new-links", NULL, {"Give existing learners a new link too", "为已有的学员也生成新链接"}},
    {"encoding",
     "NAME",
     {"If it is not Unicode, GBK or Windows-1252",
      "文件不是 Unicode、GBK 或 Windows-1252 时的编码"}},
    {0},
};

const struct command ROSTER_IMPORT_COMMAND = {
    .name = "roster import",
    .arguments = "FILE",
    .summary = {"Make learners and their sign-in links from a CSV file",
                "从 CSV 文件导入学员并生成登录链接"},
    .options = OPTIONS,
    .run = run,
};
