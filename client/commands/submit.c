#include "client/jobs/launch.h"

static const struct option OPTIONS[] = {
    {"profile", NULL, {"Also show where the kernel's time goes", "同时显示核函数的耗时分布"}},
    {0},
};

const struct command SUBMIT_COMMAND = {
    .name = "submit",
    .arguments = "PATH",
    .summary = {"Grade a folder or an archive", "评测一个文件夹或压缩包"},
    .options = OPTIONS,
    .shared_options = LAUNCH_OPTIONS,
    .record_options = job_options_type,
    .unwanted_traits = OPTION_IS_FOR_COMMANDS,
    .run = launch_job,
};
