/* Decides how one of the learner's commands went, from its end, its output and its report. */
#ifndef WORKER_COMMANDS_COMMAND_JUDGE_H
#define WORKER_COMMANDS_COMMAND_JUDGE_H

#include "worker/job/job.h"
#include "worker/programs/unpack/exchange.h"

struct command {
    enum command_purpose {
        COMMAND_BUILD,
        COMMAND_TEST,
        COMMAND_EXEC,
    } purpose;
    const struct part *part; /* What a build or a test works on. */
    const char *const *argv; /* What an exec runs. */
};

struct command_evidence {
    struct program_end end;
    const char *output;
    const char *report_path, *crash_path;
    const GPtrArray *sources;
};

struct command_outcome {
    /* `completed` if nothing is known against it, and `accepted` if a test says that it passed. */
    enum verdict verdict;
    struct message message;
    struct maybe_integer exit_code; /* Unset if a limit ended it. */
};

/* Adds the findings to the job. */
void command_judge(struct job *job, const struct command *command,
                   const struct command_evidence *evidence, struct command_outcome *outcome);
bool command_has_succeeded(const struct command_outcome *outcome);

#endif
