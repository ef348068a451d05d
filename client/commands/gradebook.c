#include "common/protocol/exams/gradebook.h"
#include "client/command_line/output.h"
#include "client/pool/exchange.h"

static void print_gradebook(const struct gradebook *gradebook)
{
    static const struct record_column LEARNERS[] = {
        COLUMN(standing, name, "User", "用户"),
        COLUMN(standing, display_name, "Name", "姓名"),
        COLUMN(standing, score, "Score", "得分"),
        COLUMN(standing, passed, "Passed", "已通过"),
        COLUMN(standing, certificate, "Certificate", "证书编号"),
        COLUMN(standing, revoked_certificate, "Revoked", "已撤销的证书"),
        {0},
    };
    static const struct record_column PROBLEMS[] = {
        COLUMN(problem_tally, problem, "Problem", "题目"),
        COLUMN(problem_tally, attempted, "Tried by", "提交人数"),
        COLUMN(problem_tally, passed, "Solved by", "通过人数"),
        COLUMN(problem_tally, attempts, "Attempts", "提交次数"),
        {0},
    };
    static const struct record_column FINDINGS[] = {
        COLUMN(finding_tally, kind, "Finding", "常见问题"),
        COLUMN(finding_tally, learners, "Learners", "人数"),
        COLUMN(finding_tally, jobs, "Attempts", "提交次数"),
        {0},
    };
    columns_print(standing, gradebook->learners, LEARNERS);
    terminal_print(stdout, "\n");
    columns_print(problem_tally, gradebook->problems, PROBLEMS);
    if (gradebook->findings.count > 0) {
        terminal_print(stdout, "\n");
        columns_print(finding_tally, gradebook->findings, FINDINGS);
    }
    const struct gradebook_summary *summary = gradebook->summary;
    terminal_print(stdout,
                   LOCALIZED("\nLearners: %d. Attempted: %d. Passed: %d.\n",
                             "\n共 %d 人，%d 人已提交，%d 人通过。\n"),
                   (int)summary->learners, (int)summary->attempted, (int)summary->passed);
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
    struct gradebook_query query = {LOCALIZED("en", "zh"),
                                    g_date_time_get_utc_offset(now) / G_TIME_SPAN_MINUTE};
    g_autofree char *address = api_path("/admin/exams", exam, "/gradebook.csv");
    g_autofree char *path = api_path_with(address, gradebook_query, &query);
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
    return exchange_tell(invocation, gradebook, "GET", path, NULL, print_gradebook, error);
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
