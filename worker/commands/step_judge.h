/* Decides how a step went, from its end, its output and the toolkit's report. */
#ifndef WORKER_COMMANDS_STEP_JUDGE_H
#define WORKER_COMMANDS_STEP_JUDGE_H

#include "worker/commands/step.h"

struct step_evidence {
    struct sandbox_usage usage;
    struct sandbox_limits limits;
    const char *output;
    const char *report_path, *crash_path;
};

/* Adds the findings to the job, and sets the outcome's verdict, message and exit code. */
void step_judge(struct job *job, const struct step *step, const struct step_evidence *evidence,
                struct step_outcome *outcome);

#endif
