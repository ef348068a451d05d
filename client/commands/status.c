#include "client/jobs/report.h"
#include "client/pool/api.h"

static int run(const struct invocation *invocation, struct message *error)
{
    g_autofree char *path = api_path("/jobs", invocation->arguments[0], "");
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) job = api ? api_get(api, path, error) : NULL;
    return job ? report_job(invocation, job) : -1;
}

const struct command STATUS_COMMAND = {
    .name = "status",
    .arguments = "ID",
    .summary = {"Show a job as it stands", "查看作业的当前状态"},
    .run = run,
};
