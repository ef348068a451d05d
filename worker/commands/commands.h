/* Build, test and exec jobs, which run an upload's own commands as its author would, and imports.
 */
#ifndef WORKER_COMMANDS_COMMANDS_H
#define WORKER_COMMANDS_COMMANDS_H

#include "worker/job/job.h"
#include "worker/programs/unpack/exchange.h"

/*
 * Runs the stages that follow routing, and keeps what they write. `parts` are the upload's, and
 * `python` is the folder of an environment or NULL. Fails only if the stages cannot begin.
 */
int commands_run(struct job *job, struct part_list parts, const char *python,
                 struct message *error);

#endif
