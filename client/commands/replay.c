#include "client/jobs/follow.h"
#include "client/jobs/report.h"
#include "client/pool/exchange.h"
#include "client/terminal/interrupt.h"

static int run(const struct invocation *invocation, struct message *error)
{
    g_autofree char *path = api_path("/admin/jobs", invocation->arguments[0], "/replay");
    cleanup_record(job_summary) job = exchange_ask(NULL, job_summary, "POST", path, NULL, error);
    g_autoptr(Api) api = job ? api_open(error) : NULL;
    if (!api)
        return -1;
    api_note_answer(api);
    interrupt_catch();
    g_autoptr(Progress) progress = progress_new(invocation);
    if (follow_job(api, job->id, progress, error) < 0)
        return -1;
    return report_job(invocation, progress->json);
}

const struct command REPLAY_COMMAND = {
    .name = "replay",
    .arguments = "ID",
    .summary = {"Grade a job again with its version and seed (staff)",
                "按原版本和种子重放作业（限教师和管理员）"},
    .run = run,
};
