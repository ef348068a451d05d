#include "client/jobs/follow.h"
#include "client/jobs/report.h"

static int run(const struct invocation *invocation, struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    g_autoptr(Progress) progress = progress_new(invocation);
    if (!api || follow_job(api, invocation->arguments[0], progress, error) < 0)
        return -1;
    return report_job(invocation, progress->json);
}

const struct command WAIT_COMMAND = {
    .name = "wait",
    .arguments = "ID",
    .summary = {"Follow a job and its log to the verdict", "跟踪作业及其日志，直到得出结果"},
    .run = run,
};
