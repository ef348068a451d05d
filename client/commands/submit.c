#include "client/jobs/launch.h"
#include "client/pool/exchange.h"

static int run(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) request = cJSON_CreateObject();
    json_set_text(request, "kind", "submit");
    if (invocation_option(invocation, "problem"))
        json_set_text(request, "problem", invocation_option(invocation, "problem"));
    if (invocation_option(invocation, "exam") && invocation_option(invocation, "local"))
        return FAIL_USAGE(error, "--exam needs a pool. With --local, use --problem.",
                          "--exam 需要资源池。使用 --local 时请改用 --problem。");
    exchange_copy_text(invocation, "exam", request);
    if (invocation_option(invocation, "practice"))
        cJSON_AddTrueToObject(request, "practice");
    if (invocation_option(invocation, "no-precheck") && !invocation_option(invocation, "local"))
        cJSON_AddFalseToObject(request, "precheck");
    return launch_job(invocation, request, error);
}

static const struct option OPTIONS[] = {
    {"problem", "ID", {"By default the operator's name picks it", "默认按算子名称选择题目"}},
    {"exam", "ID", {"Refuse the job unless it counts for this exam", "只在能计入此考试时才提交"}},
    {"practice",
     NULL,
     {"Run the public cases, and use no attempt", "只运行公开用例，不计提交次数"}},
    {"no-precheck",
     NULL,
     {"Go to the card without a run on the CPU model", "不先在 CPU 模型上预检，直接上卡"}},
    {"profile", NULL, {"Also show where the kernel's time goes", "同时显示核函数的耗时分布"}},
    {0},
};

const struct command SUBMIT_COMMAND = {
    .name = "submit",
    .arguments = "PATH",
    .summary = {"Grade a folder or an archive", "评测一个文件夹或压缩包"},
    .options = OPTIONS,
    .shared_options = LAUNCH_OPTIONS,
    .run = run,
};
