#include "kernels/model/constraints/constraint.h"

#include <inttypes.h>

#include "kernels/model/machine/report.h"

enum {
    ON_910A = SOC_CORE_910A,
    ON_310P = SOC_CORE_310P,
    ON_A2 = SOC_CORE_A2,
    ON_310B = SOC_CORE_310B,
    ON_950 = SOC_CORE_950,
    ON_ALL = ON_910A | ON_310P | ON_A2 | ON_310B | ON_950,
};

static const struct row {
    unsigned error_chips, warning_chips;
    const char *english, *chinese;
    const char *parameter; /* Of a range. */
    int64_t lowest, highest, step;
} ROWS[CONSTRAINT_COUNT] = {
#define RANGE(id, calls, errors, warnings, ...) {errors, warnings, NULL, NULL, __VA_ARGS__},
#define RULE(id, calls, errors, warnings, en, zh) {errors, warnings, .english = en, .chinese = zh},
#include "kernels/model/constraints/all.def"
#undef RANGE
#undef RULE
};

static void describe_range(struct message *message, const char *call, const struct row *row,
                           int64_t value)
{
    if (row->step > 1)
        MESSAGE_SET(message,
                    "%s: %s is %" PRId64 ". Make it a multiple of %" PRId64 " from %" PRId64
                    " to %" PRId64 ".",
                    "%s：%s 为 %" PRId64 "。它应为 %" PRId64 " 的倍数，且在 %" PRId64 " 到 %" PRId64
                    " 之间。",
                    call, row->parameter, value, row->step, row->lowest, row->highest);
    else
        MESSAGE_SET(message, "%s: %s is %" PRId64 ". Keep it from %" PRId64 " to %" PRId64 ".",
                    "%s：%s 为 %" PRId64 "。它应在 %" PRId64 " 到 %" PRId64 " 之间。", call,
                    row->parameter, value, row->lowest, row->highest);
}

static char *with_numbers(const char *text, const struct constraint_numbers *numbers)
{
    GString *result = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers->values); i++) {
        char mark[] = {'{', (char)('0' + i), '}', '\0'};
        g_autofree char *number = g_strdup_printf("%" PRId64, numbers->values[i]);
        g_string_replace(result, mark, number, 0);
    }
    return g_string_free(result, false);
}

static void describe_rule(struct message *message, const char *call, const struct row *row,
                          const struct constraint_numbers *numbers)
{
    g_autofree char *english = with_numbers(row->english, numbers);
    g_autofree char *chinese = with_numbers(row->chinese, numbers);
    message_format(message->en, "%s: %s", call, english);
    message_format(message->zh, "%s：%s", call, chinese);
}

void constraint_report(const struct call *call, enum constraint constraint,
                       struct constraint_numbers numbers)
{
    const struct row *row = &ROWS[constraint];
    unsigned chip = call->core->soc->family->core;
    if (!((row->error_chips | row->warning_chips) & chip))
        return;
    enum severity severity = row->error_chips & chip ? SEVERITY_ERROR : SEVERITY_WARNING;
    struct message *message = report_count_breach(call->core, call->site, severity, constraint);
    if (message && row->parameter)
        describe_range(message, call->name, row, numbers.values[0]);
    else if (message)
        describe_rule(message, call->name, row, &numbers);
    if (severity == SEVERITY_ERROR)
        scheduler_stop();
}
