#include "worker/graded/audit.h"

#include "worker/findings/finding.h"

static enum verdict refuse(struct grading *grading, const struct source *source, gint64 line,
                           const char *name, struct message *message)
{
    MESSAGE_SET(message, "This problem forbids the built-in %s. Compute it with other calls.",
                "本题禁止使用内置的 %s，请用其他接口实现。", name);
    struct finding *finding = finding_make(FINDING_COMPILE, SEVERITY_ERROR, message);
    source_locate(source, line, &finding->at);
    finding_summarize(finding, message);
    job_add_finding(grading->job, finding);
    return VERDICT_COMPILE_ERROR;
}

enum verdict audit_sources(struct grading *grading, const struct inspection *inspection,
                           struct message *message)
{
    FOR_EACH (name, grading->problem->forbidden_calls)
        for (guint i = 0; i < grading->sources->len; i++)
            FOR_EACH (call, inspection->sources.items[i]->calls)
                if (g_str_equal(call->name, name))
                    return refuse(grading, grading->sources->pdata[i], call->line, name, message);
    if (inspection->has_more_calls && grading->problem->forbidden_calls.count > 0)
        return VERDICT(
            VERDICT_INVALID_SUBMISSION, message,
            "The kernel's sources call too many different functions to be checked. Remove what the operator does not use.",
            "核函数源码调用的函数种类过多，无法检查。请删除算子用不到的文件。");
    return VERDICT_NONE;
}
