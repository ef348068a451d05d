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

/* A value is a number, a string such as "nan", or absent. */
static void append_value(GString *text, const cJSON *value)
{
    double number = cJSON_GetNumberValue(value);
    if (isnan(number))
        g_string_append(text, cJSON_GetStringValue(value) ?: "-");
    else if (number == trunc(number) && fabs(number) <= 0x1p53)
        g_string_append_printf(text, "%.0f", number);
    else
        g_string_append_printf(text, "%.8g", number);
}

/* Adds a value, an array as "[1, 2]", or an object as "x=1, y=2". */
static void add_member(struct table *table, const cJSON *object, const char *key)
{
    const cJSON *value = json_member(object, key);
    g_autoptr(GString) text = g_string_new(NULL);
    if (cJSON_GetArraySize(value) == 0)
        append_value(text, value);
    const cJSON *item;
    cJSON_ArrayForEach (item, value) {
        if (item != value->child)
            g_string_append(text, ", ");
        if (item->string)
            g_string_append_printf(text, "%s=", item->string);
        append_value(text, item);
    }
    table_add(table, cJSON_IsArray(value) && cJSON_GetArraySize(value) > 0 ? "[%s]" : "%s",
              text->str);
}

static void add_mismatches(struct table *table, const char *label, const cJSON *mismatches)
{
    static const char *const KEYS[] = {"output", "index",    "position",
                                       "inputs", "expected", "actual"};
    const cJSON *mismatch;
    cJSON_ArrayForEach (mismatch, mismatches) {
        table_add(table, "%s", mismatch == mismatches->child ? label : "");
        for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
            add_member(table, mismatch, KEYS[i]);
    }
}

static void print_mismatches(const cJSON *mismatches)
{
    static const struct phrase HEADINGS[] = {
        {"Mismatch", "不一致"}, {"Output", "输出"},     {"Index", "下标"},    {"Position", "位置"},
        {"Input", "输入"},      {"Expected", "期望值"}, {"Actual", "实际值"},
    };
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    add_mismatches(table, LOCALIZED("first", "最先"), json_member(mismatches, "first"));
    add_mismatches(table, LOCALIZED("worst", "最严重"), json_member(mismatches, "worst"));
    table_print(table, stdout, "  ");
}

/* Returns whether the case had anything to add to the job's own message. */
static bool explain_case(const cJSON *job, const cJSON *result)
{
    const cJSON *mismatches = json_member(result, "mismatches");
    bool has_mismatches = cJSON_GetArraySize(json_member(mismatches, "first")) > 0;
    const char *message = member_localized(result, "message");
    bool is_news =
        !strstr(member_localized(job, "message"), message) && !faults_explain_case(job, result);
    if (!has_mismatches && !is_news)
        return false;
    terminal_print(stdout, LOCALIZED("\nCase %s: %s\n", "\n用例 %s：%s\n"),
                   json_string(result, "name", ""), is_news ? message : wording_of_outcome(result));
    if (has_mismatches)
        print_mismatches(mismatches);
    return true;
}

static void add_case(struct table *table, const cJSON *result)
{
    table_add(table, "%s%s", json_string(result, "name", ""),
              json_is_true(result, "hidden") ? LOCALIZED(" (hidden)", "（隐藏）") : "");
    table_add(table, "%s", wording_of_outcome(result));
    add_member(table, result, "elements");
    add_member(table, result, "mismatched");
    add_member(table, result, "blocks");
    double kernel_us = wording_hundredths(json_number(result, "kernel_us", NAN));
    const char *timing = wording_of(json_string(result, "timing", ""));
    const cJSON *spread = json_member(result, "spread");
    if (isnan(kernel_us))
        table_add(table, "-");
    else if (spread)
        table_add(table, "%.2f µs %s (%.2f–%.2f)", kernel_us, timing,
                  wording_hundredths(json_number(spread, "min_us", 0)),
                  wording_hundredths(json_number(spread, "max_us", 0)));
    else
        table_add(table, "%.2f µs %s", kernel_us, timing);
}

void report_cases_print(const cJSON *job)
{
    static const struct phrase HEADINGS[] = {
        {"Case", "用例"},         {"Verdict", "结果"},    {"Elements", "元素数"},
        {"Mismatched", "不一致"}, {"Blocks", "Block 数"}, {"Kernel time", "核函数耗时"},
    };
    const cJSON *cases = json_member(job, "cases");
    if (cJSON_GetArraySize(cases) == 0)
        return;
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    const cJSON *result;
    cJSON_ArrayForEach (result, cases)
        add_case(table, result);
    terminal_print(stdout, "\n");
    table_print(table, stdout, "");

    int explained = 0;
    cJSON_ArrayForEach (result, cases)
        if (explained < EXPLAINED_CASE_LIMIT && explain_case(job, result))
            explained++;
}
