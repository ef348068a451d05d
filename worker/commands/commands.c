#include "worker/commands/commands.h"

#include "worker/commands/command.h"
#include "worker/commands/workspace.h"
#include "worker/job/artifacts.h"
#include "worker/job/stage.h"

static void announce(struct job *job, const char *action, const struct part *part)
{
    g_autofree char *line = g_strdup_printf("==> %s %s\n", action, part->path);
    job_log(job, line, strlen(line));
}

static int count_tests(struct part_list parts)
{
    int count = 0;
    FOR_EACH (part, parts)
        count += part->tests;
    return count;
}

static enum verdict check_parts(struct part_list parts, struct message *message)
{
    if (parts.count > PARTS_LIMIT)
        return VERDICT(VERDICT_INVALID_SUBMISSION, message,
                       "The upload holds more than %d projects and tests. Send one's folder.",
                       "上传的内容包含超过 %d 个工程和测试。请上传其中一个文件夹。", PARTS_LIMIT);
    FOR_EACH (part, parts)
        if (part->builds)
            return VERDICT_NONE;
    const char *call = parts.count > 0 ? parts.items[0]->calls : NULL;
    if (call)
        return VERDICT(VERDICT_UNSUPPORTED, message,
                       "The test calls %s, for an operator that the upload does not hold, and a "
                       "test job has no others. Send the folder that holds both the test and "
                       "the operator's project.",
                       "测试调用了 %s，但上传的内容中没有对应的算子，测试作业也不提供其他算子。"
                       "请上传同时包含测试和算子工程的文件夹。",
                       call);
    if (count_tests(parts) > 0)
        return VERDICT(VERDICT_INVALID_SUBMISSION, message,
                       "The upload holds a test, but no project for it to call. Send the folder "
                       "that holds both. Anything else can be run as a command.",
                       "上传的内容中有测试，但没有它要调用的工程。请上传同时包含两者的文件夹。"
                       "其他内容可以作为命令运行。");
    return VERDICT(VERDICT_INVALID_SUBMISSION, message,
                   "The upload holds no project. Send a folder that holds op_host and op_kernel, "
                   "a kernel with its run.sh or CMakeLists.txt, or an .asc program. Anything else "
                   "can be run as a command.",
                   "上传的内容中没有工程。请上传包含 op_host 和 op_kernel、包含核函数及其 run.sh "
                   "或 CMakeLists.txt，或包含 .asc 程序的文件夹。其他内容可以作为命令运行。");
}

/* A test job builds only what its tests need. With no test, it still says whether all builds. */
static bool is_needed_by_tests(struct part_list parts, const struct part *built)
{
    if (built->tests)
        return !built->test_builds;
    FOR_EACH (part, parts) {
        if (part->tests && part->package == built->package)
            return true;
    }
    return count_tests(parts) == 0;
}

/* Makes the outcome the job's. */
static enum verdict adopt(struct job *job, const struct command_outcome *outcome,
                          struct message *message)
{
    job->result->exit_code = outcome->exit_code;
    *message = outcome->message;
    return outcome->verdict == VERDICT_ACCEPTED ? VERDICT_COMPLETED : outcome->verdict;
}

static enum verdict build(void *context, struct message *message)
{
    struct commands *commands = context;
    struct job *job = commands->job;
    enum verdict refusal = check_parts(commands->parts, message);
    if (refusal != VERDICT_NONE)
        return refusal;
    bool precedes_tests = job->request->options.kind != JOB_BUILD;
    struct command_outcome outcome = {0};
    FOR_EACH (part, commands->parts) {
        if (!part->builds || (precedes_tests && !is_needed_by_tests(commands->parts, part)))
            continue;
        announce(job, "build 编译", part);
        const struct command command = {COMMAND_BUILD, .part = part};
        if (command_run(commands, &command, &outcome, message) < 0)
            return job_explain_failure(job, message);
        if (!command_has_succeeded(&outcome))
            return adopt(job, &outcome, message);
    }
    return precedes_tests ? VERDICT_NONE : adopt(job, &outcome, message);
}

static void add_case(struct job *job, const struct part *part,
                     const struct command_outcome *outcome)
{
    const struct case_result result = {
        .name = part->path,
        .verdict = outcome->verdict,
        .message = {outcome->message.en, outcome->message.zh},
        .exit_code = outcome->exit_code,
    };
    LIST_ADD(job->result->report.cases, case_result_copy(&result));
}

