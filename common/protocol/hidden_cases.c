#include "common/protocol/hidden_cases.h"

static bool is_about(const struct finding *finding, const struct case_result *test_case)
{
    return g_strcmp0(finding->case_name, test_case->name) == 0;
}

/* An output that was never written is often only the trace of another fault. */
static struct finding *find_cause(const struct job_report *report,
                                  const struct case_result *test_case)
{
    struct finding *cause = NULL;
    FOR_EACH (finding, report->findings)
        if (is_about(finding, test_case) && finding->severity == SEVERITY_ERROR &&
            (!cause || cause->kind == FINDING_UNWRITTEN_OUTPUT))
            cause = finding;
    return cause;
}

/* A list of lines that the code chooses could spell out whatever it saw. */
static void drop_findings(struct job_report *report, const struct case_result *test_case,
                          const struct finding *kept)
{
    for (size_t i = report->findings.count; i-- > 0;)
        if (report->findings.items[i] != kept && is_about(report->findings.items[i], test_case))
            finding_list_remove(&report->findings, i);
}

static void reword_finding(struct finding *finding)
{
    struct message text;
    MESSAGE_SET(&text, "A hidden case gave the finding %s. Its details are withheld.",
                "某个隐藏用例报告了 %s，详情不公开。", finding_kind_name(finding->kind));
    phrase_set_message(&finding->message, &text);
    finding->core = finding->count = (struct maybe_integer){0};
}

/* The message follows from what is shown anyway, since even an exit status is eight chosen bits. */
static void reword_case(struct case_result *shown, const struct finding *cause)
{
    const struct term *verdict = verdict_term(shown->verdict);
    struct message text;
    message_format(text.en, "A hidden case ended in %s, and shows no details.", verdict->name);
    message_format(text.zh, "某个隐藏用例的结果为“%s”，详情不公开。", verdict->chinese);
    if (cause)
        finding_summarize(cause, &text);
    phrase_set_message(&shown->message, &text);
}

void hidden_cases_withhold(struct job_report *report, bool shows_limit_used)
{
    FOR_EACH (whole, report->cases) {
        if (!whole->hidden)
            continue;
        struct finding *cause = whole->verdict ? find_cause(report, whole) : NULL;
        drop_findings(report, whole, cause);
        if (cause)
            reword_finding(cause);
        struct case_result *shown = case_result_copy(&(struct case_result){
            .name = whole->name,
            .hidden = true,
            .verdict = whole->verdict,
            .kernel_us = whole->kernel_us,
            .timing = whole->timing,
            .limit_used = shows_limit_used ? whole->limit_used : (struct maybe_number){0},
        });
        if (shown->verdict && shown->verdict != VERDICT_ACCEPTED)
            reword_case(shown, cause);
        record_replace(case_result_type(), whole, shown);
    }
}

bool hidden_cases_remove(struct job_report *report)
{
    size_t count = report->cases.count;
    for (size_t i = count; i-- > 0;) {
        if (report->cases.items[i]->hidden) {
            drop_findings(report, report->cases.items[i], NULL);
            case_result_list_remove(&report->cases, i);
        }
    }
    return report->cases.count < count;
}
