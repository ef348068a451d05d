/* Runs commands side by side. */
#ifndef TOOLKIT_BUILDER_COMMAND_H
#define TOOLKIT_BUILDER_COMMAND_H

#include "kernels/toolkit/builder/build.h"

/* Returns an empty list of commands. */
GPtrArray *commands_new(void);
/* Adds a command to the list, which owns it. Words end with NULL. */
GPtrArray *commands_add(GPtrArray *commands, const char *program, ...) G_GNUC_NULL_TERMINATED;
void command_append(GPtrArray *command, ...) G_GNUC_NULL_TERMINATED;

/* Prints what each command wrote, in one piece. A command that fails gives BUILD_REFUSED. */
int commands_run(const GPtrArray *commands, struct message *error);

#endif
