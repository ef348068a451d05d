#include "worker/graded/precheck.h"

#include "worker/findings/finding.h"

struct job_request precheck_request(const struct job *job)
{
    struct job_request request = *job->request;
    request.seed = job->assignment->seed;
    request.options.toolkit = NULL;
    request.options.soc = job->soc->name;
    request.options.time_limit_s = job->assignment->time_limit_s;
    /* A stop here uses no attempt, so it must tell nothing of the hidden cases. */
    request.options.practice = true;
    return request;
}

/* The model's compiler is not the card's, so its errors prove nothing. */
static const struct finding *find_definite_fault(const struct job_result *result)
{
    /* After a call that the model lacks, the kernel's state is not what it would be. */
    if (result->verdict == VERDICT_UNSUPPORTED)
        return NULL;
    const struct finding *unwritten = NULL;
    FOR_EACH (finding, result->report.findings) {
        if (finding->severity != SEVERITY_ERROR || finding->kind == FINDING_COMPILE)
            continue;
        if (finding->kind != FINDING_UNWRITTEN_OUTPUT)
            return finding;
        unwritten = unwritten ?: finding;
    }
    return unwritten;
}

enum verdict precheck_judge(struct job *job, const struct job_result *result, const GString *log,
                            struct message *message)
{
    const struct finding *fault = find_definite_fault(result);
    if (!fault)
        return VERDICT_NONE;
    job_log(job, log->str, log->len);
    FOR_EACH (finding, result->report.findings)
        job_add_finding(job, finding_copy(finding));
    struct message note;
    MESSAGE_SET(
        &note,
        "The CPU model found this fault, so the job did not go to a card, and used no "
        "attempt or quota. Submit it without the precheck to send it to a card all the same.",
        "CPU 模型发现了这个错误，因此作业没有上卡运行，也没有消耗提交次数和卡时。"
        "跳过预检提交，即可直接上卡运行。");
    job_add_note(job, &note);
    job->result->stopped_by = STOPPED_BY_PRECHECK;
    finding_summarize(fault, message);
    return finding_verdict(fault);
}
