/* Runs one of the learner's own commands in their upload, with the toolkit set up, and judges it.
 */
#ifndef WORKER_COMMANDS_COMMAND_H
#define WORKER_COMMANDS_COMMAND_H

#include "worker/commands/command_judge.h"

/* What the commands of one job share. */
struct commands {
    struct job *job;
    struct part_list parts;
    const char *python;
    unsigned count; /* Of those that have begun. */
};

/* A test or an exec runs on the job's device, in its time. */
int command_run(struct commands *commands, const struct command *command,
                struct command_outcome *outcome, struct message *error);

#endif
