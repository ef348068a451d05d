#include "worker/commands/command_judge.h"

#include "worker/commands/script_output.h"
#include "worker/findings/compile_findings.h"
#include "worker/findings/crash.h"

enum {
    EXIT_TOOLKIT_FAULT = 70, /* Of a recipe's build. */
    EXIT_SIGNAL_BASE = 128,
};

/* A test's findings go by its path. An exec has no part. */
static const char *command_name(const struct command *command)
{
    return command->part ? command->part->path : NULL;
}

static const struct ending_subject SUBJECTS[] = {
    [COMMAND_BUILD] = {"The build", "编译"},
    [COMMAND_TEST] = {"The test", "测试"},
    [COMMAND_EXEC] = {"The command", "命令"},
};

bool command_has_succeeded(const struct command_outcome *outcome)
{
    return (outcome->verdict == VERDICT_COMPLETED || outcome->verdict == VERDICT_ACCEPTED) &&
           outcome->exit_code.value == 0;
}

static int exit_code_of(const struct sandbox_usage *usage)
{
    return usage->end == SANDBOX_EXITED ? usage->exit_code : EXIT_SIGNAL_BASE + usage->signal;
}

static enum verdict judge_build(int exit_code, struct message *message)
{
    if (exit_code == EXIT_TOOLKIT_FAULT)
        return VERDICT(VERDICT_SYSTEM_ERROR, message,
                       "The toolkit failed, and your code is not the cause. The log says why.",
                       "工具包出错，与你的代码无关，原因见日志。");
    if (exit_code != 0)
        return VERDICT(VERDICT_COMPILE_ERROR, message, "The build failed. The log says why.",
                       "编译失败，原因见日志。");
    return VERDICT(VERDICT_COMPLETED, message, "The build succeeded.", "编译成功。");
}

static enum verdict judge_test(const struct command *command, const char *output, int exit_code,
                               struct message *message)
{
    g_autofree char *failure = script_output_failure(output);
    if (failure)
        return VERDICT(VERDICT_WRONG_ANSWER, message, "The test printed: %s", "测试输出了：%s",
                       failure);
    if (exit_code != 0)
        return VERDICT(VERDICT_COMPLETED, message,
                       "The test exited with status %d. The log says why.",
                       "测试的退出码为 %d，原因见日志。", exit_code);
    if (script_output_has_pass(output))
        return VERDICT(VERDICT_ACCEPTED, message, "The test passed.", "测试通过。");
    if (command->part && command->part->judges)
        return VERDICT(VERDICT_RUNTIME_ERROR, message,
                       "The test ended before it printed its verdict. The log says why.",
                       "测试在输出结论之前就结束了，原因见日志。");
    return VERDICT(VERDICT_COMPLETED, message,
                   "The test exited with status 0, and printed no verdict that is known.",
                   "测试的退出码为 0，但没有输出可识别的结论。");
}

/* What the command says of itself. */
static enum verdict judge_words(const struct command *command,
                                const struct command_evidence *evidence, int exit_code,
                                struct message *message)
{
    if (ending_is_limit(&evidence->end.usage))
        return ending_explain(&evidence->end.usage, &evidence->end.limits,
                              SUBJECTS[command->purpose], message);
    if (command->purpose == COMMAND_BUILD)
        return judge_build(exit_code, message);
    if (command->purpose == COMMAND_TEST)
        return judge_test(command, evidence->output, exit_code, message);
    return VERDICT(VERDICT_COMPLETED, message, "The command exited with status %d.",
                   "命令的退出码为 %d。", exit_code);
}

/* A cause says more than the failure that follows from it. */
static enum verdict find_cause(struct job *job, const struct command *command,
                               const struct command_evidence *evidence,
                               const struct command_outcome *outcome, struct message *message)
{
    const char *output = evidence->output;
    /* A test that compared values has got past its build, and past whatever it tried to fetch. */
    bool has_stopped = !command_has_succeeded(outcome) && outcome->verdict != VERDICT_WRONG_ANSWER;
    if (has_stopped && job->toolkit->reports_own_faults &&
        script_output_explain_toolkit_fault(output, message))
        return VERDICT_SYSTEM_ERROR;
    enum verdict verdict =
        compile_findings_read(job, evidence->sources, output, has_stopped, message);
    if (verdict != VERDICT_NONE)
        return verdict;
    bool is_in_doubt =
        command->purpose == COMMAND_TEST ? outcome->verdict != VERDICT_ACCEPTED : has_stopped;
    if ((is_in_doubt && script_output_explain_module(output, message)) ||
        (has_stopped && script_output_explain_lack(output, message)))
        return VERDICT_UNSUPPORTED;
    return VERDICT_NONE;
}

/* A test that has passed all the same is only warned. */
static void blame_crash(struct job *job, struct report_subject subject, const char *path,
                        struct command_outcome *outcome)
{
    struct finding *finding =
        crash_read(job, subject, path, (struct ending_subject){"The program", "程序"});
    if (!finding)
        return;
    if (outcome->verdict == VERDICT_ACCEPTED) {
        finding->severity = SEVERITY_WARNING;
    } else {
        outcome->verdict = VERDICT_RUNTIME_ERROR;
        finding_summarize(finding, &outcome->message);
    }
    job_add_finding(job, finding);
}

/* A direct launch's gaps are only warnings, until a test finds wrong values. */
static void blame_unwritten_output(const struct job *job, const struct command *command,
                                   struct message *message)
{
    FOR_EACH (finding, job->result->report.findings) {
        if (finding->kind != FINDING_UNWRITTEN_OUTPUT ||
            g_strcmp0(finding->case_name, command_name(command)) != 0)
            continue;
        struct message printed = *message, gap;
        finding_summarize(finding, &gap);
        message_format(message->en, "%s %s", gap.en, printed.en);
        message_format(message->zh, "%s%s", gap.zh, printed.zh);
        return;
    }
}

void command_judge(struct job *job, const struct command *command,
                   const struct command_evidence *evidence, struct command_outcome *outcome)
{
    int exit_code = exit_code_of(&evidence->end.usage);
    outcome->verdict = judge_words(command, evidence, exit_code, &outcome->message);
    bool was_cut = ending_is_limit(&evidence->end.usage);
    outcome->exit_code = (struct maybe_integer){exit_code, !was_cut, was_cut};
    struct report cause = {.verdict = VERDICT_NONE};
    if (!was_cut)
        cause.verdict = find_cause(job, command, evidence, outcome, &cause.message);

    const struct report_subject subject = {.name = command_name(command),
                                           .sources = evidence->sources};
    struct report report;
    report_read(job, subject, evidence->report_path, &report);
    if (report.verdict == VERDICT_UNSUPPORTED || (report.verdict != VERDICT_NONE && !was_cut))
        cause = report;
    if (cause.verdict != VERDICT_NONE) {
        outcome->verdict = cause.verdict;
        outcome->message = cause.message;
        return;
    }
    if (!was_cut)
        blame_crash(job, subject, evidence->crash_path, outcome);
    if (outcome->verdict == VERDICT_WRONG_ANSWER)
        blame_unwritten_output(job, command, &outcome->message);
}
