/* Runs commands side by side. */
#ifndef TOOLKIT_BUILDER_RUNNER_H
#define TOOLKIT_BUILDER_RUNNER_H

#include "kernels/toolkit/builder/command.h"

/* Prints what each command wrote, in one piece. A command that fails gives BUILD_REFUSED. */
int commands_run(const GPtrArray *commands, struct message *error);

/*
 * A program that is slow to load can be started before its arguments are known. It is given the one
 * argument "-", and must read the true ones from its standard input, each ended by a NUL. That is
 * a socket, to which it sends a byte once it has succeeded.
 */
typedef struct process process_t;

struct process *process_start_ahead(const char *program, struct message *error);
/* The process, whose program must be the first command's, becomes that command and is freed. */
int commands_run_with(struct process *ahead, const GPtrArray *commands, struct message *error);
/* One that has had no arguments ends by itself. */
void process_free(struct process *process);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(process_t, process_free)

#endif
