/* The sources among which a command's findings are placed. `part` is NULL for the whole upload. */
#ifndef WORKER_COMMANDS_COMMAND_SOURCES_H
#define WORKER_COMMANDS_COMMAND_SOURCES_H

#include "worker/job/job.h"
#include "worker/programs/unpack/exchange.h"

/* Returns an array of `struct source`, before the command runs. */
GPtrArray *command_sources_read(struct job *job, struct part_list parts, const struct part *part,
                                struct message *error);
/* Adds those that the command wrote. A mere copy stands for the file that it came from. */
void command_sources_add_written(struct job *job, struct part_list parts, const struct part *part,
                                 GPtrArray *sources);

#endif
