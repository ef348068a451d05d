#include "client/jobs/report_profile.h"

#include <math.h>

#include "client/terminal/table.h"
#include "client/terminal/wording.h"

enum {
    BAR_CELLS = 20,
};

cJSON *report_profile_find(const cJSON *job, const char *name)
{
    cJSON *found = NULL, *result;
    cJSON_ArrayForEach (result, json_member(job, "cases")) {
        if (json_member(result, "profile") &&
            (!name || g_str_equal(name, json_string(result, "name", ""))) &&
            json_number(result, "kernel_us", 0) > json_number(found, "kernel_us", -1))
            found = result;
    }
    return found;
}

static const char *work_of(const char *pipe)
{
    static const struct {
        const char *pipe;
        struct phrase work;
    } WORK[] = {
        {"S", {"set-up and scalar code", "启动与标量代码"}},
        {"V", {"vector arithmetic", "矢量计算"}},
        {"M", {"matrix arithmetic", "矩阵计算"}},
        {"MTE1", {"L1 to L0", "L1 到 L0 的搬运"}},
        {"MTE2", {"loads", "搬入"}},
        {"MTE3", {"stores", "搬出"}},
        {"FIX", {"matrix results", "矩阵结果搬出"}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(WORK); i++)
        if (g_str_equal(pipe, WORK[i].pipe))
            return phrase_localized(&WORK[i].work);
    return "";
}

static void print_pipes(const cJSON *pipes)
{
    static const struct phrase HEADINGS[] = {
        {"Core", "核"}, {"Pipe", "流水"}, {"Work", "工作"}, {"Busy", "忙碌时间"}, {"Share", "占比"},
    };
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    const cJSON *pipe;
    cJSON_ArrayForEach (pipe, pipes) {
        double share = wording_hundredths(json_number(pipe, "share", 0));
        g_autofree char *bar = g_strnfill(lround(CLAMP(share, 0, 1) * BAR_CELLS), '#');
        table_add(table, "%s", json_string(pipe, "core", ""));
        table_add(table, "%s", json_string(pipe, "pipe", ""));
        table_add(table, "%s", work_of(json_string(pipe, "pipe", "")));
        table_add(table, "%.2f µs", wording_hundredths(json_number(pipe, "busy_us", 0)));
        table_add(table, "%3.0f%% %s", share * 100, bar);
    }
    terminal_print(stdout, "\n");
    table_print(table, stdout, "");
}

static void print_lines(const cJSON *lines)
{
    static const struct phrase HEADINGS[] = {
        {"Busy", "忙碌时间"}, {"Pipe", "流水"}, {"Operation", "操作"},
        {"Calls", "次数"},    {"Line", "位置"}, {"Source", "源码"},
    };
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    const cJSON *line;
    cJSON_ArrayForEach (line, lines) {
        g_autofree char *source = g_strdup(json_string(line, "source", ""));
        table_add(table, "%.2f µs", wording_hundredths(json_number(line, "busy_us", 0)));
        table_add(table, "%s", json_string(line, "pipe", ""));
        table_add(table, "%s", json_string(line, "operation", ""));
        table_add(table, "%.0f", json_number(line, "calls", 0));
        table_add(table, "%s:%d", json_string(line, "file", ""),
                  (int)json_integer(line, "line", 0));
        table_add(table, "%s", g_strstrip(source));
    }
    terminal_print(stdout, LOCALIZED("\nCostliest lines (time on an average core, calls on all):\n",
                                     "\n耗时最多的行（时间为各核平均值，次数为各核总和）：\n"));
    table_print(table, stdout, "");
}

void report_profile_print(const cJSON *result)
{
    const cJSON *profile = json_member(result, "profile");
    terminal_print(stdout, LOCALIZED("Case %s: %.2f µs %s\n", "用例 %s：%.2f µs（%s）\n"),
                   json_string(result, "name", ""),
                   wording_hundredths(json_number(result, "kernel_us", 0)),
                   wording_of(json_string(result, "timing", "")));
    double bound_us = json_number(profile, "memory_bound_us", NAN);
    if (!isnan(bound_us)) {
        double bytes = CLAMP(json_number(profile, "moved_bytes", 0), 0, 0x1p62);
        g_autofree char *size = g_format_size_full((guint64)bytes, G_FORMAT_SIZE_IEC_UNITS);
        terminal_print(stdout,
                       LOCALIZED("It copies %s, for which memory needs at least %.2f µs.\n",
                                 "共搬运 %s，受内存带宽限制至少需要 %.2f µs。\n"),
                       size, wording_hundredths(bound_us));
    }
    if (cJSON_GetArraySize(json_member(profile, "pipes")) > 0)
        print_pipes(json_member(profile, "pipes"));
    if (cJSON_GetArraySize(json_member(profile, "lines")) > 0)
        print_lines(json_member(profile, "lines"));
}
