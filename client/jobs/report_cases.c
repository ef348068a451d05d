#include "client/jobs/report_cases.h"

#include <math.h>
#include <string.h>

#include "client/terminal/table.h"
#include "client/terminal/wording.h"
#include "common/protocol/faults.h"

enum {
    /* One fault usually fails many cases alike. --json has them all. */
    EXPLAINED_CASE_LIMIT = 3,
};

static void append_value(GString *text, double value)
{
    bool is_whole = value == trunc(value) && fabs(value) <= 0x1p53;
    g_string_append_printf(text, is_whole ? "%.0f" : "%.8g", value);
}

static void add_value(struct table *table, double value)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_value(text, value);
    table_add(table, "%s", text->str);
}

static void add_count(struct table *table, struct maybe_integer count)
{
    if (count.is_set)
        add_value(table, (double)count.value);
    else
        table_add(table, "-");
}

static void add_mismatch(struct table *table, const struct mismatch_report *mismatch)
{
    g_autoptr(GString) position = g_string_new(NULL);
    FOR_EACH (index, mismatch->position)
        g_string_append_printf(position, "%s%" G_GINT64_FORMAT, position->len ? ", " : "", index);
    g_autoptr(GString) inputs = g_string_new(NULL);
    const cJSON *input;
    cJSON_ArrayForEach (input, mismatch->inputs) {
        g_string_append_printf(inputs, "%s%s=", inputs->len ? ", " : "", input->string ?: "");
        append_value(inputs, value_from_json(input));
    }
    table_add(table, "%s", mismatch->output);
    add_value(table, (double)mismatch->index);
    table_add(table, position->len ? "[%s]" : "-%s", position->str);
    table_add(table, "%s", inputs->len ? inputs->str : "-");
    add_value(table, mismatch->expected);
    add_value(table, mismatch->actual);
}

static void add_mismatches(struct table *table, const char *label,
                           struct mismatch_report_list mismatches)
{
    FOR_EACH (mismatch, mismatches) {
        table_add(table, "%s", mismatch == mismatches.items[0] ? label : "");
        add_mismatch(table, mismatch);
    }
}

static void print_mismatches(const struct mismatches *mismatches)
{
    static const struct phrase HEADINGS[] = {
        {"Mismatch", "不一致"}, {"Output", "输出"},     {"Index", "下标"},    {"Position", "位置"},
        {"Input", "输入"},      {"Expected", "期望值"}, {"Actual", "实际值"},
    };
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    add_mismatches(table, LOCALIZED("first", "最先"), mismatches->first);
    add_mismatches(table, LOCALIZED("worst", "最严重"), mismatches->worst);
    table_print(table, stdout, "  ");
}

/* Returns whether the case had anything to add to the job's own message. */
static bool explain_case(const struct job_document *job, const struct case_result *result)
{
    bool has_mismatches = result->mismatches && result->mismatches->first.count > 0;
    const char *message = phrase_localized(&result->message);
    bool is_news = !strstr(phrase_localized(&job->summary.message), message) &&
                   !faults_explain_case(job->report.findings, result);
    if (!has_mismatches && !is_news)
        return false;
    terminal_print(stdout, LOCALIZED("\nCase %s: %s\n", "\n用例 %s：%s\n"), result->name,
                   is_news ? message : verdict_word(result->verdict));
    if (has_mismatches)
        print_mismatches(result->mismatches);
    return true;
}

static void add_case(struct table *table, const struct case_result *result)
{
    table_add(table, "%s%s", result->name,
              result->hidden ? LOCALIZED(" (hidden)", "（隐藏）") : "");
    table_add(table, "%s", result->verdict ? verdict_word(result->verdict) : "-");
    add_count(table, result->elements);
    add_count(table, result->mismatched);
    add_count(table, result->blocks);
    double kernel_us = wording_hundredths(result->kernel_us.value);
    const char *timing = timing_word(result->timing);
    if (!result->kernel_us.is_set)
        table_add(table, "-");
    else if (result->spread)
        table_add(table, "%.2f µs %s (%.2f–%.2f)", kernel_us, timing,
                  wording_hundredths(result->spread->min_us),
                  wording_hundredths(result->spread->max_us));
    else
        table_add(table, "%.2f µs %s", kernel_us, timing);
}

void report_cases_print(const struct job_document *job)
{
    static const struct phrase HEADINGS[] = {
        {"Case", "用例"},         {"Verdict", "结果"},    {"Elements", "元素数"},
        {"Mismatched", "不一致"}, {"Blocks", "Block 数"}, {"Kernel time", "核函数耗时"},
    };
    struct case_result_list cases = job->report.cases;
    if (cases.count == 0)
        return;
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    FOR_EACH (result, cases)
        add_case(table, result);
    terminal_print(stdout, "\n");
    table_print(table, stdout, "");

    int explained = 0;
    FOR_EACH (result, cases)
        if (explained < EXPLAINED_CASE_LIMIT && explain_case(job, result))
            explained++;
}
