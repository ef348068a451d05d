#include "client/command_line/output.h"
#include "client/pool/exchange.h"

static void print_gradebook(const cJSON *gradebook)
{
    static const struct column LEARNERS[] = {
        {"name", {"User", "用户"}},
        {"display_name", {"Name", "姓名"}},
        {"score", {"Score", "得分"}},
        {"passed", {"Passed", "已通过"}},
        {"certificate", {"Certificate", "证书编号"}},
        {"revoked_certificate", {"Revoked", "已撤销的证书"}},
        {0},
    };
    static const struct column PROBLEMS[] = {
        {"problem", {"Problem", "题目"}},
        {"attempted", {"Tried by", "提交人数"}},
        {"passed", {"Solved by", "通过人数"}},
        {"attempts", {"Attempts", "提交次数"}},
        {0},
    };
    static const struct column FINDINGS[] = {
        {"kind", {"Finding", "常见问题"}},
        {"learners", {"Learners", "人数"}},
        {"jobs", {"Attempts", "提交次数"}},
        {0},
    };
    exchange_print_table(json_member(gradebook, "learners"), LEARNERS);
    terminal_print(stdout, "\n");
    exchange_print_table(json_member(gradebook, "problems"), PROBLEMS);
    if (cJSON_GetArraySize(json_member(gradebook, "findings")) > 0) {
        terminal_print(stdout, "\n");
        exchange_print_table(json_member(gradebook, "findings"), FINDINGS);
    }
    const cJSON *summary = json_member(gradebook, "summary");
    terminal_print(stdout,
                   LOCALIZED("\nLearners: %.0f. Attempted: %.0f. Passed: %.0f.\n",
                             "\n共 %.0f 人，%.0f 人已提交，%.0f 人通过。\n"),
                   json_number(summary, "learners", 0), json_number(summary, "attempted", 0),
                   json_number(summary, "passed", 0));
}

static int append(const char *bytes, size_t length, void *sheet,
                  struct message *error G_GNUC_UNUSED)
{
    g_string_append_len(sheet, bytes, (gssize)length);
    return 0;
}

static int export_sheet(const char *exam, const char *file, struct message *error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *suffix =
        g_strdup_printf("/gradebook.csv?lang=%s&utc_offset_minutes=%d", LOCALIZED("en", "zh"),
                        (int)(g_date_time_get_utc_offset(now) / G_TIME_SPAN_MINUTE));
    g_autofree char *path = api_path("/admin/exams", exam, suffix);
    g_autoptr(GString) sheet = g_string_new(NULL);
    struct http_request request = {.path = path, .on_data = append, .context = sheet};
    g_auto(http_response) response = {0};
    g_autoptr(Api) api = api_open(error);
    if (!api || api_send(api, &request, &response, error) < 0)
        return -1;
    return output_save(file, sheet->str, error);
}

static int run(const struct invocation *invocation, struct message *error)
{
    const char *exam = invocation->arguments[0];
    const char *file = invocation_option(invocation, "output");
    int status = file ? export_sheet(exam, file, error) : 0;
    if (status < 0)
        return status;
    g_autofree char *path = api_path("/admin/exams", exam, "/gradebook");
    return exchange_show(invocation, "GET", path, NULL, print_gradebook, error);
}

static const struct option OPTIONS[] = {
    {"output", "FILE", {"Also save it as CSV for Excel", "同时保存为 Excel 可打开的 CSV"}},
    {0},
};

const struct command GRADEBOOK_COMMAND = {
    .name = "gradebook",
    .arguments = "EXAM",
    .summary = {"Show everybody's results in an exam", "查看考试的成绩册"},
    .options = OPTIONS,
    .run = run,
};
