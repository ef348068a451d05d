#include "client/jobs/follow.h"
#include "client/jobs/report.h"
#include "client/terminal/interrupt.h"

static int run(const struct invocation *invocation, struct message *error)
{
    g_autofree char *path = api_path("/admin/jobs", invocation->arguments[0], "/replay");
    g_autoptr(cJSON) body = cJSON_CreateObject();
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) job = api ? api_post_once(api, path, body, error) : NULL;
    if (!job)
        return -1;
    interrupt_catch();
    g_autoptr(Progress) progress = progress_new(invocation);
    if (follow_job(api, json_string(job, "id", ""), progress, error) < 0)
        return -1;
    return report_job(invocation, progress->job);
}

const struct command REPLAY_COMMAND = {
    .name = "replay",
    .arguments = "ID",
    .summary = {"Grade a job again with its version and seed (staff)",
                "按原版本和种子重放作业（限教师和管理员）"},
    .run = run,
};
