#include "client/jobs/cancelling.h"
#include "client/pool/exchange.h"
#include "client/terminal/prompt.h"
#include "common/protocol/job.h"

static void print_outcome(const struct job_summary *job)
{
    if (job->state != JOB_FINISHED)
        terminal_print(stdout, LOCALIZED("Job %s is being stopped.\n", "正在停止作业 %s。\n"),
                       job->id);
    else if (job->verdict == VERDICT_CANCELLED)
        terminal_print(stdout, LOCALIZED("Job %s is cancelled.\n", "作业 %s 已取消。\n"), job->id);
    else
        terminal_print(stdout,
                       LOCALIZED("Job %s had already ended: %s.\n", "作业 %s 已经结束：%s。\n"),
                       job->id, verdict_word(job->verdict));
}

static int cancel_one(const struct invocation *invocation, const char *id, struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) answer = api ? cancelling_ask_first(api, id, error) : NULL;
    if (!answer)
        return -1;
    cleanup_record(job_summary) job = job_summary_from_json(answer);
    if (invocation->wants_json)
        terminal_print_json(answer);
    else
        print_outcome(job);
    return STATUS_SUCCESS;
}

static void print_counts(const struct cancel_counts *counts)
{
    terminal_print(stdout,
                   LOCALIZED("Queued jobs cancelled: %d. Running jobs being stopped: %d.\n",
                             "已取消 %d 个排队中的作业，正在停止 %d 个运行中的作业。\n"),
                   (int)counts->cancelled, (int)counts->stopping);
}

static int cancel_many(const struct invocation *invocation, struct message *error)
{
    struct job_choice choice = {{invocation_option(invocation, "user")},
                                invocation_option(invocation, "problem"),
                                invocation_option(invocation, "queued") ? JOB_QUEUED
                                                                        : JOB_STATE_NONE};
    if (!choice.state &&
        !prompt_agrees(LOCALIZED(
            "An exam's job that is already running its cases uses an attempt. Cancel them all?",
            "已开始运行用例的考试作业会消耗一次提交机会。确定全部取消吗？")))
        return FAIL(error, "Nothing was cancelled.", "未取消任何作业。");
    g_autofree char *path = api_path_with("/jobs/cancel", job_choice, &choice);
    return exchange_tell(invocation, cancel_counts, "POST", path, NULL, print_counts, error);
}

static int run(const struct invocation *invocation, struct message *error)
{
    const char *id = invocation->arguments[0];
    bool is_many = invocation_option(invocation, "all") || invocation_option(invocation, "queued");
    bool is_narrowed =
        invocation_option(invocation, "problem") || invocation_option(invocation, "user");
    if (id ? is_many || is_narrowed : !is_many)
        return FAIL_USAGE(error, "Give either a job's ID alone, or --all or --queued.",
                          "请只给出一个作业 ID，或者使用 --all 或 --queued。");
    return id ? cancel_one(invocation, id, error) : cancel_many(invocation, error);
}

static const struct option OPTIONS[] = {
    {"all", NULL, {"Every job that is queued or running", "所有排队中和运行中的作业"}},
    {"queued", NULL, {"Every job that is queued", "所有排队中的作业"}},
    {"problem", "ID", {"Only those for this problem", "只取消此题目的作业"}},
    {"user", "NAME", {"Someone else's, for staff", "取消其他用户的作业（仅限教师和管理员）"}},
    {0},
};

const struct command CANCEL_COMMAND = {
    .name = "cancel",
    .arguments = "[ID]",
    .summary = {"Stop a job, or many", "取消一个或多个作业"},
    .options = OPTIONS,
    .run = run,
};
