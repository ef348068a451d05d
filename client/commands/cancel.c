#include "client/api.h"
#include "client/invocation.h"
#include "client/wording.h"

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

static int run(const struct invocation *invocation, struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) job = api ? api_cancel_job(api, invocation->arguments[0], error) : NULL;
    if (!job)
        return -1;
    invocation_print(invocation, job, print_outcome);
    return STATUS_SUCCESS;
}

const struct command CANCEL_COMMAND = {
    .name = "cancel",
    .arguments = "ID",
    .summary = {"Stop a job", "取消作业"},
    .run = run,
};
