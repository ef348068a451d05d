/* Lists of commands, each an array of its words. */
#ifndef TOOLKIT_BUILDER_COMMAND_H
#define TOOLKIT_BUILDER_COMMAND_H

#include "kernels/toolkit/builder/build.h"

/* Returns an empty list of commands. */
GPtrArray *commands_new(void);
/* Adds a command to the list, which owns it. Words end with NULL. */
GPtrArray *commands_add(GPtrArray *commands, const char *program, ...) G_GNUC_NULL_TERMINATED;
void command_append(GPtrArray *command, ...) G_GNUC_NULL_TERMINATED;

#endif
