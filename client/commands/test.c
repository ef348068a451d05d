#include "client/jobs/launch.h"

const struct command TEST_COMMAND = {
    .name = "test",
    .arguments = "PATH",
    .summary = {"Build a project and run its own test", "编译工程并运行其自带的测试"},
    .options = LAUNCH_OUTPUT_OPTIONS,
    .shared_options = LAUNCH_OPTIONS,
    .record_options = job_options_type,
    .unwanted_traits = OPTION_IS_FOR_GRADING,
    .run = launch_job,
};
