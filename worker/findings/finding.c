#include "worker/findings/finding.h"

struct finding *finding_make(enum finding_kind kind, enum severity severity,
                             const struct message *message)
{
    return finding_copy(&(struct finding){kind, severity, .message = {message->en, message->zh}});
}

enum verdict finding_verdict(const struct finding *finding)
{
    return finding->kind == FINDING_UNWRITTEN_OUTPUT ? VERDICT_WRONG_ANSWER : VERDICT_RUNTIME_ERROR;
}

void finding_explain_unsupported(const char *name, struct message *message)
{
    MESSAGE_SET(message,
                "The CPU model does not support %s. This is no fault of your code: run it on a "
                "card, or use another API.",
                "CPU 模型暂不支持 %s。这不是你的代码有错：请在 NPU 卡上运行，或改用其他 API。",
                name);
}

/* A finding that names no case belongs to the job as a whole. */
static enum verdict verdict_behind(const struct finding *finding, const struct job_result *result)
{
    FOR_EACH (test_case, result->report.cases)
        if (g_strcmp0(test_case->name, finding->case_name) == 0)
            return test_case->verdict;
    return result->verdict;
}

void finding_drop_needless_hints(struct job_result *result)
{
    struct finding_list *findings = &result->report.findings;
    for (size_t i = findings->count; i-- > 0;)
        if (findings->items[i]->kind == FINDING_PRECISION &&
            verdict_behind(findings->items[i], result) != VERDICT_WRONG_ANSWER)
            finding_list_remove(findings, i);
}
