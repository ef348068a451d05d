#include "worker/graded/hidden_cases.h"

#include "common/protocol/glossary.h"
#include "worker/findings/finding.h"

static const char *const SHOWN_MEMBERS[] = {"name",      "hidden", "verdict",
                                            "kernel_us", "timing", NULL};

/* An output that was never written is often only the trace of another fault. */
static const cJSON *find_cause(const cJSON *findings, const char *name)
{
    const cJSON *cause = NULL;
    const cJSON *finding;
    cJSON_ArrayForEach (finding, findings)
        if (g_strcmp0(json_string(finding, "case", NULL), name) == 0 &&
            g_str_equal(json_string(finding, "severity", ""), "error") &&
            (!cause || g_str_equal(json_string(cause, "kind", ""), "unwritten_output")))
            cause = finding;
    return cause;
}

/* A list of lines that the code chooses could spell out whatever it saw. */
static void drop_findings(cJSON *findings, const char *name, const cJSON *kept)
{
    for (cJSON *finding = findings->child, *next; finding; finding = next) {
        next = finding->next;
        if (finding != kept && g_strcmp0(json_string(finding, "case", NULL), name) == 0)
            cJSON_Delete(cJSON_DetachItemViaPointer(findings, finding));
    }
}

/* The learner's code can choose `limit_used`, so only the check of a problem is shown it. */
static bool is_shown_member(const struct job *job, const char *name)
{
    return g_strv_contains(SHOWN_MEMBERS, name) ||
           (g_str_equal(name, "limit_used") && json_is_true(job->request, "guesses"));
}

/* The message follows from what is shown anyway, since even an exit status is eight chosen bits. */
static void reword(const struct job *job, cJSON *test_case, enum verdict ended, const cJSON *cause)
{
    for (cJSON *member = test_case->child, *next; member; member = next) {
        next = member->next;
        if (!is_shown_member(job, member->string))
            cJSON_Delete(cJSON_DetachItemViaPointer(test_case, member));
    }
    if (ended == VERDICT_ACCEPTED)
        return;
    const char *verdict = verdict_name(ended);
    struct message message;
    message_format(message.en, "A hidden case ended in %s, and shows no details.", verdict);
    message_format(message.zh, "某个隐藏用例的结果为“%s”，详情不公开。", glossary_chinese(verdict));
    if (cause)
        finding_summarize(cause, &message);
    message_add_to_json(test_case, "message", &message);
}

void hidden_cases_withhold(struct job *job)
{
    cJSON *findings = json_member(job->result, "findings");
    cJSON *each;
    cJSON_ArrayForEach (each, json_member(job->result, "cases")) {
        if (!json_is_true(each, "hidden"))
            continue;
        const char *name = json_string(each, "name", "");
        enum verdict verdict = verdict_find(json_string(each, "verdict", NULL));
        bool is_shown = job->verdict == VERDICT_NONE && verdict != VERDICT_NONE;
        const cJSON *cause = is_shown ? find_cause(findings, name) : NULL;
        drop_findings(findings, name, cause);
        if (is_shown)
            reword(job, each, verdict, cause);
    }
}
