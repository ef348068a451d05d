#include "client/jobs/launch.h"

const struct command BUILD_COMMAND = {
    .name = "build",
    .arguments = "PATH",
    .summary = {"Build a project", "编译工程"},
    .options = LAUNCH_OUTPUT_OPTIONS,
    .shared_options = LAUNCH_OPTIONS,
    .record_options = job_options_type,
    .unwanted_traits = OPTION_IS_FOR_GRADING,
    .run = launch_job,
};
