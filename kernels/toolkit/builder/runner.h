/* Runs commands side by side. */
#ifndef TOOLKIT_BUILDER_RUNNER_H
#define TOOLKIT_BUILDER_RUNNER_H

#include "kernels/toolkit/builder/command.h"

struct runner *runner_new(void);
void runner_free(struct runner *runner);

/* Prints what each command wrote, in one piece. A command that fails gives BUILD_REFUSED. */
int runner_run(struct runner *runner, const GPtrArray *commands, struct message *error);
/* The same, with a runner of its own. */
int commands_run(const GPtrArray *commands, struct message *error);

/*
 * Starts one command that may prove needless, if there is a core to spare. Runs neither wait for it
 * nor print what it wrote until it is adopted, which makes it a part of the next.
 */
bool runner_start_early(struct runner *runner, const GPtrArray *command);
void runner_adopt_early(struct runner *runner);
void runner_abandon_early(struct runner *runner);

#endif
