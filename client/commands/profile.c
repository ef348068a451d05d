#include "client/command_line/invocation.h"
#include "client/command_line/output.h"
#include "client/jobs/answers.h"
#include "client/jobs/artifacts.h"
#include "client/jobs/report_profile.h"
#include "client/pool/exchange.h"

static void print_answer(const struct profile_answer *answer)
{
    report_profile_print(answer->result);
    if (answer->trace)
        terminal_print(stdout,
                       LOCALIZED("\nSaved the timeline as %s. Open it in Perfetto or at "
                                 "chrome://tracing.\n",
                                 "\n时间线已保存为 %s，可用 Perfetto 或 chrome://tracing 打开。\n"),
                       answer->trace);
}

static int explain_absence(const struct job_summary *job, const char *name, struct message *error)
{
    if (job->state != JOB_FINISHED)
        return FAIL_USAGE(error, "The job has not finished. `npuctl wait` follows it.",
                          "作业尚未结束。可用 `npuctl wait` 等待。");
    if (!job_kind_is(job->kind, KIND_IS_GRADED))
        return FAIL_USAGE(
            error,
            "Only `npuctl submit` makes a profile. For a program of your own, run "
            "`msprof --application=./PROGRAM` with `npuctl exec`.",
            "只有 `npuctl submit` 会生成性能数据。要分析自己的程序，请用 `npuctl exec` "
            "运行 `msprof --application=./程序`。");
    if (name)
        return FAIL_USAGE(error, "No public case named \"%s\" ran to its end.",
                          "没有名为“%s”且运行到结束的公开用例。", name);
    return FAIL_USAGE(error, "The job has no profile: no public case ran to its end.",
                      "该作业没有性能数据：没有公开用例运行到结束。");
}

static int save_trace(const char *id, const char *artifact, const char *path, struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    g_autoptr(GBytes) trace = api ? artifacts_fetch_one(api, id, artifact, error) : NULL;
    return trace ? output_save_bytes(path, trace, 0666, error) : -1;
}

static int run(const struct invocation *invocation, struct message *error)
{
    const char *id = invocation->arguments[0];
    g_autofree char *job_path = api_path("/jobs", id, "");
    cleanup_record(job_document) job =
        exchange_ask(NULL, job_document, "GET", job_path, NULL, error);
    if (!job)
        return -1;
    const char *name = invocation_option(invocation, "case");
    struct case_result *result = report_profile_find(job->report.cases, name);
    if (!result)
        return explain_absence(&job->summary, name, error);

    const char *artifact = result->profile->trace;
    g_autofree char *default_path = g_strconcat(id, ".trace.json", NULL);
    const char *path = invocation_option(invocation, "output") ?: default_path;
    int status = artifact ? save_trace(id, artifact, path, error) : 0;
    if (status < 0)
        return status;
    struct profile_answer answer = {id, result, artifact ? path : NULL};
    invocation_show(invocation, profile_answer, &answer, print_answer);
    return STATUS_SUCCESS;
}

static const struct option OPTIONS[] = {
    {"case",
     "NAME",
     {"A public case; by default the slowest, which alone has a timeline",
      "公开用例的名称，默认为最慢的那个；只有它有时间线"}},
    {"output",
     "FILE",
     {"Where to save the timeline; by default ID.trace.json",
      "时间线的保存位置，默认为 ID.trace.json"}},
    {0},
};

const struct command PROFILE_COMMAND = {
    .name = "profile",
    .arguments = "ID",
    .summary = {"Show where a kernel's time goes, and save its timeline",
                "查看核函数的耗时分布，并保存时间线"},
    .options = OPTIONS,
    .run = run,
};
