#include "worker/graded/precheck.h"

#include "worker/findings/finding.h"

cJSON *precheck_request(const struct job *job)
{
    cJSON *request = cJSON_Duplicate(job->request, true);
    cJSON_DeleteItemFromObjectCaseSensitive(request, "toolkit");
    json_set_text(request, "soc", job->soc->name);
    json_set_text(request, "seed", json_string(job->assignment, "seed", NULL));
    json_set(request, "time_limit_s",
             cJSON_CreateNumber(json_number(job->assignment, "time_limit_s", 0)));
    /* A stop here uses no attempt, so it must tell nothing of the hidden cases. */
    json_set(request, "practice", cJSON_CreateTrue());
    return request;
}

/* The model's compiler is not the card's, so its errors prove nothing. */
static const cJSON *find_definite_fault(const cJSON *result)
{
    /* After a call that the model lacks, the kernel's state is not what it would be. */
    if (g_str_equal(json_string(result, "verdict", ""), verdict_name(VERDICT_UNSUPPORTED)))
        return NULL;
    const cJSON *unwritten = NULL;
    const cJSON *finding;
    cJSON_ArrayForEach (finding, json_member(result, "findings")) {
        const char *kind = json_string(finding, "kind", "");
        if (!g_str_equal(json_string(finding, "severity", ""), "error") ||
            g_str_equal(kind, "compile"))
            continue;
        if (!g_str_equal(kind, "unwritten_output"))
            return finding;
        unwritten = unwritten ? unwritten : finding;
    }
    return unwritten;
}

enum verdict precheck_judge(struct job *job, const cJSON *result, const GString *log,
                            struct message *message)
{
    const cJSON *fault = find_definite_fault(result);
    if (!fault)
        return VERDICT_NONE;
    job_log(job, log->str, log->len);
    const cJSON *finding;
    cJSON_ArrayForEach (finding, json_member(result, "findings"))
        job_add_finding(job, cJSON_Duplicate(finding, true));
    struct message note;
    MESSAGE_SET(
        &note,
        "The CPU model found this fault, so the job did not go to a card, and used no "
        "attempt or quota. Submit it without the precheck to send it to a card all the same.",
        "CPU 模型发现了这个错误，因此作业没有上卡运行，也没有消耗提交次数和卡时。"
        "跳过预检提交，即可直接上卡运行。");
    job_add_note(job, &note);
    json_set_text(job->result, "stopped_by", "precheck");
    finding_summarize(fault, message);
    bool is_unwritten = g_str_equal(json_string(fault, "kind", ""), "unwritten_output");
    return is_unwritten ? VERDICT_WRONG_ANSWER : VERDICT_RUNTIME_ERROR;
}
