#include "client/jobs/cancelling.h"
#include "client/pool/exchange.h"
#include "client/terminal/prompt.h"
#include "client/terminal/wording.h"

static void print_outcome(const cJSON *job)
{
    const char *id = json_string(job, "id", "");
    const char *verdict = json_string(job, "verdict", NULL);
    if (!verdict)
        terminal_print(stdout, LOCALIZED("Job %s is being stopped.\n", "正在停止作业 %s。\n"), id);
    else if (g_str_equal(verdict, "cancelled"))
        terminal_print(stdout, LOCALIZED("Job %s is cancelled.\n", "作业 %s 已取消。\n"), id);
    else
        terminal_print(stdout,
                       LOCALIZED("Job %s had already ended: %s.\n", "作业 %s 已经结束：%s。\n"), id,
                       wording_of(verdict));
}

static void print_counts(const cJSON *counts)
{
    terminal_print(stdout,
                   LOCALIZED("Queued jobs cancelled: %.0f. Running jobs being stopped: %.0f.\n",
                             "已取消 %.0f 个排队中的作业，正在停止 %.0f 个运行中的作业。\n"),
                   json_number(counts, "cancelled", 0), json_number(counts, "stopping", 0));
}

static cJSON *cancel_many(struct api *api, const struct invocation *invocation,
                          struct message *error)
{
    g_autoptr(cJSON) query = cJSON_CreateObject();
    if (invocation_option(invocation, "queued"))
        json_set_text(query, "state", "queued");
    else if (
        !prompt_agrees(LOCALIZED(
            "An exam's job that is already running its cases uses an attempt. Cancel them all?",
            "已开始运行用例的考试作业会消耗一次提交机会。确定全部取消吗？"))) {
        MESSAGE_SET(error, "Nothing was cancelled.", "未取消任何作业。");
        return NULL;
    }
    exchange_copy_text(invocation, "problem", query);
    exchange_copy_text(invocation, "user", query);
    g_autofree char *path = api_path_with_query("/jobs/cancel", query);
    return api_repeat(api, &(struct http_request){.method = "POST", .path = path}, error);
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
    g_autoptr(Api) api = api_open(error);
    if (!api)
        return -1;
    g_autoptr(cJSON) answer =
        id ? cancelling_ask_first(api, id, error) : cancel_many(api, invocation, error);
    if (!answer)
        return -1;
    invocation_print(invocation, answer, id ? print_outcome : print_counts);
    return STATUS_SUCCESS;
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
