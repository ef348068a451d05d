#include "client/command_line/invocation.h"
#include "client/jobs/batch.h"
#include "client/terminal/interrupt.h"
#include "client/terminal/progress_bar.h"
#include "common/cleanup.h"
#include "common/record/spreadsheet.h"

#define DEFAULT_OUTPUT "results.csv"

/* The sheet has a column for each member of an entry, but for its job's state. */
static bool is_column(const struct field *field)
{
    return field->offset != offsetof(struct graded_entry, state);
}

static int write_sheet(FILE *file, struct graded_entry_list entries)
{
    g_autoptr(GString) sheet = spreadsheet_new();
    FOR_EACH_FIELD (field, graded_entry_type())
        if (is_column(field))
            spreadsheet_add_text(sheet, field->name);
    spreadsheet_end_row(sheet);
    FOR_EACH (entry, entries) {
        FOR_EACH_FIELD (field, graded_entry_type()) {
            g_autoptr(cJSON) value = field_to_json(field, entry);
            if (is_column(field))
                spreadsheet_add(sheet, value);
        }
        spreadsheet_end_row(sheet);
    }
    return fputs(sheet->str, file) < 0 || fflush(file) != 0 ? -1 : 0;
}

static void print_summary(const struct grade_answer *answer)
{
    int counts[VERDICT_COUNT] = {0};
    FOR_EACH (entry, answer->items)
        counts[entry->verdict]++;
    for (enum verdict verdict = VERDICT_NONE; verdict < VERDICT_COUNT; verdict++)
        if (counts[verdict] > 0)
            terminal_print(stdout, "%5d  %s\n", counts[verdict], verdict_word(verdict));
    terminal_print(stdout, LOCALIZED("The results are in %s.\n", "结果已写入 %s。\n"),
                   answer->output);
}

/* Returns how many of them have a verdict. */
static int finish_entries(struct graded_entry_list entries)
{
    int graded = 0;
    FOR_EACH (entry, entries) {
        g_autofree char *label = batch_label(entry->file);
        text_set(&entry->file, label);
        graded += entry->verdict != VERDICT_NONE;
    }
    return graded;
}

static int grade_entries(const struct invocation *invocation, struct graded_entry_list entries,
                         struct message *error)
{
    cleanup_record(job_options) options = job_options_new();
    if (invocation_fill(invocation, job_options, options, error) < 0)
        return -1;
    interrupt_catch();
    int status = invocation_option(invocation, "local")
                     ? batch_grade_locally(invocation->arguments[0], options, entries, error)
                     : batch_grade_in_pool(invocation->arguments[0], options, entries, error);
    progress_bar_erase();
    return status;
}

static int run(const struct invocation *invocation, struct message *error)
{
    if (invocation_option(invocation, "local") && invocation_option(invocation, "backend"))
        return FAIL_USAGE(error, "--local runs on the CPU model. --backend needs a pool.",
                          "--local 在 CPU 模型上运行。--backend 需要资源池。");
    cleanup_list(graded_entry) entries = {0};
    if (batch_list(invocation->arguments[0], &entries, error) < 0)
        return -STATUS_USAGE;
    /* A file that cannot be written should show before the work, and earlier results must stay. */
    const char *output = invocation_option(invocation, "output") ?: DEFAULT_OUTPUT;
    g_autoptr(FILE) file = fopen(output, "wxe");
    if (!file)
        return FAIL_USAGE(error, "Cannot create %s: %s. Name a new file with --output.",
                          "无法创建 %s：%s。请用 --output 指定一个新文件。", output,
                          g_strerror(errno));

    int status = grade_entries(invocation, entries, error);
    if (finish_entries(entries) == 0) {
        remove(output);
        return -1;
    }
    if (write_sheet(file, entries) < 0)
        return FAIL(error, "Cannot write %s: %s", "无法写入 %s：%s", output, g_strerror(errno));
    if (status < 0) {
        terminal_print(stderr,
                       LOCALIZED("The results so far are in %s.\n", "已有的结果已写入 %s。\n"),
                       output);
        return -1;
    }
    struct grade_answer answer = {entries, output};
    invocation_show(invocation, grade_answer, &answer, print_summary);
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
