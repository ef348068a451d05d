#include "client/jobs/launch.h"

const struct command BUILD_COMMAND = {
    .name = "build",
    .arguments = "PATH",
    .summary = {"Build a project", "编译工程"},
    .options = LAUNCH_OUTPUT_OPTIONS,
    .shared_options = LAUNCH_OPTIONS,
    .run = launch_plain_job,
};
