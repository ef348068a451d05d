#include "client/jobs/report_profile.h"

#include <math.h>

#include "client/terminal/table.h"
#include "client/terminal/wording.h"

enum {
    BAR_CELLS = 20,
};

struct case_result *report_profile_find(struct case_result_list cases, const char *name)
{
    struct case_result *found = NULL;
    FOR_EACH (result, cases)
        if (result->profile && (!name || g_str_equal(name, result->name)) &&
            (!found || result->kernel_us.value > found->kernel_us.value))
            found = result;
    return found;
}

static void print_pipes(struct profile_pipe_list pipes)
{
    static const struct phrase HEADINGS[] = {
        {"Core", "核"}, {"Pipe", "流水"}, {"Work", "工作"}, {"Busy", "忙碌时间"}, {"Share", "占比"},
    };
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    FOR_EACH (pipe, pipes) {
        double share = wording_hundredths(pipe->share);
        g_autofree char *bar = g_strnfill(lround(CLAMP(share, 0, 1) * BAR_CELLS), '#');
        table_add(table, "%s", core_type_name(pipe->core) ?: "");
        const struct term *term = pipe_term(pipe->pipe);
        table_add(table, "%s", term->name ?: "");
        table_add(table, "%s", phrase_localized(&(struct phrase){term->doc, term->doc_zh}));
        table_add(table, "%.2f µs", wording_hundredths(pipe->busy_us.value));
        table_add(table, "%3.0f%% %s", share * 100, bar);
    }
    terminal_print(stdout, "\n");
    table_print(table, stdout, "");
}

static void print_lines(struct profile_line_list lines)
{
    static const struct phrase HEADINGS[] = {
        {"Busy", "忙碌时间"}, {"Pipe", "流水"}, {"Operation", "操作"},
        {"Calls", "次数"},    {"Line", "位置"}, {"Source", "源码"},
    };
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    FOR_EACH (line, lines) {
        g_autofree char *source = g_strdup(line->at.source ?: "");
        table_add(table, "%.2f µs", wording_hundredths(line->busy_us.value));
        table_add(table, "%s", pipe_word(line->pipe));
        table_add(table, "%s", line->operation);
        table_add(table, "%.0f", line->calls.value);
        table_add(table, "%s:%d", line->at.file ?: "", (int)line->at.line);
        table_add(table, "%s", g_strstrip(source));
    }
    terminal_print(stdout, LOCALIZED("\nCostliest lines (time on an average core, calls on all):\n",
                                     "\n耗时最多的行（时间为各核平均值，次数为各核总和）：\n"));
    table_print(table, stdout, "");
}

void report_profile_print(const struct case_result *result)
{
    const struct profile *profile = result->profile;
    terminal_print(stdout, LOCALIZED("Case %s: %.2f µs %s\n", "用例 %s：%.2f µs（%s）\n"),
                   result->name, wording_hundredths(result->kernel_us.value),
                   timing_word(result->timing));
    if (profile->memory_bound_us.is_set) {
        double bytes = CLAMP(profile->moved_bytes.value, 0, 0x1p62);
        g_autofree char *size = g_format_size_full((guint64)bytes, G_FORMAT_SIZE_IEC_UNITS);
        terminal_print(stdout,
                       LOCALIZED("It copies %s, for which memory needs at least %.2f µs.\n",
                                 "共搬运 %s，受内存带宽限制至少需要 %.2f µs。\n"),
                       size, wording_hundredths(profile->memory_bound_us.value));
    }
    if (profile->pipes.count > 0)
        print_pipes(profile->pipes);
    if (profile->lines.count > 0)
        print_lines(profile->lines);
}
