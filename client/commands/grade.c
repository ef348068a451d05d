#include "client/jobs/batch.h"
#include "client/pool/exchange.h"
#include "client/terminal/interrupt.h"
#include "client/terminal/progress_bar.h"
#include "client/terminal/wording.h"
#include "common/cleanup.h"
#include "common/spreadsheet.h"

#define DEFAULT_OUTPUT "results.csv"

static const char *const COLUMNS[] = {"file",    "verdict", "score", "problem", "problem_version",
                                      "backend", "soc",     "id",    "message", "message_zh"};

static int write_sheet(FILE *file, const cJSON *rows)
{
    g_autoptr(GString) sheet = spreadsheet_new();
    for (size_t i = 0; i < G_N_ELEMENTS(COLUMNS); i++)
        spreadsheet_add_text(sheet, COLUMNS[i]);
    spreadsheet_end_row(sheet);
    const cJSON *row;
    cJSON_ArrayForEach (row, rows) {
        for (size_t i = 0; i < G_N_ELEMENTS(COLUMNS); i++)
            spreadsheet_add(sheet, json_member(row, COLUMNS[i]));
        spreadsheet_end_row(sheet);
    }
    return fputs(sheet->str, file) < 0 || fflush(file) != 0 ? -1 : 0;
}

static void print_summary(const cJSON *answer)
{
    g_autoptr(cJSON) counts = cJSON_CreateObject();
    const cJSON *item;
    cJSON_ArrayForEach (item, json_member(answer, "items")) {
        const char *verdict = json_string(item, "verdict", "");
        json_set(counts, verdict, cJSON_CreateNumber(json_number(counts, verdict, 0) + 1));
    }
    cJSON_ArrayForEach (item, counts)
        terminal_print(stdout, "%5d  %s\n", item->valueint, wording_of(item->string));
    terminal_print(stdout, LOCALIZED("The results are in %s.\n", "结果已写入 %s。\n"),
                   json_string(answer, "output", ""));
}

/* Returns how many of the rows have a verdict. */
static int finish_rows(cJSON *rows)
{
    int graded = 0;
    cJSON *row;
    cJSON_ArrayForEach (row, rows) {
        g_autofree char *label = batch_label(json_string(row, "file", ""));
        json_set_text(row, "file", label);
        graded += json_string(row, "verdict", NULL) != NULL;
    }
    return graded;
}

static int grade_rows(const struct invocation *invocation, cJSON *rows, struct message *error)
{
    g_autoptr(cJSON) options = cJSON_CreateObject();
    exchange_copy_text(invocation, "problem", options);
    exchange_copy_text(invocation, "soc", options);
    exchange_copy_text(invocation, "backend", options);
    interrupt_catch();
    int status = invocation_option(invocation, "local")
                     ? batch_grade_locally(invocation->arguments[0], options, rows, error)
                     : batch_grade_in_pool(invocation->arguments[0], options, rows, error);
    progress_bar_erase();
    return status;
}

static int run(const struct invocation *invocation, struct message *error)
{
    if (invocation_option(invocation, "local") && invocation_option(invocation, "backend"))
        return FAIL_USAGE(error, "--local runs on the CPU model. --backend needs a pool.",
                          "--local 在 CPU 模型上运行。--backend 需要资源池。");
    cJSON *rows = batch_list(invocation->arguments[0], error);
    if (!rows)
        return -STATUS_USAGE;
    g_autoptr(cJSON) answer = cJSON_CreateObject();
    json_set(answer, "items", rows);
    /* A file that cannot be written should show before the work, and earlier results must stay. */
    const char *output = invocation_option(invocation, "output") ?: DEFAULT_OUTPUT;
    g_autoptr(FILE) file = fopen(output, "wxe");
    if (!file)
        return FAIL_USAGE(error, "Cannot create %s: %s. Name a new file with --output.",
                          "无法创建 %s：%s。请用 --output 指定一个新文件。", output,
                          g_strerror(errno));

    int status = grade_rows(invocation, rows, error);
    if (finish_rows(rows) == 0) {
        remove(output);
        return -1;
    }
    if (write_sheet(file, rows) < 0)
        return FAIL(error, "Cannot write %s: %s", "无法写入 %s：%s", output, g_strerror(errno));
    if (status < 0) {
        terminal_print(stderr,
                       LOCALIZED("The results so far are in %s.\n", "已有的结果已写入 %s。\n"),
                       output);
        return -1;
    }
    json_set_text(answer, "output", output);
    invocation_print(invocation, answer, print_summary);
    return STATUS_SUCCESS;
}

static const struct option OPTIONS[] = {
    {"problem",
     "ID",
     {"The problem; by default each operator's name picks it", "题目，默认按各自的算子名选择"}},
    {"output",
     "FILE",
     {"A new CSV file; " DEFAULT_OUTPUT " by default", "新的 CSV 文件，默认为 " DEFAULT_OUTPUT}},
    {"backend", "cpu|npu", {"Run on the CPU model or on a card", "在 CPU 模型或 NPU 卡上运行"}},
    {"soc", "NAME", {"The chip, such as Ascend910B1", "芯片型号，如 Ascend910B1"}},
    {"local",
     NULL,
     {"Run on this machine's CPU model, with no server", "在本机的 CPU 模型上运行，无需服务器"}},
    {0},
};

const struct command GRADE_COMMAND = {
    .name = "grade",
    .arguments = "DIR",
    .summary = {"Grade each archive or project in a folder (staff)",
                "批量评测文件夹中的压缩包或工程（限教师和管理员）"},
    .options = OPTIONS,
    .run = run,
};