/* A known fault matters more than a bare exit status, and that more than a test that cannot run. */
static int gravity(const struct command_outcome *outcome)
{
    if (command_has_succeeded(outcome))
        return outcome->verdict == VERDICT_ACCEPTED ? 1 : 2;
    if (outcome->verdict == VERDICT_UNSUPPORTED)
        return 3;
    return outcome->verdict == VERDICT_COMPLETED ? 4 : 5;
}

static enum verdict test(void *context, struct message *message)
{
    struct commands *commands = context;
    struct job *job = commands->job;
    int count = count_tests(commands->parts);
    if (count == 0)
        return VERDICT(VERDICT_INVALID_SUBMISSION, message,
                       "The project builds, but the upload has no test. If AclNNInvocation or "
                       "another test lies beside the project, send the folder that holds both.",
                       "工程编译成功，但上传的内容中没有测试。如果 AclNNInvocation "
                       "等测试目录与工程并列，请上传同时包含两者的文件夹。");
    struct command_outcome worst = {0};
    int worst_gravity = 0;
    FOR_EACH (part, commands->parts) {
        if (!part->tests)
            continue;
        announce(job, "test 测试", part);
        struct command_outcome outcome;
        const struct command command = {COMMAND_TEST, .part = part};
        if (command_run(commands, &command, &outcome, message) < 0)
            return job_explain_failure(job, message);
        add_case(job, part, &outcome);
        if (gravity(&outcome) > worst_gravity)
            worst = outcome;
        worst_gravity = MAX(gravity(&outcome), worst_gravity);
    }
    if (worst.verdict == VERDICT_ACCEPTED && count > 1)
        MESSAGE_SET(&worst.message, "All %d tests passed.", "%d 个测试全部通过。", count);
    return adopt(job, &worst, message);
}

static enum verdict execute(void *context, struct message *message)
{
    struct commands *commands = context;
    struct job *job = commands->job;
    g_auto(GStrv) argv = NULL;
    if (!g_shell_parse_argv(job->request->options.command ?: "", NULL, &argv, NULL))
        return JOB_BLAME_US(job, message, "the job has no command");
    const struct command command = {COMMAND_EXEC, .argv = (const char *const *)argv};
    struct command_outcome outcome;
    if (command_run(commands, &command, &outcome, message) < 0)
        return job_explain_failure(job, message);
    return adopt(job, &outcome, message);
}

/* All its work was to unpack the upload, which is then kept as the workspace's changes. */
static enum verdict import(void *context, struct message *message)
{
    const struct commands *commands = context;
    commands->job->result->exit_code = some_integer(0);
    return VERDICT(VERDICT_COMPLETED, message, "The upload is unpacked into the workspace.",
                   "上传的内容已解包到工作区。");
}

static const struct stage *const STAGES[JOB_COUNT] = {
    [JOB_BUILD] = (const struct stage[]){{STAGE_BUILD, .run = build}, {0}},
    [JOB_TEST] = (const struct stage[]){{STAGE_BUILD, .run = build},
                                        {STAGE_RUN, test, .takes_device = true},
                                        {0}},
    [JOB_EXEC] = (const struct stage[]){{STAGE_BUILD, .run = build},
                                        {STAGE_RUN, execute, .takes_device = true},
                                        {0}},
    [JOB_IMPORT] = (const struct stage[]){{STAGE_IMPORT, .run = import}, {0}},
};

/* The verdict stands even if the files are lost, since the commands did run. */
int commands_run(struct job *job, struct part_list parts, const char *python, struct message *error)
{
    const struct job_options *options = &job->request->options;
    const struct stage *stages = STAGES[options->kind];
    if (!stages)
        return FAIL_INTERNAL(error, "this worker does not know the job's kind");
    /* A command is preceded by a build only if it names an operator. */
    stages += options->kind == JOB_EXEC && !options->op;

    bool has_workspace = job->request->workspace;
    g_autoptr(GHashTable) stock = NULL;
    if (has_workspace ? job->owner->keep_changes : job->owner->keep_artifacts) {
        stock = (has_workspace ? workspace_open : artifacts_take_stock)(job, error);
        if (!stock)
            return -1;
    }
    stages_run(job, stages, &(struct commands){.job = job, .parts = parts, .python = python});
    struct message cause;
    if (stock && !job->has_left && job->result->verdict != VERDICT_CANCELLED &&
        (has_workspace ? workspace_keep_changes : artifacts_keep)(job, stock, &cause) < 0)
        job_note_failure(job, "What the job wrote could not be kept: ", "无法保留作业写入的文件：",
                         &cause);
    return 0;
}
